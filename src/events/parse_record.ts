// The one reader of records: it tells messages, articles, retractions and events apart.
import { Buffer } from "node:buffer";
import { findName, ID_NAMES } from "../files/field_names.ts";
import { itemsOf } from "../files/json_articles.ts";
import { apiError } from "./api_error.ts";
import { type ArchivedPart, isEvent, type Provenance, readEvent } from "./archived.ts";
import {
  type Article,
  type ArticleFields,
  findTexts,
  furtherTexts,
  namedTexts,
  readArticle,
} from "./article.ts";
import { type Bytes, Refusal } from "./codec.ts";
import { unwrap, type Unwrapped } from "./envelope.ts";
import { isObject, isTooDeep, type JsonObject, shown, valueAt } from "./json.ts";
import { jsonCodec } from "./json_codec.ts";
import { MAX_MESSAGE_BYTES, MAX_NESTING } from "./limits.ts";
import { type CheckedMessage, readMessage, USUAL_FIELDS } from "./message.ts";
import { type Field, isBlank, RecordFields } from "./record_fields.ts";
import { checkId, identify, idFields, idOfKey, idOfTombstone, isId } from "./record_id.ts";

export { Refusal };

/** A document is withdrawn. */
export interface Retraction {
  retracted: string;
  /** Set where that is a tombstone's key, which an article with another id may have had. */
  isKey?: true;
  archived?: Provenance;
}

/** What a record turns out to be. `null` is a tombstone that retracts nothing. */
export type Content = CheckedMessage | Article | ArchivedPart | Retraction | Refusal | null;

export interface ReadOptions {
  fields: ArticleFields;
  /** Whether every record is an article, or none. By default each is judged by its fields. */
  articles?: boolean;
  /** The record's key, as its codec gave it. */
  key?: unknown;
  /** Names a document that has neither an id nor a key. */
  fallbackId?(): string;
  /** No other record can belong to the same document, as in a request. */
  isAlone?: boolean;
}

/** Fields under which APIs and brokers nest a single article. */
const WRAPPERS = ["article", "data", "payload", "_source", "response.content"];

