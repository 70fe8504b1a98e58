import { Buffer } from "node:buffer";
import { zstdDecompressSync } from "node:zlib";
import { kafkajs } from "../../../deps/kafkajs.ts";
import { decompressLz4Frame } from "../../../deps/lz4.ts";
import { decompressSnappyBlock } from "../../../deps/snappy.ts";

/** Java's clients wrap snappy blocks in this framing; librdkafka's send one bare block. */
const XERIAL_MAGIC = Buffer.from("\x82SNAPPY\0", "latin1");
const XERIAL_HEADER_BYTES = 16;

const LZ4 = {
  flagsAt: 4,
  hasBlockChecksums: 0x10,
  hasContentSize: 0x08,
  headerBytes: 7,
  checksumBytes: 4,
};

/** Lets KafkaJS read the three codecs that it lacks. One that the program has set up is kept. */
export function registerCodecs(): void {
  const { CompressionCodecs, CompressionTypes } = kafkajs;
  const decoders = [
    [CompressionTypes.Snappy, decompressSnappy],
    [CompressionTypes.LZ4, decompressLz4],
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

/** lz4js expects a block's checksum before the block, not after it, so checksums are cut out. */
export function decompressLz4(frame: Buffer): Uint8Array {
  const flags = frame[LZ4.flagsAt];
  if (!(flags & LZ4.hasBlockChecksums)) return decompressLz4Frame(frame);
  let at = LZ4.headerBytes + (flags & LZ4.hasContentSize ? 8 : 0);
  const parts = [frame.subarray(0, at)];
  // A block's length has a flag in its top bit, and 0 ends the frame.
  for (let length; (length = frame.readUInt32LE(at)) !== 0; at += LZ4.checksumBytes) {
    parts.push(frame.subarray(at, at += 4 + (length & 0x7fffffff)));
  }
  const bare = Buffer.concat([...parts, frame.subarray(at)]);
  bare[LZ4.flagsAt] &= ~LZ4.hasBlockChecksums;
  return decompressLz4Frame(bare);
}

function isImplemented(codec: () => unknown): boolean {
  try {
    codec();
    return true;
  } catch {
    return false;
  }
}
