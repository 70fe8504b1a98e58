import { Buffer, isUtf8 } from "node:buffer";
import { importIconv, importJschardet } from "../deps/encodings.ts";
import { UsageError } from "../errors.ts";

/** Why a record that fails `isWellFormed()` is refused. */
export const DAMAGED_TEXT = "the text has bytes that are not valid in the file's encoding";

const WIDE = ["utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"];
/** With more to choose from, a lone "£" or "ñ" in English text is too often taken for another. */
const NARROW = ["windows-1252", "windows-1250"];

/** The standard name of an encoding. */
export function encodingName(label: string): string {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    throw new UsageError(`unknown encoding "${label}"; try utf-8, windows-1252 or shift_jis`);
  }
}

/** The encoding of a file that has zeros or a wide byte-order mark, or null if it is not text. */
export async function guessWide(bytes: Buffer): Promise<string | null> {
  const { detect } = await importJschardet();
  return detect(bytes, { detectEncodings: [...WIDE, "utf-8", ...NARROW] }).encoding;
}

/** The encoding of bytes that do not start as UTF-8, or null if they are not text. */
export async function guessNarrow(bytes: Buffer): Promise<string | null> {
  // The detector is shown only the words in question, since the English around "Wałęsa" outvotes the name.
  const [words, west, east] = [
    bytes.toString("latin1"),
    ...NARROW.map((name) => new TextDecoder(name).decode(bytes)),
  ]
    .map((text) => text.split(/[ \t\r\n]+/));
  const telling = words.filter((word, i) => west[i] !== east[i] && !/^£\d/.test(word));
  if (telling.length === 0) return "Windows-1252";
  const { detect } = await importJschardet();
  return detect(telling.join(" "), { detectEncodings: NARROW }).encoding;
}

export async function* decodeAs(
  encoding: string,
  chunks: AsyncIterable<Uint8Array>,
): AsyncGenerator<string> {
  if (/^(?:utf-8|ascii)$/.test(encoding)) {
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

/**
 * Libraries replace a damaged byte or stop at it. Here it becomes the lone surrogate U+DC00 + byte,
 * which no valid file yields, so that one record is refused, with its bytes, and the rest is read.
 */
function decodeUtf8(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  return bytes.toString("latin1").replace(/[\x80-\xff]+/g, (run) => {
    const raw = Buffer.from(run, "latin1");
    return isUtf8(raw)
      ? raw.toString()
      : Array.from(raw, (byte) => String.fromCharCode(0xdc00 + byte)).join("");
  });
}

/** The UTF-8 bytes of decoded text, with the bytes that could not be decoded put back. */
export function originalBytes(text: string): Uint8Array {
  const encoder = new TextEncoder();
  if (text.isWellFormed()) return encoder.encode(text);
  const pieces = text.split(/([\udc80-\udcff])/u);
  return Buffer.concat(
    pieces.map((piece, i) =>
      i % 2 ? Uint8Array.of(piece.charCodeAt(0) - 0xdc00) : encoder.encode(piece)
    ),
  );
}

/** Whether the first bytes outside ASCII are UTF-8. There must be some. */
export function startsAsUtf8(bytes: Buffer): boolean {
  return isUtf8(Buffer.from(/[\x80-\xff]+/.exec(bytes.toString("latin1"))![0], "latin1"));
}

/** Cuts the chunks anew, so that none ends in a character or in a short run of non-ASCII bytes. */
export async function* inWholeRuns(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Buffer> {
  let held = Buffer.alloc(0);
  for await (const chunk of chunks) {
    const bytes = Buffer.concat([held, chunk]);
    let end = bytes.length;
    while (end > 0 && bytes[end - 1] >= 0x80) {
      const length = bytes.length - --end;
      if (length > 256 && (bytes[end] >= 0xc0 || length > 260)) break;
    }
    held = bytes.subarray(end);
    yield bytes.subarray(0, end);
  }
  yield held;
}
