// Libraries replace a damaged byte or stop at it. Here it becomes the lone surrogate U+DC00 + byte,
// which no valid file yields, so that one record is refused, with its bytes, and the rest is read.
import { Buffer, isAscii, isUtf8 } from "node:buffer";

/** Why a record that fails `isWellFormed()` is refused. */
export const DAMAGED_TEXT = "the text has bytes that are not valid UTF-8; if the file is in " +
  "another encoding, name it, as with --encoding windows-1252";

export function decodeUtf8(bytes: Buffer): string {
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

/**
 * Whether bytes are UTF-8 beyond ASCII, with at most one damaged character to each sound one.
 * Detectors rule UTF-8 out at a single bad byte.
 */
export function isUtf8Text(bytes: Buffer): boolean {
  if (isUtf8(bytes)) return !isAscii(bytes);
  const others = bytes.toString().replace(/\p{ASCII}+/gu, "");
  return others.replaceAll("\ufffd", "").length * 2 >= others.length;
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
