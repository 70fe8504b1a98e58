import { type ByteOptions, readBytes } from "./bytes.ts";
import { decode, type DecodeOptions } from "./encoding.ts";
import { FileError } from "./file_error.ts";

export type ReadOptions = ByteOptions & DecodeOptions;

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
  try {
    for await (const piece of decode(bytes, path, options)) {
      if (piece === "") continue;
      const text = piece.slice(piece[0] === skipped ? 1 : 0).replace(/\r\n?/g, "\n");
      skipped = piece.endsWith("\r") ? "\n" : "";
      if (text) yield text;
    }
  } catch (error) {
    throw FileError.from(error, path);
  }
}
