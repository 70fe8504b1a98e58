import { originalBytes } from "./utf8.ts";
import { FeedIds } from "./feeds/ids.ts";
import type { FieldOptions } from "./field_names.ts";
import { FileError, NotTextError } from "./file_error.ts";
import { type InputFile, listFiles } from "./folders.ts";
import type { Problem } from "./lines.ts";
import { type FileRecord, madeId, type MadeMessage, type RecordOptions } from "./record.ts";
import { nameOfPath, readRecords } from "./records.ts";

/** One message as Kafka would carry it, and where it stood. */
export interface FileMessage {
  path: string;
  line: number;
  /** UTF-8 JSON that has not been parsed or checked. With `problem`, the record as it was found. */
  value: Uint8Array;
  problem?: Problem;
  /** Set for what can only be a whole article, such as an item of a feed. */
  isArticle?: true;
  /** Names its document, if that has no id. */
  fallbackId(): string;
}

/**
 * Streams the records of a file, a folder or standard input (`-`), a batch for each piece that was
 * read, with the count of its file's records `before` it. A file in a folder
 * that cannot be read is one bad record.
 */
export async function* readFiles(
  path: string,
  options: RecordOptions,
): AsyncGenerator<{ file: InputFile; records: FileRecord[]; before: number }> {
  const feedIds = new FeedIds();
  for (const file of await listFiles(path)) {
    if (file.inFolder && options.skip?.(file.path)) continue;
    let before = 0;
    try {
      const fallback = file.inFolder ? "text" : "jsonl";
      for await (const records of readRecords(file.path, { ...options, fallback, feedIds })) {
        if (records.length > 0) yield { file, records, before };
        before += records.length;
      }
    } catch (error) {
      if (!file.inFolder || !(error instanceof FileError)) throw error;
      if (error instanceof NotTextError) options.onNotice?.(`skipped ${error.message}`);
      else {
        const problem = { code: "malformed", reason: error.reason } as const;
        yield { file, records: [{ line: error.place.line ?? 1, raw: "", problem }], before };
      }
    }
  }
}

/** {@linkcode readFiles} as bytes. JSON passes through untouched. */
export async function* readMessages(
  path: string,
  options: RecordOptions = {},
): AsyncGenerator<FileMessage[]> {
  for await (const { file: { path: file }, records, before } of readFiles(path, options)) {
    yield records.map((record, i) => ({
      fallbackId: () =>
        madeId(nameOfPath(file), before + i + 1, "json" in record ? record.json : ""),
      path: file,
      line: record.line,
      value: bytesOf(record, options),
      ..."problem" in record && { problem: record.problem },
      ..."article" in record && { isArticle: true },
    }));
  }
}

/** A record as it would be sent to a pipeline that has the same `fields`. */
export function bytesOf(record: FileRecord, fields: RecordOptions): Uint8Array {
  if ("problem" in record) return originalBytes(record.raw);
  if ("json" in record) return originalBytes(record.json);
  if ("article" in record) return originalBytes(JSON.stringify(record.article));
  // An article is whole without saying so, and `last` would end up in its `meta`.
  const message = fields.articles ? { ...record.message, last: undefined } : record.message;
  return originalBytes(JSON.stringify(reshape(message, fields)));
}

function reshape({ docId, seq, text, ...rest }: MadeMessage, fields: FieldOptions): object {
  type Branch = Record<string, unknown>;
  const message: Branch = Object.create(null);
  const { idField = "docId", seqField = "seq", textField = "text" } = fields;
  for (const [field, value] of [[idField, docId], [seqField, seq], [textField, text]] as const) {
    const keys = field.split(".");
    let branch = message;
    for (const key of keys.slice(0, -1)) branch = (branch[key] ??= Object.create(null)) as Branch;
    branch[keys.at(-1)!] = value;
  }
  return Object.assign(message, rest);
}
