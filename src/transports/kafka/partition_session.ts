import type { Encoder } from "../../events/codec.ts";
import { isDeepStrictEqual } from "node:util";
import type { LogFields } from "../../log.ts";
import type {
  Channel,
  Checkpoint,
  Progress,
  Publication,
  RecordBatch,
} from "../../stream/transport.ts";
import { unlessAborted } from "../../stream/waiting.ts";
import { encodeProgress, type Owner } from "./checkpoint.ts";
import { KafkaError } from "./client/diagnose.ts";
import { Committer, type GroupOffset } from "./committer.ts";
import type { Layout } from "./layout.ts";
import { FETCH_WAIT_MS, LogReader, type LogRecord } from "./log_reader.ts";
import { type KafkaSettings, topicsOf } from "./options.ts";
import { outputSettled } from "./output_watch.ts";
import type { Pace } from "./pace.ts";
import { type Batch, batchesOf, outputBatches, sourceRecord } from "./records.ts";
import { oldestNeeded, overrideDeleted, recreatedTopics, resumePoint } from "./resume_point.ts";
import { brokers, type Place, quota, REPORTS, Stall, type StallContext } from "./stall.ts";
import { isAddedPartition, readState } from "./state_topic.ts";

export interface SessionContext extends StallContext {
  settings: KafkaSettings;
  layout: Layout;
  partition: number;
  pace: Pace;
  passHeaders: string[];
  encode: Encoder;
  commitOffset(offset: GroupOffset): Promise<void>;
  /** Logs a message unless this process already has. */
  warnOnce(message: string, fields: LogFields): void;
}

const HEADERS_DROPPED = "an event went out without its headers, which would take more than half " +
  "of the topic's size limit; more will not be logged";
const THROTTLED = "A produce quota is holding up commits, so they are being kept small. If they " +
  "still time out, raise the quota or --transaction-timeout-ms.";

/**
 * Owns one input partition, from fencing to revocation or the first failure. It holds nothing that
 * the next session needs, in this process or another: that one starts from the state topic.
 */
export class PartitionSession {
  /** The oldest record that is not yet published, once that is known. */
  offset?: number;
  #context: SessionContext;
  #reader: LogReader;
  #committer!: Committer;
  #owner: Owner;
  #fetching: Promise<unknown> = Promise.resolve();
  #committing: Stall;
  #throttleLoggedAt = -Infinity;

  static async create(context: SessionContext): Promise<PartitionSession> {
    const session = new PartitionSession(
      context,
      await LogReader.create(context.settings, context),
    );
    const onThrottle = (ms: number) => session.#noteThrottle(ms);
    session.#committer = await Committer.create(context.settings, { ...context, onThrottle });
    return session;
  }

  private constructor(context: SessionContext, reader: LogReader) {
    this.#context = context;
    this.#reader = reader;
    this.#owner = { group: context.settings.group, topic: context.settings.from };
    this.#committing = new Stall(context);
  }

