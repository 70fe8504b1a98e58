// A schema registry in memory, for tests that need it to fail on demand. Others run Apicurio.

// deno-lint-ignore no-import-prefix
import avro from "npm:avsc@5.7.9";
import { Buffer } from "node:buffer";

interface Stored {
  schema: string;
  schemaType?: string;
  references?: { name: string; subject: string; version: number }[];
}

/** A news API's item. */
export const ARTICLE_SCHEMA = {
  type: "record",
  name: "Article",
  fields: [
    { name: "url", type: "string" },
    ...["title", "description", "content", "author"]
      .map((name) => ({ name, type: ["null", "string"], default: null })),
  ],
};

/** Its records are written and read by avsc, which shares no code with docl's codec. */
export class StandInRegistry implements AsyncDisposable {
  /** While it is set, this answers every request, as in `() => new Response(null, { status: 503 })`. */
  fault?: (request: Request) => Response | undefined | Promise<Response>;
  /** The method and path of each request. */
  readonly requests: string[] = [];
  readonly url: string;
  /** A schema's id is its index plus one. */
  readonly #schemas: Stored[] = [];
  readonly #subjects = new Map<string, number[]>();
  readonly #types = new Map<number, avro.Type>();
  readonly #server: Deno.HttpServer<Deno.NetAddr>;

  constructor(options: { port?: number; cert?: string; key?: string } = {}) {
    this.#server = Deno.serve(
      { hostname: "127.0.0.1", port: 0, onListen() {}, ...options },
      (request) => this.#answer(request),
    );
    this.url = `${options.cert ? "https" : "http"}://127.0.0.1:${this.#server.addr.port}`;
  }

  /** Gives the schema's id. */
  register(subject: string, stored: Stored): number {
    const id = this.#idIn(subject, stored);
    if (id) return id;
    this.#subjects.set(subject, [...this.#subjects.get(subject) ?? [], this.#schemas.push(stored)]);
    return this.#schemas.length;
  }

  /** Registers an Avro schema, and gives what frames its values. */
  avroWriter(subject: string, schema: unknown): (value: unknown) => Buffer {
    const id = this.register(subject, { schema: JSON.stringify(schema) });
    return (value) => framed(id, this.#type(id).toBuffer(value));
  }

  /** A framed Avro record as plain objects, without the fields that are null. */
  readAvro(bytes: Uint8Array): unknown {
    const buffer = Buffer.from(bytes);
    const value = this.#type(buffer.readUInt32BE(1)).fromBuffer(buffer.subarray(5));
    return JSON.parse(JSON.stringify(value, (_, item) => item ?? undefined));
  }

  #type(id: number): avro.Type {
    return this.#types.getOrInsertComputed(
      id,
      () => avro.Type.forSchema(JSON.parse(this.#schemas[id - 1].schema)),
    );
  }

  #idIn(subject: string, { schema }: Stored): number | undefined {
    return this.#subjects.get(subject)?.find((id) => this.#schemas[id - 1].schema === schema);
  }

  async #answer(request: Request): Promise<Response> {
    const { pathname } = new URL(request.url);
    this.requests.push(`${request.method} ${pathname}`);
    const fault = await this.fault?.(request);
    if (fault) return fault;
    const [, kind, name, next, version] = pathname.split("/").map(decodeURIComponent);
    let id: number | undefined;
    if (kind === "schemas") id = Number(next);
    else if (kind !== "subjects") return Response.json({ error_code: 404 }, { status: 404 });
    else if (version) id = this.#subjects.get(name)?.[Number(version) - 1];
    else if (next) id = this.register(name, await request.json());
    else id = this.#idIn(name, await request.json());
    const stored = id && this.#schemas[id - 1];
    return stored
      ? Response.json({ id, ...stored })
      : Response.json({ error_code: 40403, message: "Schema not found" }, { status: 404 });
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#server.shutdown();
  }
}

export function framed(id: number, payload: Iterable<number>): Buffer {
  const bytes = Buffer.from([0, 0, 0, 0, 0, ...payload]);
  bytes.writeUInt32BE(id, 1);
  return bytes;
}
