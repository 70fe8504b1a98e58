import type { FieldOptions } from "./field_names.ts";
import type { Problem } from "./lines.ts";
import type { ReadOptions } from "./text.ts";

/** `text` is one document a file, `lines` is one a line, and `feed` is RSS, Atom or JSON Feed. */
export const FORMATS = ["jsonl", "json", "csv", "tsv", "conll", "feed", "text", "lines"] as const;
export type Format = typeof FORMATS[number];

export interface RecordOptions extends ReadOptions, FieldOptions {
  /** Judged from the file's name and content by default. */
  format?: Format;
  /** Takes each row of a table, and each item of a news API's response, as a whole article. */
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

/** A whole article from a feed or a table, with the fields that `--articles` reads. */
export type MadeArticle = Record<string, unknown>;

/** Leaves out the fields that are absent or empty. */
export function madeArticle(fields: Record<string, unknown>): MadeArticle {
  const isFilled = (value: unknown) => value != null && (value as { length?: number }).length !== 0;
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => isFilled(value)));
}

/** One record of a file, and the line that it starts on. */
export type FileRecord =
  & { line: number }
  & ({ json: string } | { message: MadeMessage } | { article: MadeArticle } | {
    problem: Problem;
    raw: string;
  });
