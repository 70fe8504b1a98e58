import { Buffer, isAscii } from "node:buffer";
import { importIconv, importJschardet } from "../deps/encodings.ts";
import { UsageError } from "../errors.ts";
import { fileName, type NoticeHandler, NotTextError } from "./file_error.ts";
import { peek, prepend } from "./peek.ts";
import { decodeUtf8, inWholeRuns, startsAsUtf8 } from "./utf8.ts";

export interface DecodeOptions {
  /** The encoding of a file that has no byte-order mark. Guessed by default. */
  encoding?: string;
  onNotice?: NoticeHandler;
}

const WIDE = ["utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"];
/** With more to choose from, a lone "£" or "ñ" in English text is too often taken for another. */
const NARROW = ["windows-1252", "windows-1250"];
/** How much likelier Windows-1250 must be, since it is so much rarer. */
const MARGIN = 1.1;

/** The standard name of an encoding. */
export function encodingName(label: string): string {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    throw new UsageError(`unknown encoding "${label}"; try utf-8, windows-1252 or shift_jis`);
  }
}

/**
 * Turns bytes into text. One call of the detector cannot keep what docs/files.md promises: it takes
 * "El Niño" for Windows-1250, one damaged byte makes it misread all of a UTF-8 file, and a start
 * that is all ASCII tells it nothing. So it is asked only once bytes come that are not UTF-8.
 */
export async function* decode(
  bytes: AsyncIterable<Uint8Array>,
  path: string,
  { encoding, onNotice }: DecodeOptions,
): AsyncGenerator<string> {
  let size = 0;
  // A whole line is enough, so that a live pipe is never kept waiting.
  const { head, all } = await peek(
    bytes,
    (chunk) => (size += chunk.length) >= 1024 || (size >= 4 && chunk.includes(0x0a)),
  );
  const start = Buffer.concat(head).toString("latin1", 0, Math.min(size & ~3 || size, 1024));
  const hasMark = /^(?:\xff\xfe|\xfe\xff|\xef\xbb\xbf|\0\0\xfe\xff)/.test(start);
  if (encoding && !hasMark) return yield* decodeAs(encodingName(encoding), all, path);
  if (/^\xff\xfe|^\xfe\xff|\0.{0,3}\0/s.test(start)) {
    const { detect } = await importJschardet();
    return yield* decodeAs(
      detect(start, { detectEncodings: [...WIDE, "utf-8", ...NARROW] }).encoding,
      all,
      path,
    );
  }
  const chunks = inWholeRuns(all);
  for await (const chunk of chunks) {
    if (isAscii(chunk)) yield chunk.toString();
    else if (startsAsUtf8(chunk)) return yield* decodeAs("utf-8", prepend(chunk, chunks), path);
    else {
      // A short read means that the file has ended, or that a pipe has no more for now.
      const rest = await peek(
        prepend(chunk, chunks),
        ({ length }) => length < 2 ** 15 || (size += length) > 2 ** 20,
      );
      const declared = /^<\?xml [^>]*encoding=["'](?!utf)([\w-]+)/i.exec(start)?.[1];
      const found = declared ?? await guessNarrow(Buffer.concat(rest.head));
      if (!declared && found) onNotice?.(`${fileName(path)}: not UTF-8, so read as ${found}`);
      return yield* decodeAs(found, rest.all, path);
    }
  }
}

/** The detector sees only the words in question: the English around "Wałęsa" would outvote it. */
async function guessNarrow(bytes: Buffer): Promise<string | null> {
  const texts = [
    bytes.toString("latin1"),
    ...NARROW.map((name) => new TextDecoder(name).decode(bytes)),
  ];
  const [words, west, east] = texts.map((text) => text.split(/[ \t\r\n]+/));
  const telling = words.filter((word, i) => west[i] !== east[i] && !/^£\d/.test(word)).join(" ");
  if (!telling) return "Windows-1252";
  const { detectAll } = await importJschardet();
  const [best, next] = detectAll(telling, { detectEncodings: NARROW, minimumThreshold: 0 });
  return next && best.confidence < MARGIN * next.confidence ? "Windows-1252" : best.encoding;
}

async function* decodeAs(
  encoding: string | null,
  chunks: AsyncIterable<Uint8Array>,
  path: string,
): AsyncGenerator<string> {
  if (encoding === null) {
    // Leaving the loop closes the file.
    for await (const _ of chunks) throw new NotTextError("this is not a text file", { path });
  } else if (/^(?:utf-8|ascii)$/.test(encoding)) {
    for await (const bytes of inWholeRuns(chunks)) yield decodeUtf8(bytes);
  } else if (/^utf/i.test(encoding)) {
    // `TextDecoder` has no UTF-32, and hides damage in UTF-16.
    const decoder = (await importIconv()).getDecoder(encoding);
    for await (const chunk of chunks) yield decoder.write(Buffer.from(chunk));
    yield decoder.end() ?? "";
  } else {
    const decoder = new TextDecoder(encoding);
    for await (const chunk of chunks) yield decoder.decode(chunk, { stream: true });
    yield decoder.decode();
  }
}
