import { Buffer } from "node:buffer";
import { messageOf } from "../errors.ts";
import type { DeadLetterCode } from "./events.ts";
import { MAX_MESSAGE_BYTES, MAX_NESTING } from "./limits.ts";
import { areTokens, type CheckedMessage, messageSchema } from "./message.ts";
import type { FieldSettings } from "../stream/settings.ts";

/** Why a record cannot be used. It is returned, not thrown: a flood of them has to stay cheap. */
export class Refusal {
  constructor(readonly code: DeadLetterCode, readonly reason: string, readonly docId?: string) {}
}

type Bytes = Uint8Array | string;

/** Confluent's serialisers put a zero and a four-byte schema id before the payload. */
const FRAME_BYTES = 5;

/** News may well start with `[` or `"`, so only these starts make a keyed record JSON. */
const JSON_START = /^\s*(?:\{|\[\s*(?:[{"]|\]\s*$)|null\s*$)/;

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** Reads one record as a message. */
export function parseRecord(
  { value, key }: { value: Bytes; key?: Bytes },
  fields: FieldSettings,
): CheckedMessage | Refusal {
  const size = Buffer.byteLength(value);
  if (size > MAX_MESSAGE_BYTES) {
    return new Refusal(
      "too-large",
      `the message has ${size} bytes, above the limit of ${MAX_MESSAGE_BYTES}; ` +
        "send the document as several messages",
    );
  }
  const framed = typeof value !== "string" && value[0] === 0 && value.length >= FRAME_BYTES;
  const text = decode(framed ? value.subarray(FRAME_BYTES) : value);
  if (framed && !JSON_START.test(text ?? "")) {
    return new Refusal("encoding", "a Confluent frame must hold JSON, not Avro or Protobuf");
  }
  if (text === undefined) return new Refusal("encoding", "the message is not valid UTF-8");
  if (key?.length && !JSON_START.test(text)) return check({ text }, key, fields);

  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    const hint = JSON_START.test(text) ? "" : "; plain text needs a key that names its document";
    return new Refusal("invalid-json", `the message is not JSON (${messageOf(error)})${hint}`);
  }
  if (!isContainer(json) || Array.isArray(json)) {
    return new Refusal("invalid-message", `a message must be a JSON object, not ${shown(json)}`);
  }
  if (isDeeperThan(json, MAX_NESTING)) {
    return new Refusal("too-deep", `the message is nested more than ${MAX_NESTING} levels deep`);
  }
  const meta = valueAt(json, fields.meta);
  return check(
    {
      docId: valueAt(json, fields.id),
      text: valueAt(json, fields.text),
      tokens: json.tokens,
      seq: valueAt(json, fields.seq),
      last: valueAt(json, fields.last),
      meta: hasHugeNumber(meta) ? valueAt(JSON.parse(text, keepDigits), fields.meta) : meta,
    },
    key,
    fields,
  );
}

function check(
  found: Record<string, unknown>,
  key: Bytes | undefined,
  fields: FieldSettings,
): CheckedMessage | Refusal {
  if (found.docId == null && key?.length) {
    found.docId = decode(key);
    if (found.docId === undefined) {
      return new Refusal("encoding", `there is no "${fields.id}", and the key is not valid UTF-8`);
    }
  }
  // Feeds made from XML or CSV give every number as text.
  if (typeof found.seq === "string" && /^\d{1,9}$/.test(found.seq)) found.seq = Number(found.seq);
  // Beside a text, `tokens` may be anything of the sender's own, such as a count.
  if (found.text != null && !(areTokens(found.tokens) && found.tokens.join(" ") === found.text)) {
    found.tokens = undefined;
  }

  const result = messageSchema.safeParse(found);
  if (!result.success) {
    const { path: [field], message } = result.error.issues[0];
    const names: Record<PropertyKey, string> = { ...fields, docId: fields.id, tokens: "tokens" };
    return new Refusal(
      "invalid-message",
      `"${names[field]}" must be ${message}, not ${shown(found[String(field)])}`,
      field === "docId" || found.docId == null ? undefined : String(found.docId),
    );
  }
  const { docId, text, seq, last, meta } = result.data;
  const tokens = (result.data.tokens ?? undefined) as string[] | undefined;
  if (docId == null) {
    return new Refusal("invalid-message", `there is no "${fields.id}" to name the document`);
  }
  if (text == null && !tokens) {
    const reason = `there is neither "${fields.text}" nor "tokens"`;
    return new Refusal("invalid-message", reason, String(docId));
  }
  return {
    docId: String(docId),
    text: text ?? tokens!.join(" "),
    tokens,
    seq: seq ?? undefined,
    last: last ?? false,
    meta: meta ?? undefined,
  };
}

function decode(bytes: Bytes): string | undefined {
  if (typeof bytes === "string") return bytes;
  try {
    return utf8.decode(bytes);
  } catch {
    return undefined;
  }
}

function isContainer(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

/** Follows a dotted path. A field whose own name has the dots comes first. */
export function valueAt(json: unknown, path: string): unknown {
  if (!isContainer(json)) return undefined;
  if (Object.hasOwn(json, path)) return json[path];
  const dot = path.indexOf(".");
  if (dot < 0) return undefined;
  const head = path.slice(0, dot);
  return Object.hasOwn(json, head) ? valueAt(json[head], path.slice(dot + 1)) : undefined;
}

function isDeeperThan(value: unknown, levels: number): boolean {
  if (!isContainer(value)) return false;
  return levels === 0 || Object.values(value).some((item) => isDeeperThan(item, levels - 1));
}

function isHuge(value: unknown): boolean {
  return typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER;
}

function hasHugeNumber(value: unknown): boolean {
  return isContainer(value) ? Object.values(value).some(hasHugeNumber) : isHuge(value);
}

/** A 64-bit id in `meta` would be rounded on its way through, unless it is kept as it was written. */
function keepDigits(_key: string, value: unknown, context?: { source?: string }): unknown {
  const { rawJSON } = JSON as unknown as { rawJSON(text?: string): unknown };
  return isHuge(value) ? rawJSON(context?.source) : value;
}

function shown(value: unknown): string {
  if (isContainer(value)) return Array.isArray(value) ? "this array" : "an object";
  if (typeof value !== "string") return String(value);
  return value.length > 40 ? `a string of ${value.length} characters` : JSON.stringify(value);
}
