// Two requests whose answers docl reads itself, over KafkaJS's connections.
import { Buffer } from "node:buffer";
import {
  type Broker,
  decodeMessageSet,
  InternalDecoder,
  InternalEncoder,
  internalErrors,
  internalRequests,
  kafkajs,
} from "../../../deps/kafkajs.ts";
import { abortedRecords, type AbortedTransaction } from "./aborted.ts";
import { type Decoders, type LogBatch, type LogRecord, splitBatches } from "./record_batches.ts";
import { WireReader } from "./wire.ts";

export interface FetchRequest {
  topic: string;
  partition: number;
  offset: number;
  maxBytes: number;
  maxWaitMs: number;
}

export interface Fetched {
  /** Committed data records, without markers. */
  records: LogRecord[];
  /** Where the next fetch starts. It moves only past batches that the broker sent. */
  next: number;
  /** The end of what can be read now. `Infinity` if the broker did not say, as under a quota. */
  stableEnd: number;
  /** The end of the log. If it lies beyond `stableEnd`, a transaction is open there. */
  end: number;
  /** How long a quota holds up the next fetch. */
  throttleMs: number;
}

interface Request {
  apiKey: number;
  apiVersion: number;
  apiName: string;
  encode(): unknown;
}

/** What KafkaJS's types leave out of a broker. */
interface Internals {
  versions: Record<number, { minVersion: number; maxVersion: number } | undefined>;
  lookupRequest(key: number, definition: unknown): (fields: object) => { request: Request };
  connectionPool: { send(exchange: object): Promise<unknown> };
}

const API_KEYS = { fetch: 1, metadata: 3 };
const READ_COMMITTED = 1;
const FIRST_METADATA_WITH_IDS = 10;
const TOPIC_ID_BYTES = 16;

export const DECODERS: Decoders = {
  decompress(codec, bytes) {
    const codecs = kafkajs.CompressionCodecs as Record<number, () => Decompressor>;
    return Promise.resolve(codecs[codec]().decompress(bytes));
  },
  async legacy(entry) {
    const messages: (Omit<LogRecord, "offset" | "timestamp"> & Record<string, unknown>)[] =
      await decodeMessageSet(new InternalDecoder(entry), entry.length);
    return messages.map(({ offset, timestamp, key, value }) => ({
      offset: Number(offset),
      timestamp: Number(timestamp) >= 0 ? Number(timestamp) : undefined,
      key,
      value,
      headers: [],
    }));
  },
};

interface Decompressor {
  decompress(bytes: Buffer): Buffer | Promise<Buffer>;
}

/** Fetches from one partition at `read_committed`. */
export async function fetchCommitted(broker: Broker, wanted: FetchRequest): Promise<Fetched> {
  const { topic, partition, offset, maxBytes, maxWaitMs } = wanted;
  const internals = broker as unknown as Internals;
  const { request } = internals.lookupRequest(API_KEYS.fetch, internalRequests.requests.Fetch)({
    isolationLevel: READ_COMMITTED,
    maxWaitTime: maxWaitMs,
    minBytes: 1,
    maxBytes,
    topics: [{ topic, partitions: [{ partition, fetchOffset: `${offset}`, maxBytes }] }],
    rackId: "",
  });
  const { apiVersion } = request;
  const { clientSideThrottleTime: throttleMs, data } = await exchange(broker, request, (answer) => {
    const clientSideThrottleTime = answer.int32();
    if (apiVersion >= 7) {
      throwIfError(answer.int16());
      answer.skip(4); // The session's id.
    }
    const [data] = answer.array(answer.int32(), () => {
      answer.bytes(answer.int16()); // The topic's name.
      return answer.array(answer.int32(), () => readPartition(answer, apiVersion));
    }).flat();
    return { clientSideThrottleTime, data: data as typeof data | undefined };
  });
  // A broker that enforces a quota answers with nothing, which must not pass for the log's end.
  if (!data) return { records: [], next: offset, stableEnd: Infinity, end: Infinity, throttleMs };

  const { batches, aborted, stableEnd, end } = data;
  const records = (await committedRecords(batches, aborted)).filter((one) => one.offset >= offset);
  return { records, next: Math.max(offset, batches.at(-1)?.end ?? 0), stableEnd, end, throttleMs };
}

