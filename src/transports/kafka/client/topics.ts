import type { Buffer } from "node:buffer";
import { setTimeout as sleep } from "node:timers/promises";
import type { Admin, PartitionMetadata } from "../../../deps/kafkajs.ts";
import { hasErrorType, KafkaError } from "./diagnose.ts";
import { loadKafkaJS } from "./load.ts";

export interface TopicSettings {
  /** Default: the cluster's `num.partitions`. Replication is always the cluster's default. */
  partitions?: number;
  /** Kafka's own topic settings, such as `{"cleanup.policy": "compact"}`. */
  config?: Record<string, string>;
}

const CREATION_TIMEOUT_MS = 30_000;
const POLL_MS = 50;

/** How many partitions a topic has, or undefined when there is no such topic. */
export async function partitionCount(admin: Admin, topic: string): Promise<number | undefined> {
  try {
    const { topics } = await admin.fetchTopicMetadata({ topics: [topic] });
    return topics[0].partitions.length;
  } catch (cause) {
    if (hasErrorType(cause, "UNKNOWN_TOPIC_OR_PARTITION")) return undefined;
    if (hasErrorType(cause, "INVALID_TOPIC_EXCEPTION")) {
      throw new KafkaError(
        `${JSON.stringify(topic)} cannot be a topic's name, which has up to 249 letters, digits, ` +
          "dots, dashes and underscores.",
        { cause },
      );
    }
    if (hasErrorType(cause, "TOPIC_AUTHORIZATION_FAILED")) {
      throw new KafkaError(`Kafka refused access to the topic "${topic}". Check its ACLs.`, {
        cause,
      });
    }
    throw cause;
  }
}

/** The partition count of a topic that has to exist already. */
export async function requireTopic(admin: Admin, topic: string): Promise<number> {
  const count = await partitionCount(admin, topic);
  if (count !== undefined) return count;
  const others = (await admin.listTopics().catch(() => [])).filter((name) => !/^__/.test(name));
  const alike = others.filter((name) => name.slice(0, 3) === topic.slice(0, 3)).sort().slice(0, 5);
  const hint = alike.length > 0 ? ` Topics with a similar name: ${alike.join(", ")}.` : "";
  throw new KafkaError(`The topic "${topic}" does not exist.${hint}`);
}

/** Creates a topic unless it exists, waits until it has leaders, and gives its partition count. */
export async function ensureTopic(
  admin: Admin,
  topic: string,
  { partitions, config = {} }: TopicSettings = {},
): Promise<number> {
  const existing = await partitionCount(admin, topic);
  if (existing !== undefined) return existing;

  const configEntries = Object.entries(config).map(([name, value]) => ({ name, value }));
  try {
    // KafkaJS's own wait fails on the "unknown topic" that a broker answers until it has caught up.
    await admin.createTopics({
      topics: [{ topic, numPartitions: partitions, configEntries }],
      waitForLeaders: false,
    });
  } catch (cause) {
    if (!hasErrorType(cause, "TOPIC_AUTHORIZATION_FAILED", "POLICY_VIOLATION")) throw cause;
    const message =
      `The topic "${topic}" does not exist, and Kafka does not let this user create it.`;
    throw new KafkaError(message, { cause });
  }

  const deadline = Date.now() + CREATION_TIMEOUT_MS;
  while (true) {
    try {
      // Every leader has to answer this.
      return (await admin.fetchTopicOffsets(topic)).length;
    } catch (cause) {
      if (Date.now() > deadline) {
        throw new KafkaError(`The new topic "${topic}" has no leaders.`, {
          cause,
          transient: true,
        });
      }
      await sleep(POLL_MS);
    }
  }
}

/** A topic's settings, the cluster's defaults included. Needs the DescribeConfigs permission. */
export async function topicConfig(admin: Admin, topic: string): Promise<Record<string, string>> {
  const { ConfigResourceTypes } = await loadKafkaJS();
  const { resources } = await admin.describeConfigs({
    resources: [{ type: ConfigResourceTypes.TOPIC, name: topic }],
    includeSynonyms: false,
  });
  return Object.fromEntries(resources[0].configEntries.map((e) => [e.configName, e.configValue]));
}

/** Gives each key the partition that Kafka's Java producer would. */
export async function keyPartitioner(
  partitions: number,
): Promise<(key: Buffer | string) => number> {
  const choose = (await loadKafkaJS()).Partitioners.DefaultPartitioner();
  const partitionMetadata = Array.from({ length: partitions }, () => ({}) as PartitionMetadata);
  return (key) => choose({ topic: "", partitionMetadata, message: { key, value: null } });
}
