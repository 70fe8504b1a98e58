import { type FieldRole, pathsOf } from "../files/article_shapes.ts";
import { plainName } from "../files/field_names.ts";
import { isObject, type JsonObject, valueAt } from "./json.ts";

/** A field that is not blank, under its path as the record spells it. */
export interface Field {
  path: string;
  value: unknown;
}

/** A field of text: one paragraph, or a list of them. */
export interface TextField {
  path: string;
  texts: string[];
  length: number;
}

/** Fields that may hold sentences, but not the article's. */
const NOT_THE_TEXT =
  /^meta$|rights?|licen[sc]e|disclaimer|caption|credit|author|byline|comment|keyword|tags|image|related|similar|^source$|^feed$/i;
/** Where each of a list of blocks, as editing systems give them, keeps its paragraph. */
const BLOCK_TEXTS = ["text", "content", "body", "html"];
const MIN_PROSE_WORDS = 12;
const MAX_PROSE_DEPTH = 3;

const plainHeads = new Map<string, string>();

/** Finds a record's fields by their role, with the table of shapes. */
export class RecordFields {
  /** The record's keys by their plain names. */
  #keys = new Map<string, string>();
  #texts = new Map<FieldRole, TextField[]>();

  constructor(readonly json: JsonObject) {
    for (const key of Object.keys(json).reverse()) this.#keys.set(plainName(key), key);
  }

  /** The preferred first. Fields that are spelt as in the table come before `Title` or `DOC_ID`. */
  find(role: FieldRole): Field[] {
    const exact: Field[] = [], loose: Field[] = [];
    for (const wanted of pathsOf(role, this.json)) {
      const dot = wanted.indexOf("."), head = dot < 0 ? wanted : wanted.slice(0, dot);
      if (!plainHeads.has(head)) plainHeads.set(head, plainName(head));
      const respelt = this.#keys.get(plainHeads.get(head)!);
      if (respelt === undefined) continue;
      const key = Object.hasOwn(this.json, head) ? head : respelt;
      const [path, inElement] = `${key}${wanted.slice(head.length)}`.split(".*.");
      const found = valueAt(this.json, path);
      const value = inElement === undefined ? found : inElements(found, inElement);
      if (!isBlank(value)) (key === head ? exact : loose).push({ path, value });
    }
    return exact.concat(loose);
  }

  /** Those of `find` that are text. A headline such as 1984 may have become a number. */
  texts(role: "title" | "summary" | "body"): TextField[] {
    let texts = this.#texts.get(role);
    if (!texts) {
      texts = this.find(role).flatMap((field) => asText(field, role === "title") ?? []);
      this.#texts.set(role, texts);
    }
    return texts;
  }

  get hasText(): boolean {
    return (["title", "summary", "body"] as const).some((role) => this.texts(role).length > 0);
  }

  /** The fields of running text that the table does not know, the longest first. */
  unknownProse(): TextField[] {
    const known = (["title", "summary", "body"] as const).flatMap((role) => this.texts(role));
    return proseIn(this.json, "", MAX_PROSE_DEPTH)
      .filter(({ path }) => !known.some((field) => field.path === path))
      .sort((a, b) => b.length - a.length);
  }
}

export function asText({ path, value }: Field, takesNumbers: boolean): TextField | undefined {
  const items = (Array.isArray(value) ? value : [value]).filter((item) => !isBlank(item));
  const isText = (item: unknown) =>
    typeof item === "string" || (takesNumbers && typeof item === "number");
  if (!items.every(isText)) return undefined;
  const texts = items.map(String);
  return { path, texts, length: texts.reduce((sum, { length }) => sum + length, 0) };
}

export function isBlank(value: unknown): boolean {
  if (Array.isArray(value)) return value.every(isBlank);
  return value == null || (typeof value === "string" && !/\S/.test(value));
}

/** One field of each element. ninjs repeats a text for each content type, and one is enough. */
function inElements(list: unknown, name: string): unknown[] {
  const elements = Array.isArray(list) ? list.filter(isObject) : [];
  const typeOf = (element: JsonObject) => element.contentType ?? element.contenttype;
  return [...Map.groupBy(elements, ({ role }) => role).values()].flatMap((ofRole) => {
    const type = ofRole.map(typeOf).includes("text/plain") ? "text/plain" : typeOf(ofRole[0]);
    return ofRole.filter((element) => typeOf(element) === type).map((element) => element[name]);
  });
}

function proseIn(json: JsonObject, prefix: string, depth: number): TextField[] {
  return Object.entries(json).flatMap(([key, value]) => {
    if (NOT_THE_TEXT.test(key)) return [];
    const path = prefix + key;
    if (isObject(value)) return depth > 1 ? proseIn(value, `${path}.`, depth - 1) : [];
    const field = asText({ path, value }, false) ?? asText({ path, value: inBlocks(value) }, false);
    return field && isRunningText(field) ? field : [];
  });
}

function inBlocks(list: unknown): unknown[] {
  return (Array.isArray(list) ? list.filter(isObject) : [])
    .map((block) =>
      BLOCK_TEXTS.map((name) => block[name]).find((text) => typeof text === "string")
    );
}

export function isRunningText({ texts }: TextField): boolean {
  return texts.some(isProse);
}

function isProse(text: string): boolean {
  const words = text.slice(0, 2000).split(/\s+/, MIN_PROSE_WORDS);
  // Chinese, Japanese and Thai have no spaces between words.
  return words.length === MIN_PROSE_WORDS ||
    /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{12}/u.test(words[0]);
}
