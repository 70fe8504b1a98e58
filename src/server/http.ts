// HTTP/1.1 on `node:http`. `Deno.serve` answers 400 to `Upgrade: h2c`, which Java's client sends,
// and tells neither of a client that leaves after a long body nor of an answer that is not read.
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { messageOf } from "../errors.ts";
import { type Address, urlOf } from "./address.ts";

/** A request, from its head until its answer has gone. */
export interface Exchange {
  request: IncomingMessage;
  /** Aborts if the client leaves before it has the answer. */
  signal: AbortSignal;
  /** Resolves once the answer is sent, or cannot be. */
  closed: Promise<void>;
}

export interface Listener extends AsyncDisposable {
  url: string;
}

export interface ListenOptions {
  /** How long a client may take to read an answer of this size. */
  sendTimeoutMs?(bytes: number): number;
}

/** 20 s, and a second more for each megabyte. */
const sendTimeout = (bytes: number): number => 20_000 + bytes / 1000;
/** Above what load balancers use, or one may send on a connection that is being closed. */
const KEEP_ALIVE_MS = 620_000;

/** `respond` must not throw. Disposal closes every connection at once. */
export async function listenAt(
  { hostname, port }: Address,
  respond: (exchange: Exchange) => Response | Promise<Response>,
  { sendTimeoutMs = sendTimeout }: ListenOptions = {},
): Promise<Listener> {
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, async (request, outgoing) => {
    const exchange = exchangeOf(request, outgoing);
    const response = await respond(exchange), body = await response.bytes();
    if (exchange.signal.aborted) return;
    const timer = setTimeout(() => request.socket.destroy(), sendTimeoutMs(body.length));
    const headers = { ...Object.fromEntries(response.headers), "content-length": body.length };
    outgoing.writeHead(response.status, headers).end(body);
    exchange.closed.then(() => clearTimeout(timer));
  });
  // Each of a connection's pipelined requests listens for its end.
  server.on("connection", (socket) => socket.setMaxListeners(0));
  try {
    await once(server.listen(port, hostname), "listening");
  } catch (cause) {
    throw new Error(`cannot listen on ${hostname}:${port}: ${messageOf(cause)}`, { cause });
  }
  const bound = server.address() as AddressInfo;
  return {
    url: urlOf({ hostname: bound.address, port: bound.port }),
    async [Symbol.asyncDispose]() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}

function exchangeOf(request: IncomingMessage, outgoing: ServerResponse): Exchange {
  const { socket } = request, gone = new AbortController();
  const { promise: closed, resolve } = Promise.withResolvers<void>();
  // An answer that waits behind another on its connection is not told when that closes.
  function onSocketClose(): void {
    gone.abort();
    resolve();
  }
  socket.once("close", onSocketClose);
  outgoing.once("finish", () => {
    socket.off("close", onSocketClose);
    resolve();
  });
  return { request, signal: gone.signal, closed };
}

/** Null if the `Host` header is not a host. */
export function requestUrl({ url = "/", headers }: IncomingMessage): URL | null {
  return URL.parse(url.startsWith("/") ? `http://${headers.host ?? "localhost"}${url}` : url);
}
