import { Buffer } from "node:buffer";

/** A whole request, made once. */
export function requestOf(json: string): Uint8Array {
  const head = `POST /v1/tag HTTP/1.1\r\nhost: localhost\r\ncontent-length: ${
    Buffer.byteLength(json)
  }`;
  return Buffer.from(`${head}\r\n\r\n${json}`);
}

/** One kept-alive connection to loopback. Lighter than `fetch`, as it shares the server's cores. */
export class Client implements Disposable {
  #socket?: Deno.TcpConn;
  readonly #buffer = Buffer.alloc(32 * 1024);

  constructor(private readonly port: number) {}

  async connect(): Promise<Deno.TcpConn> {
    if (this.#socket) return this.#socket;
    this.#socket = await Deno.connect({ hostname: "127.0.0.1", port: this.port });
    this.#socket.setNoDelay(true);
    return this.#socket;
  }

  /** Sends a request, reads all of the answer, and gives its status and time. */
  async send(request: Uint8Array): Promise<{ status: number; ms: number }> {
    const started = performance.now();
    const socket = await this.connect();
    for (let sent = 0; sent < request.length;) sent += await socket.write(request.subarray(sent));
    const read = async () =>
      await socket.read(this.#buffer) ?? Promise.reject(new Error("the server hung up"));

    let head = "";
    let received = 0;
    while (!head.includes("\r\n\r\n")) {
      const count = await read();
      received += count;
      head += this.#buffer.toString("latin1", 0, Math.min(count, 2048));
    }
    head = head.slice(0, head.indexOf("\r\n\r\n") + 4);
    const size = head.length + Number(/^content-length: (\d+)/im.exec(head)![1]);
    while (received < size) received += await read();
    if (/^connection: close/im.test(head)) this[Symbol.dispose]();
    return { status: Number(head.split(" ", 2)[1]), ms: performance.now() - started };
  }

  [Symbol.dispose](): void {
    this.#socket?.close();
    this.#socket = undefined;
  }
}
