import type { Passage } from "../document/document.ts";
import { USUAL_SHAPE } from "../files/article_shapes.ts";
import { listNames } from "../files/field_names.ts";
import { checkText, UNAVAILABLE_VALUE } from "./check_text.ts";
import { Refusal } from "./codec.ts";
import { anyOf, isObject, type JsonObject, shown, valueAt, withoutBigInts } from "./json.ts";
import { MAX_SEQ } from "./limits.ts";
import { type FieldPaths, USUAL_FIELDS } from "./message.ts";
import {
  asText,
  isBlank,
  isRunningText,
  type RecordFields,
  type TextField,
} from "./record_fields.ts";

/** One version of a whole document. */
export interface Article {
  docId: string;
  passages: (Passage & { meta?: unknown })[];
  meta?: unknown;
  /** What a tombstone with its record's key would name. */
  key?: string;
}

export type ArticleFields = FieldPaths & { texts?: string[] };

const USUAL_TEXTS = [...USUAL_SHAPE.title, ...USUAL_SHAPE.summary, ...USUAL_SHAPE.body];

/** Below this, a field beside a body is taken for a note on it. */
const MIN_UNKNOWN_LENGTH = 300;

/** The fields of text that the user named, if any. */
export function namedTexts({ texts, text }: ArticleFields): string[] | undefined {
  return texts ?? (text === USUAL_FIELDS.text ? undefined : [text]);
}

/** Reads a record as the article `docId`. `idPath` is the field that gave that id, if one did. */
export function readArticle(
  record: RecordFields,
  { docId, idPath, fields }: { docId: string; idPath?: string; fields: ArticleFields },
): Article | Refusal {
  const { json } = record, named = namedTexts(fields);
  const found = named ? readNamed(json, named) : findTexts(record);
  if (typeof found === "string") return new Refusal("invalid-message", found, docId);
  if (!named) found.push(...furtherTexts(record, found));

  const passages: Article["passages"] = [];
  for (const { path: field, texts } of found) {
    if (passages.length + texts.length > MAX_SEQ + 1) {
      return new Refusal("invalid-message", `"${field}" has over ${MAX_SEQ} paragraphs`, docId);
    }
    for (const text of texts) {
      const refusal = checkText(text, field, docId);
      if (refusal) return refusal;
      passages.push({ seq: passages.length, field, text });
    }
  }
  const blank = (named ?? USUAL_TEXTS).filter((path) => {
    const value = valueAt(json, path);
    return value !== undefined && isBlank(value);
  });
  const meta = fields.meta === USUAL_FIELDS.meta
    ? [found.map(({ path }) => path), blank, idPath ?? []].flat().reduce(without, json)
    : valueAt(json, fields.meta);
  const isEmpty = meta == null || (isObject(meta) && Object.keys(meta).length === 0);
  return { docId, passages, meta: isEmpty ? undefined : withoutBigInts(meta) };
}

/**
 * Other summaries and bodies, and an unknown field that has far more text than is `tagged`. One whose
 * words are mostly tagged already is the same text in another form, such as HTML, and is left out.
 */
export function furtherTexts(record: RecordFields, tagged: TextField[]): TextField[] {
  const least = Math.max(MIN_UNKNOWN_LENGTH, 2 * lengthOf(tagged));
  const others = [
    ...[...record.texts("summary"), ...record.texts("body")].filter((field) =>
      USUAL_TEXTS.includes(field.path) || isRunningText(field)
    ),
    ...record.unknownProse().slice(0, 1).filter(({ length }) => length > least),
  ].filter(({ path }) => !tagged.some((field) => field.path === path));
  if (others.length === 0) return [];
  let known = wordsOf(tagged);
  return others.filter((field) => {
    const words = wordsOf([field]), isNew = 2 * words.intersection(known).size < words.size;
    if (isNew) known = known.union(words);
    return isNew;
  });
}

function wordsOf(fields: TextField[]): Set<string> {
  const text = fields.flatMap(({ texts }) => texts).join(" ").replace(/<[^<>]*>|&#?\w+;/g, " ");
  return new Set(text.match(/\p{L}+/gu));
}

/** The texts at the user's paths, or what is wrong. */
function readNamed(json: JsonObject, paths: string[]): TextField[] | string {
  const found: TextField[] = [];
  for (const path of paths) {
    const value = valueAt(json, path), field = asText({ path, value }, true);
    if (!field) return notText(path, value);
    if (field.length > 0) found.push(field);
  }
  return found.length > 0 ? found : `there is no text in ${anyOf(paths)}`;
}

/** The title, the summary and the body, as far as there are any, or what is wrong. */
export function findTexts(record: RecordFields): TextField[] | string {
  const heads = [record.texts("title")[0] ?? [], record.texts("summary")[0] ?? []].flat();
  const body = chooseBody(record.texts("body")) ?? guessBody(record, lengthOf(heads));
  if (typeof body === "string") return body;
  const found = body ? [...heads, body] : heads;

  // A usual field that holds something else, such as blocks of rich text, may well hide the text.
  for (const role of ["title", "summary", "body"] as const) {
    if (role === "body" ? body : record.texts(role).length > 0) continue;
    const odd = record.find(role).find(({ path }) => USUAL_TEXTS.includes(path));
    if (odd && !isEmptyWrapper(odd.value)) return notText(odd.path, odd.value);
  }
  if (found.length > 0) return found;
  const names = Object.keys(record.json);
  if (names.length === 0) return "the record is empty";
  const blank = USUAL_TEXTS.filter((name) => names.includes(name));
  if (blank.length > 0) return `there is no text in ${anyOf(blank)}`;
  return `no text found among ${listNames(names)}; name its field with --text-field`;
}

/** The preferred one, unless it is a mere extract of another, as some APIs cut `content`. */
function chooseBody(bodies: TextField[]): TextField | undefined {
  const isMarkup = ({ texts }: TextField) => /^\s*</.test(texts[0]);
  return bodies.reduce<TextField | undefined>(
    (best, body) => !best || body.length > (isMarkup(body) ? 10 : 2) * best.length ? body : best,
    undefined,
  );
}

/** Where no field has a body's name, the one field of running text that outweighs the others. */
function guessBody(record: RecordFields, headLength: number): TextField | string | undefined {
  const absent = Object.keys(record.json).find((key) => record.json[key] === UNAVAILABLE_VALUE);
  if (absent !== undefined) return { path: absent, texts: [UNAVAILABLE_VALUE], length: 0 };
  const [longest, ...others] = record.unknownProse().filter(({ length }) => length > headLength);
  const rival = others.find(({ length, texts }) =>
    2 * length > longest.length && texts[0] !== longest.texts[0]
  );
  if (!rival) return longest;
  return `${anyOf([longest.path, rival.path])} could be the text; name those to tag with ` +
    "--text-fields";
}

/** Such as WordPress's `{ "rendered": "", "protected": false }`. */
function isEmptyWrapper(value: unknown): boolean {
  return isObject(value) &&
    Object.values(value).every((inner) => isBlank(inner) || typeof inner === "boolean");
}

function notText(path: string, value: unknown): string {
  return `"${path}" must be text, not ${shown(value)}; --text-fields takes paths`;
}

function lengthOf(fields: TextField[]): number {
  return fields.reduce((sum, { length }) => sum + length, 0);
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
