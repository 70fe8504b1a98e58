// The calls of Confluent's REST API that docl makes.

import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "../../deps/lru_cache.ts";
import { z } from "../../deps/zod.ts";
import { Outage } from "../codec.ts";
import { type Frame, isLikelyId } from "../frame.ts";
import { NotRegistered, type RegistryHttp, Rejection } from "./http.ts";
import type { Source } from "./values.ts";

/** A replica may not yet know a schema that a producer has just registered with the leader. */
const REPLICA_LAG_MS = 250;
/** How often in a row a registry that is otherwise well may fail on one id: about 10 s of retries. */
const MAX_FAILURES = 8;
const MAX_ID = 2 ** 31 - 1;

/** Protobuf imports that clients carry themselves, so that a registry need not have them. */
const BUILT_IN_IMPORT = /^(?:google\/(?:protobuf|type)|confluent)\//;
/** The context in a qualified subject, such as `:.staging:news-value`. */
const CONTEXT = /^:\.[^:]*:/;

const storedSchema = z.object({
  schema: z.string(),
  schemaType: z.string().nullish(),
  subject: z.string().nullish(),
  references: z.array(
    z.object({ name: z.string().nullish(), subject: z.string(), version: z.int() }),
  ).nullish(),
});

type Stored = z.infer<typeof storedSchema>;

export interface RegisteredSchema {
  /** `AVRO`, `PROTOBUF` or `JSON`. */
  type: string;
  /** What the schema refers to, each before its users, and last the schema itself. */
  sources: Source[];
}

export class RegistryClient {
  /** By path, the failures in a row that the rest of the registry did not share. */
  readonly #failures = new LRUCache<string, number>({ max: 1000 });

  constructor(private readonly http: RegistryHttp) {}

  /** Each context counts its own ids, and the registry finds the context by the record's subject. */
  async schema(id: Frame["id"], subject?: string): Promise<RegisteredSchema> {
    if (typeof id === "number" && (id < 1 || id > MAX_ID)) {
      throw new NotRegistered("no registry has such an id, so the bytes only look framed");
    }
    const query = subject ? `?subject=${encodeURIComponent(subject)}` : "";
    const path = typeof id === "string" ? `schemas/guids/${id}` : `schemas/ids/${id}${query}`;
    const get = () => this.#get(path, subject);
    const stored = await get().catch((error) =>
      error instanceof NotRegistered && isLikelyId(id) && !error.cause
        ? sleep(REPLICA_LAG_MS).then(get)
        : Promise.reject(error)
    );
    const type = stored.schemaType ?? "AVRO";
    // JSON is read without its schema.
    const references = type === "JSON" ? [] : await this.#references(stored, new Set());
    return { type, sources: [...references, { text: stored.schema }] };
  }

  /** Gives the id of an Avro schema in a subject, and registers it if it is not there. */
  async register(subject: string, schema: string): Promise<number> {
    const path = `subjects/${encodeURIComponent(subject)}`, answer = z.object({ id: z.int() });
    // Looking it up first serves an account that may only read.
    const { id } = await this.http.call(path, answer, { schema }).catch((error) =>
      error instanceof NotRegistered || error.cause?.status === 404
        ? this.http.call(`${path}/versions`, answer, { schema })
        : Promise.reject(error)
    );
    return id;
  }

  async #references(parent: Stored, seen: Set<string>): Promise<Source[]> {
    const sources: Source[] = [];
    for (const { name, subject: own, version } of parent.references ?? []) {
      // A reference with no context of its own is in its parent's.
      const subject = CONTEXT.test(own) ? own : (parent.subject?.match(CONTEXT)?.[0] ?? "") + own;
      // Old records outlive the soft deletion of their schemas.
      const path = `subjects/${encodeURIComponent(subject)}/versions/${version}?deleted=true`;
      if (seen.has(path)) continue;
      seen.add(path);
      const stored = await this.#get(path, subject).catch((error) => {
        if (!(error instanceof NotRegistered && BUILT_IN_IMPORT.test(name ?? ""))) throw error;
      });
      if (!stored) continue;
      sources.push(...await this.#references({ ...stored, subject }, seen));
      sources.push({ name: name ?? subject, version, text: stored.schema });
    }
    return sources;
  }

  /**
   * Registries reject ids in many ways, and any bytes can name an id. So that no record stops its
   * partition, a rejection counts as `NotRegistered` if the registry answers another question.
   */
  async #get(path: string, subject?: string): Promise<Stored> {
    try {
      const stored = await this.http.call(path, storedSchema);
      this.#failures.delete(path);
      return stored;
    } catch (error) {
      const { cause } = error as Error, failures = (this.#failures.get(path) ?? 0) + 1;
      this.#failures.delete(path);
      if (!(cause instanceof Rejection) || !await this.#isWell(cause, subject)) throw error;
      // A failure of the server's, or a proxy's page, may be one bad replica among good ones.
      const isFinal = (cause.isJson && cause.status < 500) || failures >= MAX_FAILURES;
      this.#failures.set(path, failures);
      throw isFinal ? new NotRegistered(cause.message, { cause }) : new Outage(cause.message);
    }
  }

  async #isWell({ status }: Rejection, subject?: string): Promise<boolean> {
    // An account that may not read the subject is set up wrongly, whatever else it may do.
    if (status === 403 && !subject) return false;
    const path = status === 403 ? `subjects/${encodeURIComponent(subject!)}/versions` : "subjects";
    return await this.http.call(`${path}?limit=1`, z.array(z.unknown())).then(
      () => true,
      (error) => error instanceof Outage ? Promise.reject(error) : error instanceof NotRegistered,
    );
  }
}
