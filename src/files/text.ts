import { Buffer, isAscii } from "node:buffer";
import { type ByteOptions, readBytes } from "./bytes.ts";
import {
  decodeAs,
  encodingName,
  guessNarrow,
  guessWide,
  inWholeRuns,
  startsAsUtf8,
} from "./encoding.ts";
import { fileName, type NoticeHandler, NotTextError } from "./file_error.ts";
import { peek, prepend } from "./peek.ts";

const SAMPLE_BYTES = 1024 * 1024;
/** A smaller piece means that a pipe has no more for now, or that the file has ended. */
const FULL_READ_BYTES = 32 * 1024;

export interface ReadOptions extends ByteOptions {
  /** The encoding of a file that has no byte-order mark. Guessed by default. */
  encoding?: string;
  onNotice?: NoticeHandler;
}

/**
 * Streams a file, or standard input for `-`, as text with `\n` for every line ending and no
 * byte-order mark. Damaged bytes come out as lone surrogates: check records with `isWellFormed()`.
 */
export function readText(path: string, options: ReadOptions = {}): AsyncGenerator<string> {
  return decodeText(readBytes(path, options), path, options);
}

/** What {@linkcode readText} does to the bytes. */
export async function* decodeText(
  bytes: AsyncIterable<Uint8Array>,
  path: string,
  options: ReadOptions = {},
): AsyncGenerator<string> {
  let skipped = "\ufeff";
  for await (const piece of decode(bytes, path, options)) {
    if (piece === "") continue;
    const text = piece.slice(piece[0] === skipped ? 1 : 0).replace(/\r\n?/g, "\n");
    skipped = piece.endsWith("\r") ? "\n" : "";
    if (text) yield text;
  }
}

/**
 * The detector is asked only once bytes come that are not UTF-8. It could not judge a stream by a
 * start that is all ASCII, and it takes longer to load than most files take to read.
 */
async function* decode(
  bytes: AsyncIterable<Uint8Array>,
  path: string,
  { encoding, onNotice }: ReadOptions,
): AsyncGenerator<string> {
  let size = 0;
  // A whole line is enough, so that a live pipe is never kept waiting.
  const { head, all, close } = await peek(
    bytes,
    (chunk) => (size += chunk.length) >= 1024 || (size >= 4 && chunk.includes(0x0a)),
  );
  const sample = Buffer.concat(head);
  const start = sample.toString("latin1", 0, 1024);
  const hasMark = /^(?:\xff\xfe|\xfe\xff|\xef\xbb\xbf|\0\0\xfe\xff)/.test(start);
  let found: string | null | undefined = encoding && !hasMark ? encodingName(encoding) : undefined;
  if (!found && /^\xff\xfe|^\xfe\xff|\0.{0,3}\0/s.test(start)) {
    found = await guessWide(sample.subarray(0, size & ~3 || size));
  }
  try {
    let rest: AsyncIterable<Uint8Array> = all;
    if (found === undefined) {
      const chunks = inWholeRuns(all);
      let next = await chunks.next();
      for (; !next.done && isAscii(next.value); next = await chunks.next()) {
        yield next.value.toString();
      }
      if (next.done) return;
      rest = prepend(next.value, chunks);
      if (startsAsUtf8(next.value)) found = "utf-8";
      else {
        size = 0;
        const ahead = await peek(
          rest,
          ({ length }) => (size += length) >= SAMPLE_BYTES || length < FULL_READ_BYTES,
        );
        const declared = /^<\?xml [^>]*encoding=["'](?!utf)([\w-]+)/i.exec(start)?.[1];
        found = declared ?? await guessNarrow(Buffer.concat(ahead.head));
        if (found?.startsWith("Windows")) {
          onNotice?.(`${fileName(path)}: not UTF-8, so read as ${found}`);
        }
        rest = ahead.all;
      }
    }
    if (!found) throw new NotTextError("this is not a text file", { path });
    yield* decodeAs(found, rest);
  } finally {
    await close();
  }
}
