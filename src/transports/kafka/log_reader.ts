import type { Broker, Cluster } from "../../deps/kafkajs.ts";
import type { Logger } from "../../log.ts";
import type { TopicIds } from "./checkpoint.ts";
import { type ConnectionOptions, createCluster } from "./client/connection.ts";
import { aboutTopic, diagnose, KafkaError } from "./client/diagnose.ts";
import type { LogRecord } from "./client/record_batches.ts";
import type { Fetched } from "./client/requests.ts";
import { brokers, openTransaction, quota, type Stall } from "./stall.ts";

export type { Fetched, LogRecord };

/** Loaded with KafkaJS, at the first use. */
type Requests = typeof import("./client/requests.ts");

const COORDINATORS = { group: 0, transaction: 1 };

/** A short record takes ten times its size in the heap, so fetches are sized by their records. */
const FETCH_RECORDS = 1000;
const FETCH_BYTES = { least: 64 * 1024, most: 512 * 1024 };

const EMPTY_FETCHES = "Its leader has later offsets, but answers with nothing.";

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
  #connection: ConnectionOptions;
  #cluster: Cluster;
  #partition: number;
  #requests: Requests;
  #fetchBytes = FETCH_BYTES.least;

  static async create(
    connection: ConnectionOptions,
    { partition, logger }: { partition: number; logger: Logger },
  ): Promise<LogReader> {
    const cluster = await createCluster(connection, logger);
    return new LogReader(connection, cluster, partition, await import("./client/requests.ts"));
  }

  private constructor(
    connection: ConnectionOptions,
    cluster: Cluster,
    partition: number,
    requests: Requests,
  ) {
    this.#connection = connection;
    this.#requests = requests;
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
    const broker = await this.#leader(topic);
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

  /** With `stall`, a run of fetches that get nowhere is reported, unless they are at the log's end. */
  async fetch(topic: string, offset: number, stall?: Stall): Promise<Fetched> {
    const place = { topic, partition: this.#partition, offset };
    if (!stall?.isSet) stall?.set(brokers(place));
    const request = { ...place, maxBytes: this.#fetchBytes, maxWaitMs: FETCH_WAIT_MS };
    const fetched = await this.#requests.fetchCommitted(await this.#leader(topic), request)
      .catch((error) => {
        throw aboutTopic(error, topic);
      });
    const { records, next, stableEnd, end, throttleMs } = fetched;
    if (records.length > 0) {
      const bytes = records.reduce((sum, { value }) => sum + (value?.length ?? 0), 0);
      const fitting = Math.round(FETCH_RECORDS * bytes / records.length);
      this.#fetchBytes = Math.min(FETCH_BYTES.most, Math.max(FETCH_BYTES.least, fitting));
    }
    if (next > offset || next >= end) stall?.clear();
    else if (throttleMs > 0) stall?.set(quota(place));
    else if (next < stableEnd) stall?.set({ ...brokers(place), advice: EMPTY_FETCHES });
    else stall?.set(openTransaction({ ...place, offset: stableEnd }, this.#connection));
    return fetched;
  }

  /** The ids of those topics that have one, as the leader of the first knows them. */
  async topicIds(topics: string[]): Promise<TopicIds> {
    const broker = await this.#leader(topics[0]);
    return Object.fromEntries(await this.#requests.fetchTopicIds(broker, topics));
  }

  #leader(topic: string): Promise<Broker> {
    return this.#cluster.findBroker({ nodeId: String(this.#leaderOf(topic)) });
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
