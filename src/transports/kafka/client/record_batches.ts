// Kafka's record format. KafkaJS's own decoder hides the batches' headers, which alone say how far a
// fetch has got, and overflows its stack on a batch of very many records.
import type { Buffer } from "node:buffer";
import { WireReader } from "./wire.ts";

export interface LogRecord {
  offset: number;
  /** Milliseconds since 1970, unless the producer gave none. */
  timestamp?: number;
  /** Views into the whole fetch: copy what is kept. */
  key: Buffer | null;
  value: Buffer | null;
  headers: readonly Header[];
}

export type Header = [name: string, value: Buffer | null];

export interface LogBatch {
  firstOffset: number;
  /** The offset after it. Compaction may have removed any of its records, or all. */
  end: number;
  producerId: string;
  inTransaction: boolean;
  /** It holds the marker that ends a transaction. */
  isControl: boolean;
  records(): Promise<LogRecord[]>;
}

/** What is left to KafkaJS. */
export interface Decoders {
  decompress(codec: number, bytes: Buffer): Promise<Buffer>;
  /** Reads one entry in the format from before Kafka 0.11, which old logs still hold. */
  legacy(entry: Buffer): Promise<LogRecord[]>;
}

/** The first offset and the length, which all formats start with. */
const PREFIX_BYTES = 12;
const FORMAT_AT = 16;
const FORMAT = 2;
const ATTRIBUTES = { codec: 0x07, logAppendTime: 0x08, transactional: 0x10, control: 0x20 };
const NO_HEADERS: readonly Header[] = [];

/** The whole batches of a fetch. A broker cuts the last one short at the fetch's size limit. */
export function splitBatches(bytes: Buffer, decoders: Decoders): LogBatch[] {
  const batches: LogBatch[] = [];
  for (let start = 0; start + FORMAT_AT < bytes.length;) {
    const end = start + PREFIX_BYTES + bytes.readUInt32BE(start + 8);
    if (end > bytes.length) break;
    const entry = bytes.subarray(start, end);
    batches.push((entry[FORMAT_AT] === FORMAT ? readBatch : readLegacyEntry)(entry, decoders));
    start = end;
  }
  return batches;
}

function readBatch(entry: Buffer, { decompress }: Decoders): LogBatch {
  const header = new WireReader(entry);
  const firstOffset = header.int64();
  header.skip(13); // Length, leader's epoch, format, checksum.
  const attributes = header.int16();
  const end = firstOffset + header.int32() + 1;
  const [firstTime, latestTime] = [header.int64(), header.int64()];
  const producerId = header.id64();
  header.skip(6); // Producer's epoch, sequence number.
  const count = header.int32();

  async function records(): Promise<LogRecord[]> {
    if (count === 0) return [];
    const codec = attributes & ATTRIBUTES.codec;
    const body = new WireReader(codec ? await decompress(codec, header.rest()) : header.rest());
    return Array.from({ length: count }, () => {
      body.varint(); // Length.
      body.skip(1); // Unused attributes.
      const createdAt = firstTime + body.varint();
      const timestamp = attributes & ATTRIBUTES.logAppendTime ? latestTime : createdAt;
      return {
        offset: firstOffset + body.varint(),
        timestamp: timestamp < 0 ? undefined : timestamp,
        key: body.bytes(body.varint()),
        value: body.bytes(body.varint()),
        headers: readHeaders(body),
      };
    });
  }
  return {
    firstOffset,
    end,
    producerId,
    inTransaction: (attributes & ATTRIBUTES.transactional) !== 0,
    isControl: (attributes & ATTRIBUTES.control) !== 0,
    records,
  };
}

function readHeaders(body: WireReader): readonly Header[] {
  const length = body.varint();
  if (length === 0) return NO_HEADERS;
  return Array.from({ length }, () => [`${body.bytes(body.varint())}`, body.bytes(body.varint())]);
}

/** Its offset is that of its last record. */
function readLegacyEntry(entry: Buffer, { legacy }: Decoders): LogBatch {
  const offset = new WireReader(entry).int64();
  return {
    firstOffset: offset,
    end: offset + 1,
    producerId: "-1",
    inTransaction: false,
    isControl: false,
    records: () => legacy(entry),
  };
}
