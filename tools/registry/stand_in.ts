// A schema registry in memory, for tests that need it to fail on demand. Others run Apicurio.

// deno-lint-ignore no-import-prefix
import avro from "npm:avsc@5.7.9";
import { Buffer } from "node:buffer";

interface Stored {
  schema: string;
  schemaType?: string;
  references?: { name: string; subject: string; version: number }[];
}

interface Version extends Stored {
  subject: string;
  version: number;
  id: number;
  guid: string;
}

const contextOf = (subject: string) => subject.match(/^:[^:]*:/)?.[0] ?? "";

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
  /** Each subject's versions. A subject such as `:.eu:news-value` is in a context, with its own ids. */
  readonly #versions: Version[] = [];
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
    const known = this.#versionOf(subject, stored);
    if (known) return known.id;
    const id =
      this.#versions.filter((one) => contextOf(one.subject) === contextOf(subject)).length + 1;
    const version = this.#versions.filter((one) => one.subject === subject).length + 1;
    this.#versions.push({ ...stored, subject, version, id, guid: crypto.randomUUID() });
    return id;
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
      () => avro.Type.forSchema(JSON.parse(this.#byId(id)!.schema)),
    );
  }

  #versionOf(subject: string, { schema }: Stored): Version | undefined {
    return this.#versions.find((one) => one.subject === subject && one.schema === schema);
  }

  /** As in Confluent's registry: the subject in any context, or else the default context. */
  #byId(id: number, subject?: string | null): Version | undefined {
    const all = this.#versions.filter((one) => one.id === id);
    return all.find((one) => one.subject === contextOf(one.subject) + subject) ??
      all.find((one) => !contextOf(one.subject));
  }

  async #answer(request: Request): Promise<Response> {
    const { pathname, searchParams } = new URL(request.url);
    this.requests.push(`${request.method} ${pathname}`);
    const fault = await this.fault?.(request);
    if (fault) return fault;
    const [, kind, name, next, version] = pathname.split("/").map(decodeURIComponent);
    const versions = () => this.#versions.filter(({ subject }) => subject === name);
    let found: object | undefined;
    if (kind === "schemas" && name === "guids") {
      found = this.#versions.find(({ guid }) => guid === next);
    } else if (kind === "schemas") found = this.#byId(Number(next), searchParams.get("subject"));
    else if (kind !== "subjects") return Response.json({ error_code: 404 }, { status: 404 });
    else if (!name) found = [...new Set(this.#versions.map(({ subject }) => subject))];
    else if (version) found = versions()[Number(version) - 1];
    else if (request.method === "GET") found = versions().map(({ version }) => version);
    else {
      const stored = await request.json();
      if (next) this.register(name, stored);
      found = this.#versionOf(name, stored);
    }
    return found
      ? Response.json(found)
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
