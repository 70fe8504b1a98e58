import { type Logger, silentLogger } from "../../log.ts";
import { sleep, unlessAborted } from "../../stream/waiting.ts";
import { Backoff } from "./backoff.ts";
import { connectAdmin, type ConnectionOptions } from "./client/connection.ts";
import { diagnose, explain } from "./client/diagnose.ts";
import { partitionCount, requireTopic } from "./client/topics.ts";
import { LogReader, type LogRecord } from "./log_reader.ts";
import { Stall } from "./stall.ts";

export interface FollowOptions {
  topic: string;
  /** About how many offsets from before the start to read, over all partitions. All by default. */
  history?: number;
  /** Gets one fetch's records, in their partition's order. The partition waits for its promise. */
  onRecords(records: LogRecord[], partition: number): void | Promise<void>;
  /** Told whenever it changes whether every partition is being read. */
  onConnected?(isConnected: boolean): void;
  /** Ends the reading. */
  signal: AbortSignal;
  logger?: Logger;
  /** How often to look for added partitions. */
  refreshMs?: number;
}

/**
 * Reads a topic's committed records until `signal` aborts. It joins no group and writes nothing. It
 * waits out an outage, and passes over what retention deletes first. It rejects when it cannot
 * connect at the start, when access is refused, and when `onRecords` fails.
 */
export async function followTopic(
  connection: ConnectionOptions,
  options: FollowOptions,
): Promise<void> {
  const { topic, history = Infinity, refreshMs = 30_000, logger = silentLogger } = options;
  const failure = new AbortController();
  const signal = AbortSignal.any([options.signal, failure.signal]);
  const connected: boolean[] = [];
  const partitions: Promise<void>[] = [];

  async function count(ask: typeof partitionCount): Promise<number | undefined> {
    await using admin = await connectAdmin(connection, logger);
    return await ask(admin, topic);
  }
  function follow(partition: number, history: number): Promise<void> {
    connected[partition] = false;
    const onConnected = (isConnected: boolean) => {
      const before = connected.every(Boolean);
      connected[partition] = isConnected;
      if (connected.every(Boolean) !== before) options.onConnected?.(!before);
    };
    return followPartition(connection, partition, { ...options, history, onConnected, signal })
      .catch((error) => failure.abort(error));
  }

  const first = await unlessAborted(count(requireTopic), signal).catch((error) => {
    throw explain(error, connection);
  }) ?? 0;
  for (let known = first; !signal.aborted;) {
    while (partitions.length < known) {
      const isAdded = partitions.length >= first;
      partitions.push(follow(partitions.length, isAdded ? Infinity : Math.ceil(history / first)));
    }
    await sleep(refreshMs, signal);
    if (signal.aborted) break;
    // The partitions' own readers report an outage.
    known = await unlessAborted(count(partitionCount).catch(() => known), signal) ?? known;
  }
  await Promise.all(partitions);
  if (failure.signal.aborted) throw failure.signal.reason;
}

async function followPartition(
  connection: ConnectionOptions,
  partition: number,
  options: FollowOptions & Required<Pick<FollowOptions, "history" | "onConnected">>,
): Promise<void> {
  const { topic, history, onRecords, onConnected, signal, logger = silentLogger } = options;
  const backoff = new Backoff();
  using stall = new Stall({ logger });
  let place: { topicId?: string; offset: number } | undefined;

  async function read(reader: LogReader): Promise<void> {
    await reader.connect([topic]);
    const topicId = (await reader.topicIds([topic]))[topic];
    const { start, end } = await reader.range(topic);
    place ??= { topicId, offset: end - history };
    const isRecreated = place.topicId !== topicId || place.offset > end;
    place = { topicId, offset: isRecreated ? start : Math.max(start, place.offset) };
    onConnected(true);
    while (!signal.aborted) {
      const { records, next } = await reader.fetch(topic, place.offset, stall);
      if (signal.aborted) return;
      if (records.length > 0) await onRecords(records, partition);
      place.offset = next;
    }
  }

  while (!signal.aborted) {
    const reader = await LogReader.create(connection, { partition, logger });
    // Only once its last request has ended, or that would open a connection again.
    const reading = read(reader).finally(() => reader.disconnect());
    try {
      await unlessAborted(reading, signal);
    } catch (error) {
      const { message, transient } = diagnose(error, connection);
      if (!transient) throw explain(error, connection);
      onConnected(false);
      const retryInMs = backoff.nextMs();
      logger.warn(message, { topic, partition, retryInMs });
      await sleep(retryInMs, signal);
    }
  }
}
