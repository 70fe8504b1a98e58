import { Buffer } from "node:buffer";
import { type Article, type ArticleFields, readArticle } from "./article.ts";
import { type Bytes, Refusal } from "./codec.ts";
import { isObject, isTooDeep, shown } from "./json.ts";
import { jsonCodec } from "./json_codec.ts";
import { MAX_MESSAGE_BYTES, MAX_NESTING } from "./limits.ts";
import { type CheckedMessage, readMessage, USUAL_FIELDS } from "./message.ts";

export { Refusal };

/** What a record turns out to be. */
export type Content = CheckedMessage | Article | Refusal;

type RawRecord = { value: Bytes; key?: Bytes };

/** Reads one record of JSON or plain text. */
export function parseRecord(record: RawRecord, fields: ArticleFields): CheckedMessage | Refusal;
export function parseRecord(record: RawRecord, fields: ArticleFields, articles: boolean): Content;
export function parseRecord(
  { value, key }: RawRecord,
  fields: ArticleFields,
  articles = false,
): Content {
  const hasKey = Boolean(key?.length);
  return checkSize(value) ?? readValue(
    jsonCodec.decodeValue(value, { hasKey }),
    hasKey ? jsonCodec.decodeKey(key!) : undefined,
    { fields, articles },
  );
}

export function checkSize(value: Bytes): Refusal | undefined {
  // No UTF-16 unit takes more than three bytes.
  if (3 * value.length <= MAX_MESSAGE_BYTES) return undefined;
  const size = Buffer.byteLength(value);
  return size <= MAX_MESSAGE_BYTES ? undefined : new Refusal(
    "too-large",
    `the message has ${size} bytes, above the limit of ${MAX_MESSAGE_BYTES}; ` +
      "send the document as several messages",
  );
}

/** Reads what a codec made of a record's value and key. */
export function readValue(
  value: unknown,
  key: unknown,
  { fields, articles }: { fields: ArticleFields; articles: boolean },
): Content {
  if (value instanceof Refusal) return value;
  const read = articles ? readArticle : readMessage;
  if (typeof value === "string" && key !== undefined) {
    // Whoever names a field expects records that have fields. This is likely Avro without a frame.
    const named = fields.texts?.[0] ?? (fields.text === USUAL_FIELDS.text ? "" : fields.text);
    if (!named) return read({ text: value }, key, USUAL_FIELDS);
    return new Refusal("invalid-json", `the message is not JSON, so it has no "${named}"`);
  }
  if (!isObject(value)) {
    return new Refusal("invalid-message", `a message must be a JSON object, not ${shown(value)}`);
  }
  if (isTooDeep(value)) {
    return new Refusal("too-deep", `the message is nested more than ${MAX_NESTING} levels deep`);
  }
  return read(value, key, fields);
}
