// One request to a schema registry, and what each kind of answer means.

import { z } from "../../deps/zod.ts";
import { messageOf, UsageError } from "../../errors.ts";
import { Outage } from "../codec.ts";
import { HEADER_VALUE, registrySchema, type SchemaRegistryOptions } from "../registry_options.ts";

const TIMEOUT_MS = 10_000;
const BUSY_STATUSES = [408, 429, 502, 503, 504];
const MEDIA_TYPE = "application/vnd.schemaregistry.v1+json";

const faultSchema = z.object({ error_code: z.number().nullish(), message: z.string().nullish() });

/** The registry has no such schema, subject or version to give. */
export class NotRegistered extends Error {}

/** The `cause` of an error for an answer that may be about this request alone, or about all. */
export class Rejection extends Error {
  constructor(message: string, readonly status: number, readonly isJson: boolean) {
    super(message);
  }
}

export class RegistryHttp {
  readonly #options: SchemaRegistryOptions;
  readonly #url: string;
  readonly #client?: Deno.HttpClient;
  /** Until it has, a strange answer means a wrong address. Afterwards it is a proxy's, in an outage. */
  #hasAnswered = false;

  constructor(options: SchemaRegistryOptions, private readonly timeoutMs = TIMEOUT_MS) {
    const problem = registrySchema.safeParse(options).error?.issues[0];
    if (problem) {
      throw new UsageError(`the schema registry: ${[...problem.path, problem.message].join(": ")}`);
    }
    this.#options = options;
    this.#url = options.url.replace(/\/+$/, "");
    if (options.ca) this.#client = Deno.createHttpClient({ caCerts: [options.ca] });
  }

  /** Throws `NotRegistered`, an `Outage`, or an error that waiting does not fix. */
  async call<T>(path: string, answerSchema: z.ZodType<T>, body?: object): Promise<T> {
    const { status, text } = await this.#fetch(path, body);
    const json = jsonIn(text);
    const answer = status < 300 ? answerSchema.safeParse(json).data : undefined;
    const fault = faultSchema.safeParse(json).data;
    // The API's own codes have five digits, such as 40403. A bare 404 may be for a wrong path.
    const isMissing = status === 404 && Math.floor((fault?.error_code ?? 0) / 100) === 404;
    if (answer || isMissing) this.#hasAnswered = true;
    if (answer) return answer;

    const said = `the schema registry at ${this.#url} answered ${status} for ` +
      `/${path.split("?")[0]}${fault?.message ? ` (${fault.message.slice(0, 500)})` : ""}`;
    if (isMissing) throw new NotRegistered(said);
    if (BUSY_STATUSES.includes(status)) throw new Outage(said);
    if (status === 401) {
      const mayBeRenewed = this.#hasAnswered && typeof this.#options.token === "function";
      throw mayBeRenewed
        ? new Outage(`${said}. Its token has to be renewed`)
        : new Error(`${said}. Check its credentials`);
    }
    const why = { cause: new Rejection(said, status, fault !== undefined) };
    if (status >= 500) throw new Outage(said, why);
    if (status === 403) throw new Error(`${said}. Check its credentials`, why);
    if (status === 409 || status === 422) throw new Error(said, why);
    if (this.#hasAnswered) throw new Outage(`${said}, which is not an answer of its API`, why);
    throw new Error(`${said}. Check that this is the address of a Confluent-compatible API`, why);
  }

  async #fetch(path: string, body?: object): Promise<{ status: number; text: string }> {
    const failure = (error: unknown, isLasting: boolean) =>
      new (isLasting ? Error : Outage)(
        `the schema registry at ${this.#url}: ${messageOf(error)}`,
        { cause: error },
      );
    const headers = await this.#headers().catch((error) => {
      throw failure(error, !this.#hasAnswered);
    });
    try {
      const response = await fetch(`${this.#url}/${path}`, {
        headers,
        client: this.#client,
        ...body && { method: "POST", body: JSON.stringify(body) },
        signal: AbortSignal.timeout(this.timeoutMs),
      });
      return { status: response.status, text: await response.text() };
    } catch (error) {
      const reason = (error as Error).cause ?? error;
      const isSetUpWrongly = error instanceof Deno.errors.NotCapable ||
        (!this.#hasAnswered && /certificate/i.test(messageOf(reason)));
      throw failure(reason, isSetUpWrongly);
    }
  }

  async #headers(): Promise<Headers> {
    const { username, password, token } = this.#options;
    const headers = new Headers(this.#options.headers);
    headers.set("accept", `${MEDIA_TYPE}, application/json`);
    headers.set("content-type", MEDIA_TYPE);
    const basic = username && new TextEncoder().encode(`${username}:${password}`).toBase64();
    const bearer = (typeof token === "function" ? await token() : token)?.trim();
    // `Headers` would refuse it with a message that shows it.
    if (!HEADER_VALUE.test(bearer ?? "")) {
      throw new Error("its token has a line break, or is not ASCII");
    }
    if (basic || bearer) {
      headers.set("authorization", basic ? `Basic ${basic}` : `Bearer ${bearer}`);
    }
    return headers;
  }
}

function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
