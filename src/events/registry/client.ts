// The three calls of Confluent's REST API that docl makes.

import { setTimeout as sleep } from "node:timers/promises";
import { z } from "../../deps/zod.ts";
import { messageOf } from "../../errors.ts";
import { Outage } from "../codec.ts";
import type { SchemaRegistryOptions } from "../registry_options.ts";

const TIMEOUT_MS = 10_000;
/** A replica may not yet know a schema that a producer has just registered with the leader. */
const REPLICA_LAG_MS = 250;
/** Registries count up from 1 or 100,001. A larger id is likely bytes that only look framed. */
const LARGEST_LIKELY_ID = 2 ** 24;

const storedSchema = z.object({
  schema: z.string(),
  schemaType: z.string().nullish(),
  references: z.array(z.object({ subject: z.string(), version: z.int() })).nullish(),
});

const faultSchema = z.object({ error_code: z.number(), message: z.string().nullish() });

export interface RegisteredSchema {
  /** `AVRO`, `PROTOBUF` or `JSON`. */
  type: string;
  /** What the schema refers to, each before its users, and last the schema itself. */
  sources: string[];
}

/** The registry says that it has no such schema, subject or version. */
export class NotRegistered extends Error {}

export class RegistryClient {
  readonly #url: string;
  readonly #request: RequestInit & { client?: Deno.HttpClient };
  /** Until it has, a strange answer means a wrong address. Afterwards it is a proxy's, in an outage. */
  #hasAnswered = false;

  constructor(options: SchemaRegistryOptions, private readonly timeoutMs = TIMEOUT_MS) {
    const { url, username, password, token, ca } = options;
    this.#url = url.replace(/\/+$/, "");
    const basic = username && new TextEncoder().encode(`${username}:${password}`).toBase64();
    const authorization = basic ? `Basic ${basic}` : token && `Bearer ${token}`;
    // `Headers` would refuse it with a message that shows it.
    if (/[^ -~]/.test(token ?? "")) {
      throw new Error("the schema registry's token has a line break, or is not ASCII");
    }
    this.#request = {
      headers: {
        accept: "application/vnd.schemaregistry.v1+json, application/json",
        "content-type": "application/vnd.schemaregistry.v1+json",
        ...authorization && { authorization },
      },
      client: ca ? Deno.createHttpClient({ caCerts: [ca] }) : undefined,
    };
  }

  async schema(id: number): Promise<RegisteredSchema> {
    const get = () => this.#call(`schemas/ids/${id}`, storedSchema);
    const stored = await get().catch((error) => {
      const mayBeNew = error instanceof NotRegistered && id > 0 && id <= LARGEST_LIKELY_ID;
      return mayBeNew ? sleep(REPLICA_LAG_MS).then(get) : Promise.reject(error);
    });
    const type = stored.schemaType ?? "AVRO";
    // JSON is read without its schema.
    return { type, sources: type === "JSON" ? [] : await this.#sources(stored, new Set()) };
  }

  /** Gives the id of an Avro schema in a subject, and registers it if it is not there. */
  async register(subject: string, schema: string): Promise<number> {
    const path = `subjects/${encodeURIComponent(subject)}`, answer = z.object({ id: z.int() });
    // Looking it up first serves an account that may only read.
    const { id } = await this.#call(path, answer, { schema }).catch((error) =>
      error instanceof NotRegistered
        ? this.#call(`${path}/versions`, answer, { schema })
        : Promise.reject(error)
    );
    return id;
  }

  async #sources(stored: z.infer<typeof storedSchema>, seen: Set<string>): Promise<string[]> {
    const sources: string[] = [];
    for (const { subject, version } of stored.references ?? []) {
      // Old records outlive the soft deletion of their schemas.
      const path = `subjects/${encodeURIComponent(subject)}/versions/${version}?deleted=true`;
      if (seen.has(path)) continue;
      seen.add(path);
      sources.push(...await this.#sources(await this.#call(path, storedSchema), seen));
    }
    return [...sources, stored.schema];
  }

  async #call<T>(path: string, answerSchema: z.ZodType<T>, body?: object): Promise<T> {
    const registry = `the schema registry at ${this.#url}`;
    let status: number, text: string;
    try {
      const response = await fetch(`${this.#url}/${path}`, {
        ...this.#request,
        ...body && { method: "POST", body: JSON.stringify(body) },
        signal: AbortSignal.timeout(this.timeoutMs),
      });
      [status, text] = [response.status, await response.text()];
    } catch (error) {
      const reason = messageOf((error as Error).cause ?? error);
      const isSetUpWrongly = error instanceof Deno.errors.NotCapable ||
        (!this.#hasAnswered && /certificate/i.test(reason));
      throw new (isSetUpWrongly ? Error : Outage)(`${registry}: ${reason}`, { cause: error });
    }

    const json = jsonIn(text);
    const answer = status < 300 ? answerSchema.safeParse(json).data : undefined;
    const fault = faultSchema.safeParse(json).data;
    // The API's own codes have five digits, such as 40403. A bare 404 is for a wrong path.
    const isMissing = status === 404 && Math.floor((fault?.error_code ?? 0) / 100) === 404;
    if (answer || isMissing) this.#hasAnswered = true;
    if (answer) return answer;

    const said = `${registry} answered ${status} for /${path.split("?")[0]}` +
      (fault?.message ? ` (${fault.message.slice(0, 500)})` : "");
    if (isMissing) throw new NotRegistered(said);
    if (status === 408 || status === 429 || status >= 500) throw new Outage(said);
    if (status === 401 || status === 403) throw new Error(`${said}. Check its credentials`);
    if (status === 409 || status === 422) throw new Error(said);
    if (this.#hasAnswered) throw new Outage(`${said}, which is not an answer of its API`);
    throw new Error(`${said}. Check that this is the address of a Confluent-compatible API`);
  }
}

function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
