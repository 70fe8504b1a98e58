import { createHash } from "node:crypto";
import type { FieldOptions } from "./field_names.ts";
import type { Problem } from "./lines.ts";
import type { ReadOptions } from "./text.ts";

/** `text` is one document a file, `lines` is one a line, and `feed` is RSS, Atom or JSON Feed. */
export const FORMATS = ["jsonl", "json", "csv", "tsv", "conll", "feed", "text", "lines"] as const;
export type Format = typeof FORMATS[number];

export interface RecordOptions extends ReadOptions, FieldOptions {
  /** Judged from the file's name and content by default. */
  format?: Format;
  /** Whether each row of a table is a whole article. By default its columns tell. */
  articles?: boolean;
  /** Leaves a file of a folder out. */
  skip?(path: string): boolean;
}

/** A message made from a row, a text or a sentence. What is not typed is checked downstream. */
export interface MadeMessage {
  docId: string;
  seq?: unknown;
  text?: string;
  tokens?: string[];
  last?: unknown;
  meta?: Record<string, string>;
}

/** A whole article from a feed or a table, under the usual names of its fields. */
export type MadeArticle = Record<string, unknown>;

/** Leaves out the fields that are absent or empty. */
export function madeArticle(fields: Record<string, unknown>): MadeArticle {
  const isFilled = (value: unknown) => value != null && (value as { length?: number }).length !== 0;
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => isFilled(value)));
}

/**
 * The id of a record that has none, such as `export.csv#3-9f2c41ab`. The hash of its text keeps it
 * from replacing the third record of another file that has, or had, the same name.
 */
export function madeId(file: string, ordinal: number, text: string): string {
  return `${file}#${ordinal}-${createHash("sha256").update(text).digest("hex").slice(0, 8)}`;
}

/** One record of a file, and the line that it starts on. */
export type FileRecord =
  & { line: number }
  & ({ json: string } | { message: MadeMessage } | { article: MadeArticle } | {
    problem: Problem;
    raw: string;
  });
