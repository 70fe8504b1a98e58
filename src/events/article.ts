import type { Passage } from "../document/document.ts";
import { Refusal } from "./codec.ts";
import { digitsOf, isObject, type JsonObject, shown, valueAt, withoutBigInts } from "./json.ts";
import { MAX_ID_LENGTH, MAX_SEQ } from "./limits.ts";
import { type FieldPaths, idOfKey, USUAL_FIELDS } from "./message.ts";

/** One version of a whole document. */
export interface Article {
  docId: string;
  passages: (Passage & { meta?: unknown })[];
  meta?: unknown;
}

export type ArticleFields = FieldPaths & { texts?: string[] };

export const ID_FIELDS = ["docId", "id", "guid", "url", "link"];

/** The title, the summary and the body. Each is the first of its names that has text. */
export const TEXT_FIELDS = [["title", "headline"], ["description", "summary"], [
  "content",
  "body",
  "text",
]];

/** Reads an object as an article. `key` is the record's, as its codec gave it. */
export function readArticle(
  json: JsonObject,
  key: unknown,
  fields: ArticleFields,
): Article | Refusal {
  const has = (path: string) => !isBlank(valueAt(json, path));
  const idFields = fields.id === USUAL_FIELDS.id ? ID_FIELDS : [fields.id];
  const idField = idFields.find(has);
  const docId = idField ? checkId(valueAt(json, idField), `"${idField}"`) : keyId(key, idFields);
  if (docId instanceof Refusal) return docId;
  const refuse = (reason: string) => new Refusal("invalid-message", reason, docId);

  const named = fields.texts ?? (fields.text === USUAL_FIELDS.text ? undefined : [fields.text]);
  const textFields = named?.filter(has) ?? TEXT_FIELDS.flatMap((names) => names.find(has) ?? []);
  const passages: Article["passages"] = [];
  for (const field of textFields) {
    const value = valueAt(json, field);
    // A body may be a list of paragraphs, and a headline such as 1984 may have become a number.
    for (const text of Array.isArray(value) ? value : [value]) {
      if (isBlank(text)) continue;
      if (typeof text !== "string" && typeof text !== "number") {
        return refuse(`"${field}" must be text, not ${shown(text)}; --text-fields takes paths`);
      }
      if (passages.length > MAX_SEQ) return refuse(`"${field}" has over ${MAX_SEQ} paragraphs`);
      passages.push({ seq: passages.length, field, text: String(text) });
    }
  }
  if (passages.length === 0) {
    return refuse(`there is no text in ${anyOf(named ?? TEXT_FIELDS.flat())}`);
  }
  const blankFields = (named ?? TEXT_FIELDS.flat())
    .filter((path) => valueAt(json, path) !== undefined && !has(path));
  const meta = fields.meta === USUAL_FIELDS.meta
    ? [textFields, blankFields, idField ?? []].flat().reduce(without, json)
    : valueAt(json, fields.meta);
  const isEmpty = meta == null || (isObject(meta) && Object.keys(meta).length === 0);
  return { docId, passages, meta: isEmpty ? undefined : withoutBigInts(meta) };
}

/** The id that a record's key gives, where none of `idFields` does. */
export function keyId(key: unknown, idFields: string[] = []): string | Refusal {
  const id = idOfKey(key);
  if (id instanceof Refusal) return id;
  if (id !== undefined) return checkId(id, "the key");
  return new Refusal("invalid-message", `there is no ${anyOf(idFields)} to name the article`);
}

/** Whether a record has a title or a body of an article, and nothing that only a message has. */
export function looksLikeArticle(json: JsonObject): boolean {
  const isText = (name: string) => typeof json[name] === "string";
  return json.seq == null && json.last == null && json.tokens == null &&
    (TEXT_FIELDS[0].some(isText) || (!isText("text") && TEXT_FIELDS.flat().some(isText)));
}

function checkId(value: unknown, name: string): string | Refusal {
  const id = Number.isSafeInteger(value) ? String(value) : digitsOf(value) ?? value;
  if (typeof id === "string" && id.length <= MAX_ID_LENGTH) return id;
  const expected = `a whole number or a string of up to ${MAX_ID_LENGTH} characters`;
  return new Refusal("invalid-message", `${name} must be ${expected}, not ${shown(value)}`);
}

function isBlank(value: unknown): boolean {
  if (Array.isArray(value)) return value.every(isBlank);
  return value == null || (typeof value === "string" && !/\S/.test(value));
}

/** A copy without what a dotted path leads to, nor the objects that this leaves empty. */
function without(json: JsonObject, path: string): JsonObject {
  const name = Object.hasOwn(json, path) ? path : path.split(".", 1)[0];
  const { [name]: inner, ...rest } = json;
  if (name === path) return rest;
  if (!isObject(inner)) return json;
  const kept = without(inner, path.slice(name.length + 1));
  return Object.keys(kept).length > 0 ? { ...json, [name]: kept } : rest;
}

function anyOf(names: string[]): string {
  const quoted = names.map((name) => `"${name}"`);
  return quoted.length > 1 ? `${quoted.slice(0, -1).join(", ")} or ${quoted.at(-1)}` : `${quoted}`;
}
