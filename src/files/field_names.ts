import { namesOf } from "./article_shapes.ts";

/** Names of a column that holds a document's text. */
export const TEXT_NAMES = namesOf("body");

/** Names of shorter texts, which serve when there is nothing better. */
export const SHORT_TEXT_NAMES = [...namesOf("summary"), ...namesOf("title")];

/**
 * Names of an id other than a web address, the likeliest first. Beside a document's id, a plain
 * `id` is the row's own.
 */
export const ID_NAMES = ["docId", "documentId", ...namesOf("id")]
  .filter((name) => !namesOf("url").includes(name));

/** Makes `Doc ID`, `doc_id` and `docId` the same. */
export function plainName(name: string): string {
  return name.normalize("NFKC").toLowerCase().replace(/[\s_.\-\u200b\ufeff]+/g, "");
}

/** The place in `names` of the first of `wanted` that is there, or -1. */
export function findName(names: string[], wanted: string[]): number {
  const plain = names.map(plainName);
  return wanted.map((name) => plain.indexOf(plainName(name))).find((i) => i >= 0) ?? -1;
}

/** Names for an error message, cut short if there are many. */
export function listNames(names: string[]): string {
  const shown = names.slice(0, 12).map((name) => JSON.stringify(name.slice(0, 40)));
  return shown.join(", ") + (names.length > shown.length ? ", …" : "");
}

/** Users' own names for the parts of a message: columns of a table, or dotted paths in JSON. */
export interface FieldOptions {
  idField?: string;
  textField?: string;
  seqField?: string;
  /** The fields of an article that hold its text, in order. */
  textFields?: string[];
}
