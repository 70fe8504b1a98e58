import { Buffer } from "node:buffer";
import { setTimeout as sleep } from "node:timers/promises";
import type { Producer } from "../../../deps/kafkajs.ts";
import type { Logger } from "../../../log.ts";
import { connectAdmin, type ConnectionOptions, createClient } from "./connection.ts";
import { diagnose, explain, hasErrorType, KafkaError } from "./diagnose.ts";
import { ensureTopic, keyPartitioner } from "./topics.ts";

export interface KeyedRecord {
  key: Buffer | string;
  /** `null` is a tombstone. */
  value: Uint8Array | string | null;
}

export interface WriterOptions {
  topic: string;
  /** For the topic, if it has to be created. */
  partitions?: number;
  /** Roughly how long to keep trying while the brokers are away. Default 30,000. */
  patienceMs?: number;
  logger?: Logger;
}

/** Well below a broker's default limit of 1 MiB. */
const BATCH_BYTES = 256 * 1024;
const MAX_BACKOFF_MS = 500;

/**
 * Writes keyed records to one topic, each once and each key's in order. Every request is for one
 * partition: a KafkaJS `send` that spans brokers can lose records when a leader moves.
 */
export class KeyedWriter implements AsyncDisposable {
  private constructor(
    private readonly connection: ConnectionOptions,
    private readonly producer: Producer,
    private readonly partitionOf: (key: KeyedRecord["key"]) => number,
    private readonly patienceMs: number,
    readonly topic: string,
    readonly partitions: number,
  ) {}

  static async open(connection: ConnectionOptions, options: WriterOptions): Promise<KeyedWriter> {
    const { topic, patienceMs = 30_000, logger } = options;
    try {
      await using admin = await connectAdmin(connection, logger);
      const partitions = await ensureTopic(admin, topic, { partitions: options.partitions });
      const producer = (await createClient(connection, logger)).producer({
        idempotent: true,
        allowAutoTopicCreation: false,
        retry: { maxRetryTime: MAX_BACKOFF_MS, retries: patienceMs / MAX_BACKOFF_MS },
      });
      await producer.connect();
      const partitionOf = await keyPartitioner(partitions);
      return new KeyedWriter(connection, producer, partitionOf, patienceMs, topic, partitions);
    } catch (error) {
      throw explain(error, connection);
    }
  }

  /** Resolves to the records that are too large for the topic. Await it before the next call. */
  async write<T extends KeyedRecord>(records: T[]): Promise<T[]> {
    const byPartition = Map.groupBy(records, ({ key }) => this.partitionOf(key));
    const refused = new Set<T>();
    const results = await Promise.allSettled([...byPartition].map(async ([partition, its]) => {
      for (const batch of inBatches(its)) await this.#send(batch, partition, refused);
    }));
    const failure = results.find((result) => result.status === "rejected");
    if (failure) throw explain(failure.reason, this.connection);
    return records.filter((record) => refused.has(record));
  }

  async #send<T extends KeyedRecord>(batch: T[], partition: number, refused: Set<T>) {
    const messages = batch.map(({ key, value }) => ({
      key,
      value: value === null ? null : Buffer.from(value),
      partition,
    }));
    try {
      const answers = await this.#patiently(() =>
        this.producer.send({ topic: this.topic, messages })
      );
      // KafkaJS sends nothing to a partition that its metadata lacks, and reports success.
      if (answers.length === 0) {
        throw new KafkaError(`Kafka does not list partition ${partition} of "${this.topic}".`);
      }
    } catch (error) {
      if (!hasErrorType(error, "MESSAGE_TOO_LARGE", "RECORD_LIST_TOO_LARGE")) throw error;
      if (batch.length === 1) return void refused.add(batch[0]);
      await this.#send(batch.slice(0, batch.length >> 1), partition, refused);
      await this.#send(batch.slice(batch.length >> 1), partition, refused);
    }
  }

  /**
   * KafkaJS gives up early when no broker at all answers. The batch keeps its sequence number, so
   * sending it again cannot repeat it.
   */
  async #patiently<T>(send: () => Promise<T>): Promise<T> {
    for (const deadline = performance.now() + this.patienceMs;;) {
      try {
        return await send();
      } catch (error) {
        if (!diagnose(error).transient || performance.now() > deadline) throw error;
        await sleep(MAX_BACKOFF_MS);
      }
    }
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.producer.disconnect();
  }
}

function* inBatches<T extends KeyedRecord>(records: T[]): Generator<T[]> {
  let batch: T[] = [];
  let bytes = 0;
  for (const record of records) {
    const size = record.key.length + (record.value?.length ?? 0);
    if (batch.length > 0 && bytes + size > BATCH_BYTES) {
      yield batch;
      [batch, bytes] = [[], 0];
    }
    batch.push(record);
    bytes += size;
  }
  yield batch;
}
