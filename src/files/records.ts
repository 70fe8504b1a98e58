import { splitConll } from "./conll.ts";
import { DAMAGED_TEXT } from "./utf8.ts";
import type { FeedIds } from "./feeds/ids.ts";
import { readXmlFeed } from "./feeds/read.ts";
import { FileError, fileName } from "./file_error.ts";
import { formatOfName, guessFormat, startsAsJsonLines } from "./format.ts";
import { unwrapItems } from "./json_articles.ts";
import { splitJsonValues } from "./json_values.ts";
import { MAX_CONLL_SENTENCES, MAX_RECORD_LENGTH, tooLong } from "./limits.ts";
import { type CheckedLine, soundLines, splitLines } from "./lines.ts";
import { peek } from "./peek.ts";
import { type FileRecord, type Format, madeId, type RecordOptions } from "./record.ts";
import { readTable } from "./table.ts";
import { readText } from "./text.ts";

const SAMPLE_LENGTH = 16 * 1024;

interface Options extends RecordOptions {
  /** What ids are made from, for documents that have none. The path by default. */
  name?: string;
  /** The format of a file whose name and content say nothing. */
  fallback: "text" | "jsonl";
  /** Shared by the files of one run. */
  feedIds?: FeedIds;
}

/**
 * Streams the records of a file in any format, a batch for each piece that was read. A bad record
 * is marked; a `FileError` means that the rest of the file cannot be read.
 */
export async function* readRecords(path: string, options: Options): AsyncGenerator<FileRecord[]> {
  const { name = nameOfPath(path) } = options;
  const promised = options.format ?? formatOfName(path);
  // JSON Lines may be live, so it is never kept waiting for a larger sample.
  const expectsLines = (promised ?? options.fallback) === "jsonl";
  let sample = "";
  const { all: chunks } = await peek(readText(path, options), (chunk) => {
    sample = (sample + chunk).trimStart();
    if (options.format) return options.format !== "feed" || sample !== "";
    if (sample.length >= SAMPLE_LENGTH) return true;
    if (/^<(?:\?xml|!|opml|(?:\w+:)?(?:rss|feed|rdf))/i.test(sample)) return false;
    if (/^(?:\[|\{(?:[^\n]*[,[{])?)\s*$/.test(sample)) return false;
    return startsAsJsonLines(sample) || (expectsLines && sample.includes("\n"));
  });
  const format: Format = options.format ??
    guessFormat(sample.slice(0, SAMPLE_LENGTH), { ...options, promised, expectsLines }) ??
    (sample === "" ? "jsonl" : options.fallback);

  function keptApart(records: FileRecord[]): FileRecord[] {
    options.feedIds?.keepApart(records, (line, id) =>
      options.onNotice?.(
        `${fileName(path)}:${line}: the item has the guid ${JSON.stringify(id.slice(0, 200))} ` +
          "of an earlier one with another title, and replaces it as a correction",
      ));
    return records;
  }

  switch (format === "feed" && sample[0] === "{" ? "json" : format) {
    case "jsonl":
    case "json": {
      const batches = format === "jsonl"
        ? eachLine(splitLines(chunks), (text) => ({ json: withoutSeparators(text) }))
        : eachLine(splitJsonValues(chunks), (json) => ({ json }));
      for await (const records of batches) {
        yield keptApart(records.flatMap(unwrapItems));
      }
      return;
    }
    case "feed": {
      const text = await wholeText(chunks, path, "split it into several feeds");
      return yield keptApart(await readXmlFeed(text, { ...options, path }));
    }
    case "lines":
      return yield* eachLine(splitLines(chunks), (text, line) => ({
        message: { docId: madeId(name, line, text), text, last: true },
      }));
    case "csv":
    case "tsv": {
      const separator = format === "csv" ? "," : "\t";
      return yield* readTable(splitLines(chunks), { ...options, path, name, separator });
    }
    case "conll":
      return yield* conllRecords(chunks, { path, name });
    case "text": {
      const advice = "split it, or read each line as a document with --input-format lines";
      const text = undamaged(await wholeText(chunks, path, advice), path);
      return yield [{ line: 1, message: { docId: name, text, last: true } }];
    }
  }
}

/** What ids are made from, for a file's documents that have none. */
export function nameOfPath(path: string): string {
  return path === "-" ? "stdin" : path;
}

async function* eachLine<Content>(
  batches: AsyncIterable<CheckedLine[]>,
  toContent: (text: string, line: number) => Content,
) {
  for await (const lines of batches) {
    yield lines.filter(({ text, problem }) => problem || text.trim() !== "").map((
      { text, number: line, problem },
    ) => problem ? { line, problem, raw: text } : { line, ...toContent(text, line) });
  }
}

/** Lines copied out of an array keep their commas, and JSON text sequences start with U+001E. */
function withoutSeparators(line: string): string {
  const json = line.slice(line[0] === "\x1e" ? 1 : 0);
  const trimmed = json.trimEnd();
  return trimmed.endsWith("},") ? trimmed.slice(0, -1) : json;
}

async function* conllRecords(
  chunks: AsyncIterable<string>,
  { path, name }: { path: string; name: string },
): AsyncGenerator<FileRecord[]> {
  let ordinal = 0;
  const lines = soundLines(chunks, path);
  const documents = splitConll(lines, { path, maxSentences: MAX_CONLL_SENTENCES });
  for await (const { id, sentences } of documents) {
    ordinal++;
    const words = sentences.map(({ rows }) => rows.map(({ fields }) => fields[0]));
    const docId = id ?? madeId(name, ordinal, words.join("\n"));
    yield sentences.map(({ rows }, seq) => {
      const last = seq === sentences.length - 1;
      return { line: rows[0].line, message: { docId, seq, tokens: words[seq], last } };
    });
  }
}

async function wholeText(
  chunks: AsyncIterable<string>,
  path: string,
  advice: string,
): Promise<string> {
  let text = "";
  for await (const chunk of chunks) {
    text += chunk;
    if (text.length > MAX_RECORD_LENGTH) {
      throw new FileError(`${tooLong("the text")}; ${advice}`, { path });
    }
  }
  return text;
}

function undamaged(text: string, path: string): string {
  if (text.isWellFormed()) return text;
  const line = text.split("\n").findIndex((each) => !each.isWellFormed()) + 1;
  throw new FileError(DAMAGED_TEXT, { path, line });
}
