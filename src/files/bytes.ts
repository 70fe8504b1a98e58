import { Buffer } from "node:buffer";
import { messageOf } from "../errors.ts";
import { FileError } from "./file_error.ts";
import { peek } from "./peek.ts";

const CHUNK_BYTES = 64 * 1024;

/** Files that people mistake for text, by their first bytes, with what to do instead. */
const OTHER_FORMATS: [start: string, advice: string][] = [
  ["PK\x03\x04", "a ZIP archive or an Office file; unpack it, or save it as CSV or text"],
  ["\xd0\xcf\x11\xe0", "an old Office file; save it as CSV or text"],
  ["%PDF", "a PDF file; extract its text first"],
  ["{\\rt", "an RTF file; save it as plain text"],
  ["PAR1", "a Parquet file; export it as CSV or JSON Lines"],
  ["\x28\xb5\x2f\xfd", "compressed with zstd; pipe it through `zstd -dc`"],
  ["\xfd7zX", "compressed with xz; pipe it through `xz -dc`"],
  ["BZh9", "compressed with bzip2; pipe it through `bzip2 -dc`"],
];

export interface ByteOptions {
  /** Called with the size of each piece that is read, before decompression. */
  onBytes?: (count: number) => void;
}

/** Streams a file, or standard input for `-`. Gzip is recognised by content and undone. */
export async function* readBytes(
  path: string,
  options: ByteOptions = {},
): AsyncGenerator<Uint8Array> {
  try {
    let size = 0;
    const { head, all, close } = await peek(
      readRaw(path, options),
      (chunk) => (size += chunk.length) >= 4 || chunk.includes(0x0a),
    );
    const start = Buffer.concat(head).toString("latin1", 0, 4);
    const other = OTHER_FORMATS.find(([magic]) => start === magic);
    if (other) {
      await close();
      throw new FileError(`this is ${other[1]}`, { path });
    }
    yield* start.startsWith("\x1f\x8b") ? gunzip(all, path) : all;
  } catch (error) {
    throw FileError.from(error, path);
  }
}

async function* readRaw(path: string, { onBytes }: ByteOptions): AsyncGenerator<Uint8Array> {
  using file = path === "-" ? undefined : await Deno.open(path);
  const buffer = new Uint8Array(CHUNK_BYTES);
  while (true) {
    const count = await (file ?? Deno.stdin).read(buffer);
    if (count === null) return;
    onBytes?.(count);
    yield buffer.slice(0, count);
  }
}

/** With `node:zlib`, because `DecompressionStream` refuses gzip files that were joined by `cat`. */
async function* gunzip(
  chunks: AsyncIterable<Uint8Array>,
  path: string,
): AsyncGenerator<Uint8Array> {
  const { createGunzip } = await import("node:zlib");
  const { pipeline, Readable } = await import("node:stream");
  const plain = createGunzip({ chunkSize: CHUNK_BYTES });
  // A failure on either side destroys `plain`, and so surfaces below.
  pipeline(Readable.from(chunks, { objectMode: false }), plain, () => {});
  try {
    yield* plain;
  } catch (error) {
    throw new FileError(`the gzip data is damaged or cut short (${messageOf(error)})`, { path });
  }
}