/** Reads one record of JSON or plain text. */
export function parseRecord(
  { value, key }: { value: Bytes; key?: Bytes },
  fields: ArticleFields,
  options?: Omit<ReadOptions, "fields" | "key">,
): Content {
  const hasKey = Boolean(key?.length);
  return checkSize(value) ?? readValue(jsonCodec.decodeValue(value, { hasKey }), {
    ...options,
    fields,
    key: hasKey ? jsonCodec.decodeKey(key!) : undefined,
  });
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

/** Reads what a codec made of a record's value. */
export function readValue(value: unknown, options: ReadOptions): Content {
  if (value instanceof Refusal) return value;
  if (isObject(value) && isTooDeep(value)) {
    return new Refusal("too-deep", `the message is nested more than ${MAX_NESTING} levels deep`);
  }
  const { fields, key, fallbackId } = options, unwrapped = unwrap(value);
  const { row, prefix, change } = unwrapped;
  if (change === "other") {
    return new Refusal("invalid-message", "this change event is of no row, but a truncate or note");
  }
  if (change === "delete") return readDelete(unwrapped, options);
  // `JsonConverter` writes an absent row as `null`, in its envelope or bare.
  if (row === null && !change && (prefix || key !== undefined)) return readTombstone(options);
  if (typeof row === "string" && (key !== undefined || fallbackId)) {
    // Whoever names a field expects records that have fields. This is likely Avro without a frame.
    const [named] = namedTexts(fields) ?? [];
    if (!named) return readObject({ text: row }, { ...options, fields: USUAL_FIELDS });
    return new Refusal("invalid-json", `the message is not JSON, so it has no "${named}"`);
  }
  if (!isObject(row)) {
    return new Refusal("invalid-message", `a message must be a JSON object, not ${shown(row)}`);
  }
  if (isEvent(row) && !namedTexts(fields)) return readEvent(row);
  // The user's paths may start at the row, or at the envelope.
  const paths = prefix ? [fields.id, ...namedTexts(fields) ?? []] : [];
  const isFromTop = paths.some((path) => valueAt(value, path) !== undefined);
  return readObject(isFromTop ? value as JsonObject : row, options, change !== undefined);
}

/** A record with no value retracts the document that its key names. */
export function readTombstone({ key, fields, articles }: ReadOptions): Content {
  const docId = articles === false ? undefined : idOfTombstone(key, fields.id);
  return typeof docId === "string" ? { retracted: docId, isKey: true } : docId ?? null;
}

function readDelete({ row, prefix }: Unwrapped, options: ReadOptions): Content {
  const record = new RecordFields(isObject(row) ? row : {});
  if (isPiece(record.json, options.fields) && !options.articles) {
    return new Refusal("invalid-message", "a message cannot be taken back, only a whole document");
  }
  const id = options.fields.id.replace(/^(?:payload\.)?(?:after\.)?/, (at) => prefix ? "" : at);
  const fields = { ...options.fields, id };
  const found = identify(record, { fields, key: options.key }, prefix.endsWith("before."));
  return found instanceof Refusal ? found : { retracted: found.docId };
}

/** `isRow` says that a database's log gave the record, so its key is the table's. */
function readObject(json: JsonObject, options: ReadOptions, isRow = false): Content {
  const { fields, key } = options, articles = options.articles ?? (fields.texts && true);
  if (!articles && !isRow && isPlainMessage(json)) {
    const docId = valueAt(json, fields.id) ?? idOfKey(key);
    if (docId !== undefined && !isBlank(json.text)) return readMessage(json, docId, fields);
  }
  const record = new RecordFields(json);
  const canNest = !namedTexts(fields) && json.docId == null && !isPiece(json, fields);
  const other = canNest ? readOtherThanText(record, options) : undefined;
  if (other !== undefined) return other;
  if (!(articles ?? isArticle(record, options, isRow))) {
    const message = readLooseMessage(record, options);
    // A message has one text. One that has more, and is all of its document, is an article.
    if (message instanceof Refusal || !message.unread || !isWhole(message, options)) return message;
  }

  const found = identify(record, options, isRow);
  if (found instanceof Refusal) return found;
  // A news agency's kill notice, in IPTC's ninjs.
  const status = json.pubstatus ?? json.pubStatus;
  if (status === "canceled" || status === "withheld") return { retracted: found.docId };
  const article = readArticle(record, { ...found, fields }), keyed = idOfTombstone(key, fields.id);
  if (typeof keyed === "string" && !(article instanceof Refusal)) article.key = keyed;
  return article;
}

function isWhole({ seq, last }: CheckedMessage, { isAlone }: ReadOptions): boolean {
  return isAlone || (last && seq === 0);
}

/** Has docl's own fields and no others, so there is nothing to look up. */
function isPlainMessage(json: JsonObject): boolean {
  for (const name in json) {
    if (!/^(?:docId|seq|text|tokens|last|meta)$/.test(name)) return false;
  }
  return true;
}

/** Has a field that only a piece of a document has. */
function isPiece(json: JsonObject, fields: ArticleFields): boolean {
  return valueAt(json, fields.seq) != null || typeof valueAt(json, fields.last) === "boolean" ||
    Array.isArray(json.tokens);
}

function isArticle(record: RecordFields, options: ReadOptions, isRow: boolean): boolean {
  const { json } = record, { fields, isAlone } = options;
  if (isPiece(json, fields)) return false;
  if (isRow || record.texts("title").length > 0) return true;
  if (namedTexts(fields) || isPlainMessage(json)) return false;
  const texts = [...record.texts("summary"), ...record.texts("body")];
  if (texts.every(({ path }) => path === "text") && json.text != null) return false;
  // Under a `docId` or a key, a text with no title may be one paragraph of many.
  if (!isNamedAsMessage(record, options)) return true;
  return isBlank(json.text) && (isAlone ? texts.length > 0 : record.texts("summary").length > 0);
}

/** By `docId`, by the user's field, or by a key that is not the record's own id. */
function isNamedAsMessage(record: RecordFields, { fields, key }: ReadOptions): boolean {
  if (valueAt(record.json, fields.id) != null) return true;
  const keyed = idOfKey(key);
  return keyed !== undefined && !idFields(record, fields.id).some((id) => isId(id, keyed));
}

/** An API's error, its list of articles, or one that is nested in a wrapper. */
function readOtherThanText(record: RecordFields, options: ReadOptions): Content | undefined {
  const { json } = record, items = itemsOf(json);
  if (items) {
    const reason = "this is a list of articles; send each as a record of its own";
    return new Refusal("invalid-message", reason);
  }
  const error = apiError(record);
  if (error) return new Refusal("invalid-message", `this is an API's error: ${error}`);
  if (record.hasText || valueAt(json, options.fields.id) != null) return undefined;
  const inner = WRAPPERS.map((path) => valueAt(json, path)).find(isObject);
  if (!inner || !new RecordFields(inner).hasText) return undefined;
  const outer = identify(record, { fields: USUAL_FIELDS }, false);
  const fallbackId = outer instanceof Refusal ? options.fallbackId : () => outer.docId;
  return readObject(inner, { ...options, fallbackId });
}

/** A message whose text or id may be under another name. With no `docId` or key, it is whole. */
function readLooseMessage(record: RecordFields, options: ReadOptions): CheckedMessage | Refusal {
  const { json } = record, { key, fallbackId, isAlone } = options;
  let { fields } = options;
  const guesses = !namedTexts(fields) && !Array.isArray(json.tokens);
  if (guesses && isBlank(json.text)) {
    const found = findTexts(record);
    if (typeof found !== "string") fields = { ...fields, text: found.at(-1)!.path };
    else if (json.text == null && !isPlainMessage(json)) {
      const id = checkId(json.docId, "");
      return new Refusal("invalid-message", found, id instanceof Refusal ? undefined : id);
    }
  }

  const isNamed = isNamedAsMessage(record, options);
  const ids = idFields(record, fields.id);
  const own: Field | undefined = ids[findName(ids.map(({ path }) => path), ID_NAMES)];
  const hasPlace = valueAt(json, fields.seq) != null;
  const id = isNamed || !own
    ? valueAt(json, fields.id) ?? idOfKey(key) ??
      (hasPlace && !isAlone ? undefined : fallbackId?.())
    : checkId(own.value, `"${own.path}"`);
  if (!isNamed && id instanceof Refusal) return id;
  const message = readMessage(json, id, fields);
  if (message instanceof Refusal) return message;

  if (!isNamed && !hasPlace && (!own || valueAt(json, fields.last) == null)) message.last = true;
  if (guesses && options.articles !== false) {
    const tagged = { path: fields.text, texts: [message.text], length: message.text.length };
    const unread = record.texts("title").find(({ texts }) => texts[0] !== message.text) ??
      furtherTexts(record, [tagged]).at(0);
    if (unread) message.unread = unread.path;
  }
  return message;
}
