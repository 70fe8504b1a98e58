import type { Admin } from "../../deps/kafkajs.ts";
import type { Logger } from "../../log.ts";
import { connectAdmin } from "./client/connection.ts";
import { diagnose, hasErrorType, KafkaError, unsupportedRequest } from "./client/diagnose.ts";
import {
  ensureTopic,
  keyPartitioner,
  partitionCount,
  requireTopic,
  topicConfig,
  type TopicSettings,
} from "./client/topics.ts";
import { LogReader } from "./log_reader.ts";
import { type KafkaSettings, topicsOf, transactionalId } from "./options.ts";

/** What a writer has to know of a topic. */
export interface OutputTopic {
  name: string;
  /** The largest batch that it takes. */
  maxBytes: number;
  partitionOf(key: string): number;
}

/** The pipeline's topics, as they are now. */
export interface Layout {
  input: { partitions: number };
  events: OutputTopic;
  deadLetters: OutputTopic;
  state: OutputTopic;
}

/** Kafka's default, assumed when a topic's settings cannot be read. */
const DEFAULT_MAX_BYTES = 1_048_588;

const COMPACTED = { "cleanup.policy": "compact" };

const STATE_CONFIG = {
  ...COMPACTED,
  "max.message.bytes": String(2 * 2 ** 20),
  // Only closed segments are compacted, and a new owner reads all that is not.
  "segment.ms": "600000",
  "min.cleanable.dirty.ratio": "0.1",
};

/** Rejects within seconds for a wrong address, password or input topic, or a missing permission. */
export async function checkInput(settings: KafkaSettings, logger: Logger): Promise<void> {
  await using admin = await connectAdmin(settings, logger);
  const { from, group, delivery } = settings;
  await requireTopic(admin, from);
  const reader = await LogReader.create(settings, { partition: 0, logger });
  try {
    await reader.connect([from]);
    await reader.requireAccess(from, "group", group);
    if (delivery === "exactly-once") {
      await reader.requireAccess(from, "transaction", transactionalId(settings, 0));
    }
  } catch (error) {
    // One broker that is down says nothing against the settings.
    if (!diagnose(error).transient) throw error;
  } finally {
    await reader.disconnect();
  }
}

/** Checks the input topic, and creates the others where they are missing. */
export async function prepareTopics(settings: KafkaSettings, logger: Logger): Promise<Layout> {
  await using admin = await connectAdmin(settings, logger);
  const partitions = await requireTopic(admin, settings.from);

  async function prepare(name: string, wanted: TopicSettings, maxBytes?: number) {
    let count = await partitionCount(admin, name);
    if (count === undefined) {
      count = await ensureTopic(admin, name, wanted);
      logger.info("created a topic", { topic: name, partitions: count });
    }
    const config = await readableConfig(admin, name);
    maxBytes ??= Number(config["max.message.bytes"] ?? DEFAULT_MAX_BYTES);
    return { name, count, config, maxBytes, partitionOf: await keyPartitioner(count) };
  }

  const events = await prepare(settings.to, { partitions }, settings.maxEventBytes);
  const deadLetters = await prepare(settings.deadLetter, { partitions: 1 }, settings.maxEventBytes);
  const state = await prepare(settings.stateTopic, { partitions, config: STATE_CONFIG })
    .catch((error) => {
      // Managed clusters, such as MSK Serverless, keep some settings to themselves.
      if (!hasErrorType(error, "INVALID_CONFIG", "POLICY_VIOLATION")) throw error;
      return prepare(settings.stateTopic, { partitions, config: COMPACTED });
    });
  const policy = state.config["cleanup.policy"] ?? "compact";
  if (policy !== "compact") {
    throw new KafkaError(
      `The state topic "${state.name}" has cleanup.policy=${policy}, so retention would delete ` +
        "its checkpoints. Set it to compact.",
    );
  }
  if (state.count < partitions) await grow(admin, state.name, partitions);

  return { input: { partitions }, events, deadLetters, state };
}

/** Those of the pipeline's topics that do not exist. */
export async function missingTopics(settings: KafkaSettings, logger: Logger): Promise<string[]> {
  await using admin = await connectAdmin(settings, logger);
  const missing: string[] = [];
  for (const topic of topicsOf(settings)) {
    if (await partitionCount(admin, topic) === undefined) missing.push(topic);
  }
  return missing;
}

async function readableConfig(
  admin: Admin,
  topic: string,
): Promise<Partial<Record<string, string>>> {
  try {
    return await topicConfig(admin, topic);
  } catch (error) {
    if (hasErrorType(error, "TOPIC_AUTHORIZATION_FAILED") || unsupportedRequest(error)) return {};
    throw error;
  }
}

async function grow(admin: Admin, topic: string, count: number): Promise<void> {
  try {
    await admin.createPartitions({ topicPartitions: [{ topic, count }] });
  } catch (cause) {
    // Another process of the group was quicker.
    if (hasErrorType(cause, "INVALID_PARTITIONS")) return;
    if (!hasErrorType(cause, "TOPIC_AUTHORIZATION_FAILED", "POLICY_VIOLATION")) throw cause;
    throw new KafkaError(
      `The state topic "${topic}" needs ${count} partitions, as many as the input, and Kafka ` +
        "does not let this user add them.",
      { cause },
    );
  }
}
