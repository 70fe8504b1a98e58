import type { Admin } from "../../deps/kafkajs.ts";
import { type Logger, silentLogger } from "../../log.ts";
import { retry } from "../../retry.ts";
import { sleep, unlessAborted } from "../../stream/waiting.ts";
import { connectAdmin, type ConnectionOptions } from "./client/connection.ts";
import { diagnose, explain } from "./client/diagnose.ts";
import { partitionCount, requireTopic } from "./client/topics.ts";
import { LogReader, type LogRecord } from "./log_reader.ts";
import { Stall } from "./stall.ts";

export interface FollowOptions {
  topic: string;
  /** About how many offsets from before the start to read: the latest of all partitions. */
  history?: number;
  /** Told if `history` leaves earlier records unread. */
  onTruncated?(): void;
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

/** The search for a common start ends within this share of `history`. */
const HISTORY_SLACK = 0.1;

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

  async function ask<T>(question: (admin: Admin, topic: string) => Promise<T>): Promise<T> {
    await using admin = await connectAdmin(connection, logger);
    return await question(admin, topic);
  }
  function follow(partition: number, from: number): Promise<void> {
    connected[partition] = false;
    const onConnected = (isConnected: boolean) => {
      const before = connected.every(Boolean);
      connected[partition] = isConnected;
      if (connected.every(Boolean) !== before) options.onConnected?.(!before);
    };
    // A partition that is added later has nothing from before the start.
    const all = partition >= first && { history: Infinity };
    return followPartition(connection, partition, { ...options, ...all, from, onConnected, signal })
      .catch((error) => failure.abort(error));
  }

  const first = await unlessAborted(ask(requireTopic), signal).catch((error) => {
    throw explain(error, connection);
  }) ?? 0;
  // With a leader away there is no common time, and each partition reads all of `history`.
  const starts = await unlessAborted(
    ask((admin) => startsOf(admin, topic, history)).catch(() => []),
    signal,
  );
  for (let known = first; !signal.aborted;) {
    while (partitions.length < known) {
      partitions.push(follow(partitions.length, starts?.[partitions.length] ?? 0));
    }
    await sleep(refreshMs, signal);
    if (signal.aborted) break;
    // The partitions' own readers report an outage.
    known = await unlessAborted(ask(partitionCount).catch(() => known), signal) ?? known;
  }
  await Promise.all(partitions);
  if (failure.signal.aborted) throw failure.signal.reason;
}

/**
 * Each partition's offset at one time, after which they have about `history` offsets together. Equal
 * shares would miss a busy partition's recent records, and read a quiet one's old ones.
 */
async function startsOf(admin: Admin, topic: string, history: number): Promise<number[]> {
  const byPartition = (offsets: { partition: number; offset: string }[]) =>
    offsets.sort((a, b) => a.partition - b.partition).map(({ offset }) => Number(offset));
  const sum = (offsets: number[]) => offsets.reduce((a, b) => a + b);
  const ranges = await admin.fetchTopicOffsets(topic);
  const end = sum(byPartition(ranges));
  let starts = ranges.map(({ low }) => Number(low));
  let [early, late] = [0, Date.now()];
  while (late - early > 1 && end - sum(starts) > (1 + HISTORY_SLACK) * history) {
    const time = Math.floor((early + late) / 2);
    const offsets = byPartition(await admin.fetchTopicOffsetsByTimestamp(topic, time));
    if (end - sum(offsets) >= history) [early, starts] = [time, offsets];
    else late = time;
  }
  return starts;
}

async function followPartition(
  connection: ConnectionOptions,
  partition: number,
  options: FollowOptions & Required<Pick<FollowOptions, "onConnected">> & { from: number },
): Promise<void> {
  const { topic, history = Infinity, onRecords, onConnected, signal } = options;
  const { logger = silentLogger } = options;
  using stall = new Stall({ logger });
  let place: { topicId?: string; offset: number } | undefined;

  async function read(reader: LogReader): Promise<void> {
    await reader.connect([topic]);
    const topicId = (await reader.topicIds([topic]))[topic];
    const { start, end } = await reader.range(topic);
    if (!place) {
      place = { topicId, offset: Math.max(options.from, end - history) };
      if (place.offset > start) options.onTruncated?.();
    }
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

  await retry(async () => {
    const reader = await LogReader.create(connection, { partition, logger });
    // Only once its last request has ended, or that would open a connection again.
    await unlessAborted(read(reader).finally(() => reader.disconnect()), signal);
  }, {
    signal,
    onFailure(error, { waitMs }) {
      const { message, transient } = diagnose(error, connection);
      if (!transient) throw explain(error, connection);
      onConnected(false);
      logger.warn(message, { topic, partition, retryInMs: waitMs });
    },
  });
}
