import type { Producer, Sender } from "../../deps/kafkajs.ts";
import type { Logger } from "../../log.ts";
import { createClient, type ThrottleListener } from "./client/connection.ts";
import { KafkaError } from "./client/diagnose.ts";
import { type KafkaSettings, transactionalId } from "./options.ts";
import type { Batch } from "./records.ts";

/** Marks the group's offsets as docl's, so that an operator's reset can be told from them. */
export const OFFSET_METADATA = "docl";

/** All that one publication writes. */
export interface Commit {
  /** Events and dead letters: for each topic-partition, its batches in order. */
  output: Batch[][];
  state: Batch[];
  /** The group's offset: the oldest record that is not yet published. */
  offset: number;
}

export interface GroupOffset {
  partition: number;
  offset: string;
  metadata: string;
}

/**
 * Writes the commits of one input partition. After any failure it must be thrown away: whether the
 * commit took effect is then unknown, and only the stored checkpoint can tell.
 */
export class Committer {
  #producer: Producer;
  #settings: KafkaSettings;
  #partition: number;
  #commitOffset: (offset: GroupOffset) => Promise<void>;

  static async create(
    settings: KafkaSettings,
    { partition, logger, onThrottle, commitOffset }: {
      partition: number;
      logger: Logger;
      onThrottle: ThrottleListener;
      /** Commits as a member of the group, which is the only way without a transaction. */
      commitOffset: (offset: GroupOffset) => Promise<void>;
    },
  ): Promise<Committer> {
    const { delivery, transactionTimeoutMs } = settings;
    const producer = (await createClient(settings, logger, onThrottle)).producer({
      allowAutoTopicCreation: false,
      createPartitioner: () => ({ message }) => message.partition!,
      transactionalId: delivery === "exactly-once"
        ? transactionalId(settings, partition)
        : undefined,
      transactionTimeout: transactionTimeoutMs,
    });
    return new Committer(producer, settings, partition, commitOffset);
  }

  private constructor(
    producer: Producer,
    settings: KafkaSettings,
    partition: number,
    commitOffset: (offset: GroupOffset) => Promise<void>,
  ) {
    this.#producer = producer;
    this.#settings = settings;
    this.#partition = partition;
    this.#commitOffset = commitOffset;
  }

  /** Once this resolves, no earlier owner can commit, and its last transaction is settled. */
  async fence(): Promise<void> {
    await this.#producer.connect();
    if (this.#settings.delivery === "at-least-once") return;
    // KafkaJS claims the id at the first transaction, not when it connects.
    await (await this.#producer.transaction()).abort();
  }

  disconnect(): Promise<void> {
    return this.#producer.disconnect();
  }

  async commit({ output, state, offset }: Commit): Promise<void> {
    const { delivery, group, from } = this.#settings;
    const reached = { partition: this.#partition, offset: `${offset}`, metadata: OFFSET_METADATA };
    if (delivery === "at-least-once") {
      // A crash between these steps repeats events, and loses none.
      await sendAll(this.#producer, output);
      await sendAll(this.#producer, [state]);
      await this.#commitOffset(reached);
      return;
    }
    const transaction = await this.#producer.transaction();
    try {
      await sendAll(transaction, [...output, state]);
      await transaction.sendOffsets({
        consumerGroupId: group,
        topics: [{ topic: from, partitions: [reached] }],
      });
    } catch (error) {
      // Left open, it would hold up the topics' readers until the next owner or its time-out.
      await transaction.abort().catch(() => {});
      throw error;
    }
    await transaction.commit();
  }
}

/** Each list goes out in order, and the lists side by side. Nothing is in flight afterwards. */
async function sendAll(sender: Sender, lists: Batch[][]): Promise<void> {
  const results = await Promise.allSettled(lists.map(async (batches) => {
    for (const batch of batches) {
      // For a partition that its metadata does not list yet, KafkaJS sends nothing and resolves.
      if ((await sender.send(batch)).length > 0) continue;
      const message = `Partition ${
        batch.messages[0].partition
      } of "${batch.topic}" is not known yet.`;
      throw new KafkaError(message, { transient: true });
    }
  }));
  for (const result of results) if (result.status === "rejected") throw result.reason;
}
