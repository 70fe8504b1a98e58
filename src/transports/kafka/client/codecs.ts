import { Buffer } from "node:buffer";
import { zstdDecompressSync } from "node:zlib";
import { kafkajs } from "../../../deps/kafkajs.ts";
import { decompressLz4Frame } from "../../../deps/lz4.ts";
import { decompressSnappyBlock } from "../../../deps/snappy.ts";

/** Java's clients wrap snappy blocks in this framing; librdkafka's send one bare block. */
const XERIAL_MAGIC = Buffer.from("\x82SNAPPY\0", "latin1");
const XERIAL_HEADER_BYTES = 16;

/** Lets KafkaJS read the three codecs that it lacks. One that the program has set up is kept. */
export function registerCodecs(): void {
  const { CompressionCodecs, CompressionTypes } = kafkajs;
  const decoders = [
    [CompressionTypes.Snappy, decompressSnappy],
    [CompressionTypes.LZ4, decompressLz4Frame],
    [CompressionTypes.ZSTD, zstdDecompressSync],
  ] as const;

  for (const [type, decode] of decoders) {
    if (isImplemented(CompressionCodecs[type])) continue;
    const codec = {
      compress() {
        throw new Error(`Cannot write ${CompressionTypes[type]}: only gzip can be written`);
      },
      decompress(compressed: Buffer): Buffer {
        const { buffer, byteOffset, byteLength } = decode(compressed);
        return Buffer.from(buffer, byteOffset, byteLength);
      },
    };
    CompressionCodecs[type] = () => codec;
  }
}

export function decompressSnappy(compressed: Buffer): Uint8Array {
  if (!compressed.subarray(0, XERIAL_MAGIC.length).equals(XERIAL_MAGIC)) {
    return decompressSnappyBlock(compressed);
  }
  const blocks = [];
  for (let at = XERIAL_HEADER_BYTES; at < compressed.length;) {
    const start = at + 4;
    at = start + compressed.readUInt32BE(at);
    blocks.push(decompressSnappyBlock(compressed.subarray(start, at)));
  }
  return Buffer.concat(blocks);
}

function isImplemented(codec: () => unknown): boolean {
  try {
    codec();
    return true;
  } catch {
    return false;
  }
}