  /** Fences the previous owner, and only then reads where it got to. Throws if `signal` aborts. */
  async open(stall: Stall, signal: AbortSignal): Promise<Channel> {
    const { settings, partition, pace, logger } = this.#context;
    await this.#reader.connect([settings.from, settings.stateTopic]);
    signal.throwIfAborted();
    await this.#committer.fence();

    const progress = await this.#resume(stall, signal);
    const { checkpoint, documents } = progress;
    this.offset = oldestNeeded(checkpoint);
    logger.info("reading a partition", {
      topic: settings.from,
      partition,
      offset: checkpoint.next,
      openMessages: checkpoint.pending.length,
      rememberedDocuments: documents.size,
    });
    return {
      name: `${settings.from}/${partition}`,
      resume: progress,
      partition: { index: partition, count: this.#context.layout.input.partitions },
      publishIntervalMs: settings.commitIntervalMs,
      get roundShare() {
        return pace.share;
      },
      read: (signal) => this.#read(checkpoint, signal),
      publish: (publication) => this.#publish(publication),
    };
  }

  async close(): Promise<void> {
    this.#committing[Symbol.dispose]();
    // A fetch that is still finding its broker would open a connection after the disconnect.
    const reader = this.#fetching.catch(() => {}).then(() => this.#reader.disconnect());
    await Promise.allSettled([reader, this.#committer.disconnect()]);
  }

  get #place(): Place {
    const { settings, partition } = this.#context;
    return { topic: settings.from, partition, offset: this.offset };
  }

  async #resume(stall: Stall, signal: AbortSignal): Promise<Progress> {
    const { settings, layout, partition, logger, warnOnce } = this.#context;
    const reader = this.#reader;
    const state = await readState(reader, { settings, stall, signal });
    if (stall.reported.has("transaction")) {
      // An operator has rolled the state back. If the same transaction hangs on the output, the next
      // commit would publish its events, as well as those that replace them.
      await outputSettled(settings, { logger, stall, signal });
      stall.reported.clear();
    }
    const stored = state.decode();
    const isAdded = settings.start === "end" && !stored.checkpoint &&
      await isAddedPartition(partition, { settings, logger, stall, signal });
    stall.set(brokers(this.#place));
    const committed = await reader.committed(settings.group, settings.from);
    const topicIds = await reader.topicIds(topicsOf(settings));
    const range = await reader.range(settings.from);

    const found = { partition, stored, keys: state.keys, committed, range, topicIds, isAdded };
    const { progress, replace, warnings } = resumePoint(found, settings);
    for (const warning of warnings) logger.warn(warning);
    for (const topic of recreatedTopics(stored.owner?.topicIds, topicIds)) {
      if (topic !== settings.to && topic !== settings.deadLetter) continue;
      const message = `The topic "${topic}" was deleted and made anew (its id is now ` +
        `${topicIds[topic]}), so all that was published to it is gone. To publish that again, ` +
        "reset the group's offsets.";
      warnOnce(message, { topic });
    }

    const firstPartitions = stored.owner ? stored.owner.firstPartitions : layout.input.partitions;
    this.#owner = { ...this.#owner, topicIds, firstPartitions };
    // Stored at once: after a crash, "the end" would be somewhere else, and the topic may be another.
    if (replace || !isDeepStrictEqual(topicIds, stored.owner?.topicIds)) {
      stall.clear();
      await this.#commit({ checkpoint: progress.checkpoint, documents: new Map() }, [], replace);
    }
    return progress;
  }

  async *#read(checkpoint: Checkpoint, signal: AbortSignal): AsyncGenerator<RecordBatch> {
    const { settings: { from: topic, drain }, partition, passHeaders } = this.#context;
    const source = { topic, partition, passHeaders };
    using stall = new Stall(this.#context);
    let unseen = checkpoint.pending;
    let wasCaughtUp = false;
    // The log's end when reading first caught up. An open transaction may lie before it.
    let drainEnd: number | undefined;
    for (let offset = oldestNeeded(checkpoint); !signal.aborted;) {
      const startedAt = performance.now();
      const fetched = await unlessAborted(this.#fetching = this.#fetch(offset, stall), signal);
      if (!fetched) return;
      const { next, stableEnd, end } = fetched;
      const isCaughtUp = next >= stableEnd;
      // Only a wait at the log's end is quiet time. A longer one was a stall, here or in the broker.
      const waitedMs = wasCaughtUp && isCaughtUp
        ? Math.min(performance.now() - startedAt, 2 * FETCH_WAIT_MS)
        : 0;

      const records = fetched.records.map((record) => sourceRecord(record, source));
      if (unseen.length > 0) this.#checkReplay(unseen, fetched);
      unseen = unseen.filter((pending) => pending >= next);
      const lag = end < Infinity ? Math.max(0, end - next) : undefined;
      yield { records, next, waitedMs, lag };
      if (drain && isCaughtUp && next >= (drainEnd ??= end)) return;
      wasCaughtUp = isCaughtUp;
      offset = next;
    }
  }

  /** A fetch names its topic, and would read on in another that has taken the name meanwhile. */
  async #fetch(offset: number, stall: Stall) {
    const { settings } = this.#context;
    const fetched = await this.#reader.fetch(settings.from, offset, stall);
    if (fetched.next === offset) return fetched;
    stall.set(brokers(this.#place));
    const now = await this.#reader.topicIds(topicsOf(settings));
    stall.clear();
    const [topic] = recreatedTopics(this.#owner.topicIds, now);
    if (topic) throw new KafkaError(`The topic "${topic}" has been deleted.`, { transient: true });
    // A broker may not have heard of a new topic when the session began.
    this.#owner.topicIds = { ...this.#owner.topicIds, ...now };
    return fetched;
  }

  /** Compaction can take a waiting message out of the middle of the log. */
  #checkReplay(pending: number[], { records, next }: { records: LogRecord[]; next: number }): void {
    const { settings, partition, logger } = this.#context;
    const present = new Set(records.map(({ offset }) => offset));
    const lost = pending.find((offset) => offset < next && !present.has(offset));
    if (lost !== undefined) logger.warn(overrideDeleted(`offset ${lost}`, partition, settings));
  }

  async #publish(publication: Publication): Promise<void> {
    const { settings, layout, encode, warnOnce } = this.#context;
    const output = outputBatches(publication, {
      layout,
      encode,
      onHeadersDropped: (docId) => warnOnce(HEADERS_DROPPED, { docId }),
    });
    await this.#commit(publication.progress!, output);
    for (const { code, reason, position } of publication.deadLetters) {
      const message =
        `a message went to ${settings.deadLetter} as ${code}; more will not be logged`;
      warnOnce(message, { reason, ...position });
    }
  }

  async #commit(progress: Progress, output: Batch[][], remove: string[] = []): Promise<void> {
    const { layout, partition, pace, logger } = this.#context;
    const records = output.flat().reduce((sum, { messages }) => sum + messages.length, 0);
    logger.debug("committing", { partition, records, next: progress.checkpoint.next });
    const state = batchesOf(
      [...remove.map((key) => ({ key, value: null })), ...encodeProgress(progress, this.#owner)],
      layout.state,
      partition,
    );
    const offset = oldestNeeded(progress.checkpoint);
    const startedAt = performance.now();
    this.#committing.set({ ...this.#place, reason: "commit", what: "a commit" });
    try {
      await this.#committer.commit({ output, state, offset });
    } finally {
      pace.note(performance.now() - startedAt);
    }
    this.#committing.clear();
    this.offset = offset;
  }

  #noteThrottle(throttleMs: number): void {
    if (this.#committing.isSet) this.#committing.set(quota(this.#place));
    if (performance.now() - this.#throttleLoggedAt < REPORTS.againMs) return;
    this.#throttleLoggedAt = performance.now();
    this.#context.logger.warn(THROTTLED, { ...this.#place, throttleMs });
  }
}
