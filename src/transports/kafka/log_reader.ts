import type { Buffer } from "node:buffer";
import type { Cluster } from "../../deps/kafkajs.ts";
import type { Logger } from "../../log.ts";
import { type ConnectionOptions, createClient } from "./client/connection.ts";
import { diagnose, KafkaError } from "./client/diagnose.ts";
import { loadKafkaJS } from "./client/load.ts";

export interface LogRecord {
  offset: number;
  /** Views into the whole fetch: copy what is kept. */
  key: Buffer | null;
  value: Buffer | null;
}

export interface Fetched {
  /** Committed data records, without markers. */
  records: LogRecord[];
  /** Where the next fetch starts. */
  next: number;
  /** The end of what can be read now: open transactions lie beyond it. */
  stableEnd: number;
}

/** One partition of a fetch response, as KafkaJS decodes it. */
interface PartitionData {
  lastStableOffset: string;
  messages: (Omit<LogRecord, "offset"> & {
    offset: string;
    isControlRecord?: boolean;
    batchContext?: { firstOffset: string; lastOffsetDelta: number };
  })[];
}

const COORDINATORS = { group: 0, transaction: 1 };
const READ_COMMITTED = 1;
const FETCH_BYTES = 512 * 1024;

/** How long a broker holds a fetch for which it has nothing. */
export const FETCH_WAIT_MS = 200;

/**
 * Reads one partition number of any topic, a fetch at a time.
 *
 * KafkaJS's consumer pushes batches, resets an offset that retention has passed without a word, and
 * does not say when it has caught up. Fetching directly gives back-pressure, that error, and that
 * answer. A broker serves a connection's requests in turn, so each partition has its own reader.
 */
export class LogReader {
  #cluster: Cluster;
  #partition: number;

  static async create(
    connection: ConnectionOptions,
    { partition, logger }: { partition: number; logger: Logger },
  ): Promise<LogReader> {
    const { PartitionAssigners } = await loadKafkaJS();
    let cluster!: Cluster;
    // An assigner is how KafkaJS hands out its cluster. The consumer itself never runs.
    (await createClient(connection, logger)).consumer({
      groupId: "unused",
      allowAutoTopicCreation: false,
      // So that `range` reaches past open transactions. Fetches name their own isolation.
      readUncommitted: true,
      partitionAssigners: [(context) => {
        cluster = context.cluster;
        return PartitionAssigners.roundRobin(context);
      }],
    });
    return new LogReader(cluster, partition);
  }

  private constructor(cluster: Cluster, partition: number) {
    this.#cluster = cluster;
    this.#partition = partition;
  }

  async connect(topics: string[]): Promise<void> {
    await this.#cluster.connect();
    await this.#cluster.addMultipleTargetTopics(topics);
  }

  disconnect(): Promise<void> {
    return this.#cluster.disconnect();
  }

  /** The first offset that the log still has, and the one after its last. */
  async range(topic: string): Promise<{ start: number; end: number }> {
    this.#leaderOf(topic);
    const partitions = [{ partition: this.#partition }];
    const [start, end] = await Promise.all([true, false].map(async (fromBeginning) => {
      const [found] = await this.#cluster.fetchTopicsOffset([{ topic, partitions, fromBeginning }]);
      return Number(found.partitions[0].offset);
    }));
    return { start, end };
  }

  /** Rejects if this user may not use the name. KafkaJS would only find no coordinator for it. */
  async requireAccess(topic: string, kind: keyof typeof COORDINATORS, name: string): Promise<void> {
    const broker = await this.#cluster.findBroker({ nodeId: String(this.#leaderOf(topic)) });
    // KafkaJS's types leave this request out.
    const asking = broker as unknown as { findGroupCoordinator(request: object): Promise<unknown> };
    try {
      await asking.findGroupCoordinator({ groupId: name, coordinatorType: COORDINATORS[kind] });
    } catch (error) {
      if (!diagnose(error).transient) throw error;
    }
  }

  async committed(
    groupId: string,
    topic: string,
  ): Promise<{ offset: number; metadata: string | null } | undefined> {
    const coordinator = await this.#cluster.findGroupCoordinator({ groupId });
    const topics = [{ topic, partitions: [{ partition: this.#partition }] }];
    // KafkaJS's types ask for an offset here, and leave out the answer's metadata.
    const { responses } = await coordinator.offsetFetch({ groupId, topics } as never);
    const { offset, metadata } = responses[0].partitions[0] as {
      offset: string;
      metadata?: string;
    };
    return Number(offset) < 0 ? undefined : { offset: Number(offset), metadata: metadata ?? null };
  }

  async fetch(topic: string, offset: number, isCompacted: boolean): Promise<Fetched> {
    const broker = await this.#cluster.findBroker({ nodeId: String(this.#leaderOf(topic)) });
    const wanted = { partition: this.#partition, fetchOffset: `${offset}`, maxBytes: FETCH_BYTES };
    const { responses } = await broker.fetch({
      isolationLevel: READ_COMMITTED,
      maxWaitTime: FETCH_WAIT_MS,
      minBytes: 1,
      maxBytes: FETCH_BYTES,
      topics: [{ topic, partitions: [wanted] }],
    });
    const data: PartitionData | undefined = responses[0]?.partitions[0];
    // A broker that enforces a quota answers with nothing, which must not pass for the log's end.
    if (!data) return { records: [], next: offset, stableEnd: Infinity };

    const stableEnd = Number(data.lastStableOffset);
    const records: LogRecord[] = [];
    for (const { offset: text, key, value, isControlRecord } of data.messages) {
      const at = Number(text);
      if (at >= offset && !isControlRecord) records.push({ offset: at, key, value });
    }
    let next = Math.max(offset, endOf(data.messages.at(-1)));
    // Compaction can leave a batch with no record in it, and KafkaJS does not say where that ends.
    if (isCompacted && next === offset && offset < stableEnd) next++;
    return { records, next, stableEnd };
  }

  #leaderOf(topic: string): number {
    const leader = this.#cluster.findTopicPartitionMetadata(topic)
      .find(({ partitionId }) => partitionId === this.#partition)?.leader;
    if (leader !== undefined && leader >= 0) return leader;
    throw new KafkaError(`Partition ${this.#partition} of "${topic}" has no leader.`, {
      transient: true,
    });
  }
}

/** The offset after a record's batch, whose last records compaction may have removed. */
function endOf(record?: PartitionData["messages"][number]): number {
  if (!record) return 0;
  const { offset, batchContext: batch } = record;
  return 1 + (batch ? Number(batch.firstOffset) + batch.lastOffsetDelta : Number(offset));
}
