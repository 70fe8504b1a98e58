import { z } from "../../deps/zod.ts";
import { checkSettings } from "../../stream/settings.ts";
import { type ConnectionOptions, connectionSchema } from "./client/options.ts";

/** Options of {@linkcode kafka}. */
export interface KafkaOptions extends ConnectionOptions {
  /** The topic of messages. It has to exist. */
  from: string;
  /** The topic of events. Like the next two, it is created if it is missing. */
  to: string;
  /** The topic of dead letters. `<to>-dead-letters` by default. */
  deadLetter?: string;
  /** The compacted topic of checkpoints. `<group>-state` by default. */
  stateTopic?: string;
  /** The consumer group, which processes share work by. `docl-<from>-<to>` by default. */
  group?: string;
  /** `exactly-once` (the default) needs transactions. `at-least-once` may repeat after a crash. */
  delivery?: "exactly-once" | "at-least-once";
  /** Where a new group starts: the `beginning` (default) or `end`. Added partitions are read whole. */
  start?: "beginning" | "end";
  /** Treats the topic as finite: reads to its end, publishes what is open, and returns. */
  drain?: boolean;
  /** How long a silent process keeps its partitions. 30,000 by default. */
  sessionTimeoutMs?: number;
  /** How long the brokers let a transaction stay open. 30,000 by default. */
  transactionTimeoutMs?: number;
  /** The least time between two commits of one partition. 100 by default. */
  commitIntervalMs?: number;
  /** The largest batch to send. By default, the topic's `max.message.bytes`. */
  maxEventBytes?: number;
  /** Goes on from the group's offsets when stored state cannot be used. Events may repeat. */
  discardCheckpoint?: boolean;
  /** Goes on when the input topic has lost records that were not yet published. */
  skipDeleted?: boolean;
}

export const DELIVERIES = ["exactly-once", "at-least-once"] as const;
export const STARTS = ["beginning", "end"] as const;

const topic = z.string("expected a topic's name")
  .regex(/^[\w.-]{1,249}$/, "expected up to 249 letters, digits, dots, dashes and underscores");

const kafkaSchema = z.strictObject({
  ...connectionSchema.shape,
  from: topic,
  to: topic,
  deadLetter: topic.optional(),
  stateTopic: topic.optional(),
  group: z.string().min(1).optional(),
  delivery: z.enum(DELIVERIES).default("exactly-once"),
  start: z.enum(STARTS).default("beginning"),
  drain: z.boolean().default(false),
  sessionTimeoutMs: z.int().min(100).default(30_000),
  transactionTimeoutMs: z.int().min(100).default(30_000),
  commitIntervalMs: z.int().min(0).default(100),
  maxEventBytes: z.int().min(1024).optional(),
  discardCheckpoint: z.boolean().default(false),
  skipDeleted: z.boolean().default(false),
}).transform((given) => {
  const group = given.group ?? `docl-${given.from}-${given.to}`;
  return {
    ...given,
    group,
    deadLetter: given.deadLetter ?? `${given.to}-dead-letters`,
    stateTopic: given.stateTopic ?? `${group.replace(/[^\w.-]/g, "_")}-state`,
  };
}).refine(
  ({ from, to, deadLetter, stateTopic }) => new Set([from, to, deadLetter, stateTopic]).size === 4,
  "the topics of messages, events, dead letters and state must each differ from the others",
);

export type KafkaSettings = z.output<typeof kafkaSchema>;

export function kafkaSettings(options: KafkaOptions): KafkaSettings {
  return checkSettings(kafkaSchema, options, "Kafka");
}

/** The input comes first. */
export function topicsOf({ from, to, deadLetter, stateTopic }: KafkaSettings): string[] {
  return [from, to, deadLetter, stateTopic];
}

/** The id belongs to the partition, not the process, so each new owner fences the last. */
export function transactionalId({ group, from }: KafkaSettings, partition: number): string {
  return `${group}.${from}.${partition}`;
}
