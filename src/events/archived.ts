// docl's own events as input, so that an archive of them can be tagged again.
//
// The new event stands for the same part of the same version, so it keeps the old one's `part`,
// `closedBy` and `time`, and names it as its `origin`. It also keeps its `id`, unless its result is
// another: then a consumer that drops repeated ids does not drop it.

import { isDeepStrictEqual } from "node:util";
import { z } from "../deps/zod.ts";
import { Refusal } from "./codec.ts";
import type { ClosingReason, DocumentEvent } from "./events.ts";
import { hashOf } from "./hash.ts";
import { isContainer, type JsonObject, parseJson, shown, withoutBigInts } from "./json.ts";
import { checkId } from "./record_id.ts";

/** What a new event takes over from an archived one. */
export interface Provenance {
  kind: "document" | "retraction";
  id: string;
  origin: string;
  retaggedAt: string;
  time?: string;
  published?: string;
  metaOmitted?: true;
  /** What was found in its text. Absent where it came in chunks, whose groups are not the whole's. */
  result?: JsonObject;
}

/** The fields that only say which run it was, and those that are the source's own. */
const NOT_RESULTS = new Set("id origin retaggedAt model messages meta metaOmitted".split(" "));

const natural = z.int().min(0);
const flag = z.literal(true).optional();

/** Only what is read, so that the events of every release pass. */
const headerSchema = z.object({
  id: z.string().min(1),
  origin: z.string().optional(),
  time: z.string().optional(),
});
const partSchema = headerSchema.extend({
  part: natural,
  closedBy: z.string() as z.ZodType<string> as z.ZodType<ClosingReason>,
  missing: z.array(natural),
  missingCount: natural.optional(),
  chunk: z.object({ index: natural, count: natural }).optional(),
  published: z.string().optional(),
  meta: z.unknown().optional(),
  metaOmitted: flag,
  messages: z.array(z.object({
    seq: natural,
    field: z.string().optional(),
    text: z.string(),
    meta: z.unknown().optional(),
  })),
});

/** A document event, or one chunk of it. */
export interface ArchivedPart extends Omit<z.infer<typeof partSchema>, keyof Provenance> {
  docId: string;
  archived: Provenance;
}

export function isEvent({ schema, kind, closedBy }: JsonObject): boolean {
  if (schema === undefined || typeof kind !== "string") return false;
  return kind === "dead-letter" || typeof closedBy === "string";
}

/** `null` is a retraction that an earlier rerun made up, which this one decides afresh. */
export function readEvent(
  written: JsonObject,
): ArchivedPart | { retracted: string; archived: Provenance } | Refusal | null {
  // Avro's one record for all kinds has this field in each.
  const json = written.entity === null ? fromAvro(written) as JsonObject : written;
  const docId = checkId(json.docId, '"docId"');
  const refuse = (reason: string) =>
    new Refusal("invalid-message", reason, docId instanceof Refusal ? undefined : docId);
  if (json.schema !== 1) {
    const remedy = typeof json.schema === "number" ? "upgrade docl" : "it must be a number";
    return refuse(`this event's "schema" is ${shown(json.schema)}; ${remedy}`);
  }
  if (json.kind === "entity") {
    return refuse("this is the event of one entity, which has no text; read document events");
  }
  if (json.kind === "dead-letter") {
    return refuse("this is a dead letter; mend the record in its bytes, and send that");
  }
  if (docId instanceof Refusal) return docId;
  const damaged = ({ issues: [{ path, message }] }: z.ZodError) =>
    refuse(`this event's "${path.join(".")}" is wrong: ${message}`);

  const retaggedAt = new Date().toJSON();
  if (json.kind === "retraction") {
    const { data, error } = headerSchema.safeParse(json);
    if (error) return damaged(error);
    const { id, origin = id, time } = data;
    if (origin !== id) return null;
    return { retracted: docId, archived: { kind: "retraction", id, origin, retaggedAt, time } };
  }
  if (Array.isArray(json.messages) && json.messages.some((one) => one?.textOmitted)) {
    return refuse(
      "this event's text was left out, by --omit or for its size; tag its source instead",
    );
  }
  const { data, error } = partSchema.safeParse(json);
  if (error) return damaged(error);
  const { id, origin = id, time, published, metaOmitted, ...part } = data;
  const result = part.chunk ? undefined : resultOf(json);
  const archived = {
    kind: "document",
    id,
    origin,
    retaggedAt,
    time,
    published,
    metaOmitted,
    result,
  };
  return withoutBigInts({ ...part, docId, archived }) as ArchivedPart;
}

/** One event from all its chunks, in order, or from itself alone. */
export function joinChunks(chunks: ArchivedPart[]): ArchivedPart | Refusal {
  const [first] = chunks, messages = chunks.flatMap(({ messages }) => messages);
  if (messages.length === 0 || messages.some(({ seq }, i) => seq <= messages[i - 1]?.seq)) {
    const reason = `this event's "messages" are none, or not in the order of their seq`;
    return new Refusal("invalid-message", reason, first.docId);
  }
  return { ...first, messages, missing: chunks.flatMap(({ missing }) => missing) };
}

/** The id of an event that was made from an archived one. */
export function idAfter({ id, origin, result }: Provenance, event: DocumentEvent): string {
  const fresh = JSON.parse(JSON.stringify(resultOf(event)));
  return isDeepStrictEqual(fresh, result) ? id : hashOf([origin, fresh]);
}

function resultOf(event: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(event).filter(([name]) => !NOT_RESULTS.has(name)));
}

/** Avro has null for what is absent, and a `meta` as JSON text. */
function fromAvro(value: unknown, name?: string): unknown {
  if (name === "meta" && typeof value === "string") {
    try {
      return parseJson(value);
    } catch {
      return value;
    }
  }
  if (Array.isArray(value)) return value.map((item) => fromAvro(item));
  if (!isContainer(value)) return value;
  const present = Object.entries(value).filter(([, item]) => item !== null);
  return Object.fromEntries(present.map(([name, item]) => [name, fromAvro(item, name)]));
}
