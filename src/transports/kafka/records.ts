import { Buffer, isAscii } from "node:buffer";
import type { Bytes, Encoder } from "../../events/codec.ts";
import { fitDeadLetter, fitEvent } from "../../events/fit.ts";
import type { Publication, RecordHeaders, SourceRecord } from "../../stream/transport.ts";
import type { Layout, OutputTopic } from "./layout.ts";
import type { LogRecord } from "./log_reader.ts";
import { framed, headerProblem } from "./schema_headers.ts";

interface OutputRecord {
  key: string;
  value: Buffer | string | null;
  headers?: Record<string, (Buffer | string)[]>;
}

/** What one `send` carries. KafkaJS can lose or repeat records when a send spans partitions. */
export interface Batch {
  topic: string;
  messages: (OutputRecord & { partition: number })[];
}

/** Upper bounds on what Kafka's format adds to keys, values and headers. */
const BATCH_OVERHEAD = 96;
const RECORD_OVERHEAD = 32;
const HEADER_OVERHEAD = 10;

const SPACE = 32;

/** Headers that would take more of a record than this are not passed on: the event has to fit. */
const MAX_HEADER_SHARE = 1 / 2;

/** All is copied, or one waiting message would keep its whole fetch in memory. */
export function sourceRecord(
  logRecord: LogRecord,
  { topic, partition, passHeaders }: { topic: string; partition: number; passHeaders: string[] },
): SourceRecord {
  const { offset, timestamp, headers } = logRecord;
  const key = framed(logRecord, "key"), value = framed(logRecord, "value");
  const record: SourceRecord = {
    offset,
    position: { topic, partition, offset },
    timestamp,
    key: key ? copyOf(key) : undefined,
    value: value && copyOf(value),
    problem: headerProblem(logRecord),
  };
  for (const [name, bytes] of headers) {
    if (!passHeaders.includes(name)) continue;
    const passed: RecordHeaders = record.headers ??= Object.create(null);
    const copy = new Uint8Array(bytes ?? []);
    passed[name] = name in passed ? [passed[name], copy].flat() : copy;
  }
  return record;
}

/** A string costs the garbage collector far less than bytes do. A registry's frame starts with a control. */
function copyOf(bytes: Buffer): Bytes {
  return bytes[0] >= SPACE && isAscii(bytes) ? bytes.toString("latin1") : new Uint8Array(bytes);
}

/** Events and dead letters as batches within their topics' limits: a list for each partition. */
export function outputBatches(
  { outputs, deadLetters }: Publication,
  { layout, encode, onHeadersDropped }: {
    layout: Layout;
    encode: Encoder;
    onHeadersDropped(docId: string): void;
  },
): Batch[][] {
  const roomIn = ({ maxBytes }: OutputTopic, key: string, headers?: OutputRecord["headers"]) =>
    maxBytes - BATCH_OVERHEAD - sizeOf({ key, value: null, headers });
  const eventRecords = outputs.flatMap(({ docId: key, bytes, headers: passed }) => {
    let headers = outputHeaders(passed);
    if (
      headers &&
      roomIn(layout.events, key, headers) < (1 - MAX_HEADER_SHARE) * layout.events.maxBytes
    ) {
      headers = undefined;
      onHeadersDropped(key);
    }
    return fitEvent(bytes, roomIn(layout.events, key, headers), encode)
      .map((value) => ({ key, value: asBuffer(value), headers }));
  });
  const letterRecords = deadLetters.map((letter) => {
    const { topic, partition, offset } = letter.position;
    const key = `${topic}/${partition}/${offset}`;
    return { key, value: fitDeadLetter(letter, roomIn(layout.deadLetters, key)) };
  });
  return [...byKey(eventRecords, layout.events), ...byKey(letterRecords, layout.deadLetters)];
}

function byKey(records: OutputRecord[], topic: OutputTopic): Batch[][] {
  const partitions = Map.groupBy(records, ({ key }) => topic.partitionOf(key));
  return Array.from(partitions, ([partition, records]) => batchesOf(records, topic, partition));
}

export function batchesOf(records: OutputRecord[], topic: OutputTopic, partition: number): Batch[] {
  const batches: Batch[] = [];
  let bytes = Infinity;
  for (const record of records) {
    const size = sizeOf(record);
    if (bytes + size > topic.maxBytes) {
      batches.push({ topic: topic.name, messages: [] });
      bytes = BATCH_OVERHEAD;
    }
    batches.at(-1)!.messages.push({ partition, ...record });
    bytes += size;
  }
  return batches;
}

function outputHeaders(headers?: RecordHeaders): OutputRecord["headers"] {
  return headers && Object.fromEntries(
    Object.entries(headers).map(([name, values]) => [name, [values].flat().map(asBuffer)]),
  );
}

function sizeOf({ key, value, headers = {} }: OutputRecord): number {
  let size = RECORD_OVERHEAD + Buffer.byteLength(key) + Buffer.byteLength(value ?? "");
  for (const [name, values] of Object.entries(headers)) {
    for (const one of values) {
      size += HEADER_OVERHEAD + Buffer.byteLength(name) + Buffer.byteLength(one);
    }
  }
  return size;
}

/** KafkaJS would write any other kind of bytes as text. */
function asBuffer(value: Uint8Array | string): Buffer | string {
  if (typeof value === "string") return value;
  return Buffer.from(value.buffer, value.byteOffset, value.byteLength);
}
