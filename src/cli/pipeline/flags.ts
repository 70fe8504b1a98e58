import { DELIVERIES, type KafkaOptions, STARTS } from "../../transports/kafka/options.ts";
import { LOG_LEVELS } from "../../log.ts";
import { EVENT_KINDS, type EventOptions, type WindowOptions } from "../../stream/settings.ts";
import { OFFSET_UNITS } from "../../text/offsets.ts";
import type { Arguments, Flag } from "../command.ts";
import { ARTICLE_FLAGS, FILTER_FLAGS, readingOptions } from "../event_flags.ts";

export const SOURCE_FLAGS: Record<string, Flag> = {
  input: { value: "FILE", help: "Read messages from a file or folder, or - for standard input" },
  format: {
    value: "NAME",
    choices: ["jsonl", "pretty"],
    help: "jsonl or pretty (default: pretty on a terminal, jsonl in a pipe)",
  },
  "dead-letter": {
    value: "FILE|TOPIC",
    help: "Where unusable messages go (default: standard error, or the topic TO-dead-letters)",
  },
};

export const TOPIC_FLAGS: Record<string, Flag> = {
  from: { value: "TOPIC", help: "The topic of messages" },
  to: { value: "TOPIC", help: "The topic of events" },
  group: { value: "NAME", help: "The consumer group (default: docl-FROM-TO)" },
  "state-topic": { value: "TOPIC", help: "The topic of checkpoints (default: GROUP-state)" },
  delivery: { value: "MODE", choices: DELIVERIES, help: "exactly-once (default) or at-least-once" },
  start: {
    value: "WHERE",
    choices: STARTS,
    help: "A new group starts at the beginning (default) or the end",
  },
  drain: { help: "Read to the topic's end, publish what is open, and exit" },
  "session-timeout-ms": {
    value: "MS",
    help: "How long a silent process keeps its partitions (default: 30000)",
  },
  "transaction-timeout-ms": {
    value: "MS",
    help: "How long a transaction may stay open (default: 30000)",
  },
  "commit-interval-ms": {
    value: "MS",
    help: "The least time between a partition's commits (default: 100)",
  },
  "max-event-bytes": {
    value: "N",
    help: "Split larger events (default: the topic's max.message.bytes)",
  },
  "discard-checkpoint": {
    help: "Go on when the stored checkpoint cannot be used; events may repeat",
  },
  "skip-deleted": { help: "Go on when retention has deleted input that was not yet published" },
};

const WINDOW_FLAGS = {
  "idle-ms": ["idleMs", "Publish a document after this much quiet (default: 5000)"],
  "max-age-ms": ["maxAgeMs", "Publish a part that is open this long (default: 60000)"],
  "max-messages": ["maxMessages", "Publish a part at this many messages (default: 1000)"],
  "max-characters": ["maxCharacters", "Publish a part at this much text (default: 100000)"],
  "max-open": ["maxOpen", "The most open documents in a partition (default: 10000)"],
  "max-open-bytes": ["maxOpenBytes", "The most bytes of open documents in one (default: 64 MiB)"],
  "remember-ms": ["rememberMs", "How long the text of earlier parts is kept (default: 600000)"],
  "remember-characters": [
    "rememberCharacters",
    "Text of earlier parts that the memory reads (default: 20000)",
  ],
  "max-remembered": ["maxRemembered", "The most such documents in a partition (default: 100000)"],
} satisfies Record<string, [keyof WindowOptions, string]>;

export const EVENT_FLAGS: Record<string, Flag> = {
  ...ARTICLE_FLAGS,
  "id-field": {
    value: "PATH",
    help: "Where messages keep the id, such as article.id (default: docId)",
  },
  "text-field": { value: "PATH", help: "Where they keep the text (default: text)" },
  "seq-field": {
    value: "PATH",
    help: "Where they keep their place in the document (default: seq)",
  },
  "last-field": { value: "PATH", help: "Where they mark a document's end (default: last)" },
  "meta-field": { value: "PATH", help: "What to pass through to the event (default: meta)" },
  emit: {
    value: "KIND",
    choices: EVENT_KINDS,
    help: "An event for each document (default) or entity",
  },
  ...FILTER_FLAGS,
  "pass-headers": { value: "NAME,…", help: "Kafka headers to copy to the event's record" },
  offsets: { value: "UNIT", choices: OFFSET_UNITS, help: "utf16 (default), codepoint or utf8" },
  ...Object.fromEntries(
    Object.entries(WINDOW_FLAGS)
      .map(([flag, [, help]]) => [flag, { value: flag.endsWith("-ms") ? "MS" : "N", help }]),
  ),
};

export const MONITOR_FLAGS: Record<string, Flag> = {
  listen: {
    value: "[HOST:]PORT",
    help: "Serve /healthz, /readyz and /metrics (default host: 127.0.0.1)",
  },
  "log-format": {
    value: "NAME",
    choices: ["text", "json"],
    help: "text or json (default: json for Kafka when standard error is not a terminal)",
  },
  "log-level": { value: "NAME", choices: LOG_LEVELS, help: "debug, info (default), warn or error" },
};

const WHOLE = { min: 0, integer: true };

/** Lays the settings that were given over `base`. */
export function overlay<T extends object>(base: T | undefined, settings: Partial<T>): T {
  const given = Object.entries(settings).filter(([, value]) => value !== undefined);
  return { ...base, ...Object.fromEntries(given) } as T;
}

export function eventOptions(args: Arguments, base: EventOptions): EventOptions {
  const window = Object.entries(WINDOW_FLAGS).map(([flag, [name]]) => {
    const min = name === "rememberCharacters" ? 0 : 1;
    return [name, args.number(flag, { ...WHOLE, min })];
  });
  const { fields = {}, ...reading } = readingOptions(args);
  return {
    ...base,
    window: overlay(base.window, Object.fromEntries(window)),
    fields: overlay(base.fields, fields),
    ...overlay({}, reading),
    passHeaders: args.list("pass-headers") ?? base.passHeaders,
    emit: args.string("emit") as EventOptions["emit"] ?? base.emit,
    offsets: args.string("offsets") as EventOptions["offsets"] ?? base.offsets,
  };
}

export function topicOptions(args: Arguments): Partial<KafkaOptions> {
  return {
    from: args.string("from"),
    to: args.string("to"),
    deadLetter: args.string("dead-letter"),
    stateTopic: args.string("state-topic"),
    group: args.string("group"),
    delivery: args.string("delivery") as KafkaOptions["delivery"],
    start: args.string("start") as KafkaOptions["start"],
    drain: args.switch("drain"),
    sessionTimeoutMs: args.number("session-timeout-ms", { ...WHOLE, min: 100 }),
    transactionTimeoutMs: args.number("transaction-timeout-ms", { ...WHOLE, min: 100 }),
    commitIntervalMs: args.number("commit-interval-ms", WHOLE),
    maxEventBytes: args.number("max-event-bytes", { ...WHOLE, min: 1024 }),
    discardCheckpoint: args.switch("discard-checkpoint"),
    skipDeleted: args.switch("skip-deleted"),
  };
}
