import { DAMAGED_TEXT } from "./utf8.ts";
import { FileError } from "./file_error.ts";
import { MAX_RECORD_LENGTH, tooLong } from "./limits.ts";
import { type ReadOptions, readText } from "./text.ts";

export interface Line {
  /** Without its ending. */
  text: string;
  /** From 1. */
  number: number;
}

export interface CheckedLine extends Line {
  /** Why the line cannot be used. Of a line that is too long, `text` holds only the start. */
  problem?: Problem;
}

export interface Problem {
  code: "encoding" | "too-large" | "malformed";
  reason: string;
}

/**
 * Streams the lines of a file, or of standard input for `-`, blank ones included. It may be gzipped,
 * in UTF-8, UTF-16 or Windows-1252, and mix LF, CRLF and bare CR. Throws a `FileError` at a line
 * that is damaged or too long.
 */
export function readLines(path: string, options: ReadOptions = {}): AsyncGenerator<Line> {
  return soundLines(readText(path, options), path);
}

/** What {@linkcode readLines} does to the text. */
export async function* soundLines(
  chunks: AsyncIterable<string>,
  path: string,
): AsyncGenerator<Line> {
  for await (const lines of splitLines(chunks)) {
    for (const line of lines) {
      if (line.problem) throw new FileError(line.problem.reason, { path, line: line.number });
      yield line;
    }
  }
}

/** Splits `readText`'s output into lines, a batch for each chunk. Bad lines are marked, not thrown. */
export async function* splitLines(
  chunks: AsyncIterable<string>,
  limit: number = MAX_RECORD_LENGTH,
): AsyncGenerator<CheckedLine[]> {
  let text = "";
  let number = 1;
  // A long line is refused as soon as it passes the limit, and its remainder is never held.
  let refused = false;
  for await (const chunk of chunks) {
    const lines: CheckedLine[] = [];
    for (const [i, piece] of chunk.split("\n").entries()) {
      if (i > 0) {
        if (!refused) lines.push(checkText(text, number));
        text = "";
        number++;
        refused = false;
      }
      if (refused) continue;
      text += piece;
      if (text.length > limit) {
        const problem = { code: "too-large", reason: tooLong("the line", limit) } as const;
        lines.push({ text: text.slice(0, 1024), number, problem });
        text = "";
        refused = true;
      }
    }
    if (lines.length > 0) yield lines;
  }
  if (text !== "") yield [checkText(text, number)];
}

/** Marks text that holds damaged bytes. */
export function checkText(text: string, number: number): CheckedLine {
  // Files joined by `cat` keep their byte-order marks.
  if (text[0] === "\ufeff") text = text.slice(1);
  if (text.isWellFormed()) return { text, number };
  return { text, number, problem: { code: "encoding", reason: DAMAGED_TEXT } };
}