function readPartition(answer: WireReader, version: number) {
  answer.skip(4); // The partition's number.
  throwIfError(answer.int16());
  const [end, stableEnd] = [answer.int64(), answer.int64()];
  if (version >= 5) answer.skip(8); // The log's start.
  const aborted = answer.array(answer.int32(), () => ({
    producerId: answer.id64(),
    firstOffset: answer.id64(),
  }));
  if (version >= 11) answer.skip(4); // The replica to read from.
  const batches = splitBatches(answer.bytes(answer.int32()) ?? Buffer.of(), DECODERS);
  return { end, stableEnd, aborted, batches };
}

async function committedRecords(
  batches: LogBatch[],
  transactions: AbortedTransaction[],
): Promise<LogRecord[]> {
  // A transaction takes in whole batches, so each stands in the filter as its first record would.
  const entries = await Promise.all(batches.map(async (batch) => ({
    offset: `${batch.firstOffset}`,
    key: batch.isControl ? (await batch.records())[0]?.key ?? null : null,
    isControlRecord: batch.isControl,
    batchContext: batch,
  })));
  const aborted = new Set(abortedRecords(entries, transactions));
  const kept = entries.filter((entry) => !entry.isControlRecord && !aborted.has(entry));
  return (await Promise.all(kept.map(({ batchContext }) => batchContext.records()))).flat();
}

/**
 * Topics' ids by name. A topic that is deleted and created again has a new one. Missing topics are
 * left out, and so are all on brokers that give no ids, as before Kafka 2.8.
 */
export function fetchTopicIds(broker: Broker, topics: string[]): Promise<Map<string, string>> {
  const offered = (broker as unknown as Internals).versions[API_KEYS.metadata];
  const apiVersion = FIRST_METADATA_WITH_IDS;
  if (!offered || offered.maxVersion < apiVersion) return Promise.resolve(new Map());

  // In this version a length is stored plus one, and each structure ends in a list of tagged fields.
  const length = (count: number) =>
    count < 127 ? Buffer.of(count + 1) : Buffer.of(128 | (count + 1) & 127, (count + 1) >> 7);
  const noTags = Buffer.of(0);
  const buffer = Buffer.concat([
    noTags,
    length(topics.length),
    ...topics.flatMap((name) => [
      Buffer.alloc(TOPIC_ID_BYTES),
      length(name.length),
      Buffer.from(name),
      noTags,
    ]),
    Buffer.alloc(3), // Create no topic, and list no permissions.
    noTags,
  ]);
  const encode = () => new InternalEncoder().writeBuffer(buffer);
  const request = { apiKey: API_KEYS.metadata, apiVersion, apiName: "Metadata", encode };
  return exchange(broker, request, readTopicIds);
}

function readTopicIds(answer: WireReader): Map<string, string> {
  const text = () => `${answer.bytes(answer.unsignedVarint() - 1)}`;
  const list = <T>(read: () => T) => answer.array(answer.unsignedVarint() - 1, read);
  const skipTags = () =>
    answer.array(answer.unsignedVarint(), () => {
      answer.unsignedVarint();
      answer.skip(answer.unsignedVarint());
    });
  skipTags();
  answer.skip(4); // Throttling.
  list(() => [answer.int32(), text(), answer.int32(), text(), skipTags()]); // Brokers.
  text(); // The cluster's id.
  answer.skip(4); // The controller.

  const ids = new Map<string, string>();
  list(() => {
    const [error, name, id] = [answer.int16(), text(), answer.bytes(TOPIC_ID_BYTES)!];
    if (error === 0 && id.some(Boolean)) ids.set(name, id.toString("base64url"));
    answer.skip(1); // Whether it is internal.
    list(() => {
      answer.skip(14); // A partition's error, number, leader and epoch; then three lists of brokers.
      answer.array(3, () => list(() => answer.int32()));
      skipTags();
    });
    answer.skip(4); // Permissions.
    skipTags();
  });
  return ids;
}

/** KafkaJS holds the connection's next request for the `clientSideThrottleTime` that `read` gives. */
export function exchange<T>(
  broker: Broker,
  request: Request,
  read: (answer: WireReader) => T,
): Promise<T> {
  const response = {
    decode: (bytes: Buffer) => read(new WireReader(bytes)),
    parse: (decoded: T) => decoded,
  };
  return (broker as unknown as Internals).connectionPool.send({ request, response }) as Promise<T>;
}

export function throwIfError(code: number): void {
  if (code !== 0) throw internalErrors.createErrorFromCode(code);
}
