import type { LogFields, Logger } from "../../log.ts";
import type {
  Channel,
  Checkpoint,
  Progress,
  Publication,
  RecordBatch,
} from "../../stream/transport.ts";
import { unlessAborted } from "../../stream/waiting.ts";
import { encodeProgress, StateReader } from "./checkpoint.ts";
import { Committer, type GroupOffset } from "./committer.ts";
import type { Layout } from "./layout.ts";
import { FETCH_WAIT_MS, LogReader, type LogRecord } from "./log_reader.ts";
import type { KafkaSettings } from "./options.ts";
import { batchesOf, outputBatches } from "./records.ts";
import { oldestNeeded, overrideDeleted, resumePoint } from "./resume_point.ts";

export interface SessionContext {
  settings: KafkaSettings;
  layout: Layout;
  partition: number;
  logger: Logger;
  commitOffset(offset: GroupOffset): Promise<void>;
  /** Logs a message unless this process already has. */
  warnOnce(message: string, fields: LogFields): void;
}

const UNKEYED = "some records have no key, so a document's messages may lie in several " +
  "partitions and come out as several documents; key them by document";

/**
 * One spell of work on one input partition, from fencing to the first failure. It holds nothing
 * that the next spell needs, in this process or another: that one starts from the state topic.
 */
export class PartitionSession {
  #context: SessionContext;
  #reader: LogReader;
  #committer: Committer;
  #fetching: Promise<unknown> = Promise.resolve();

  static async create(context: SessionContext): Promise<PartitionSession> {
    const reader = await LogReader.create(context.settings, context);
    return new PartitionSession(context, reader, await Committer.create(context.settings, context));
  }

  private constructor(context: SessionContext, reader: LogReader, committer: Committer) {
    this.#context = context;
    this.#reader = reader;
    this.#committer = committer;
  }

  /** Fences the previous owner, and only then reads where it got to. Throws if `signal` aborts. */
  async open(signal: AbortSignal): Promise<Channel> {
    const { settings, partition, logger } = this.#context;
    await this.#reader.connect([settings.from, settings.stateTopic]);
    signal.throwIfAborted();
    await this.#committer.fence();

    const state = await this.#readState(signal);
    const committed = await this.#reader.committed(settings.group, settings.from);
    const range = await this.#reader.range(settings.from);
    const found = { partition, stored: state.decode(), keys: state.keys, committed, range };
    const { progress, replace, warnings } = resumePoint(found, settings);
    for (const warning of warnings) logger.warn(warning);
    const { checkpoint, documents } = progress;
    // Stored at once: after a crash, "the end" would be somewhere else.
    if (replace) await this.#commit({ checkpoint, documents: new Map() }, { remove: replace });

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
      publishIntervalMs: settings.commitIntervalMs,
      read: (signal) => this.#read(checkpoint, signal),
      publish: (publication) => this.#publish(publication),
    };
  }

  async close(): Promise<void> {
    // A fetch that is still finding its broker would open a connection after the disconnect.
    const reader = this.#fetching.catch(() => {}).then(() => this.#reader.disconnect());
    await Promise.allSettled([reader, this.#committer.disconnect()]);
  }

  async #readState(signal: AbortSignal): Promise<StateReader> {
    const { stateTopic } = this.#context.settings;
    const state = new StateReader();
    const { start, end } = await this.#reader.range(stateTopic);
    for (let offset = start; offset < end;) {
      signal.throwIfAborted();
      const { records, next } = await this.#reader.fetch(stateTopic, offset);
      for (const { key, value } of records) {
        state.add({ key: key?.toString() ?? "", value: value && value.toString() });
      }
      offset = next;
    }
    return state;
  }

  async *#read(checkpoint: Checkpoint, signal: AbortSignal): AsyncGenerator<RecordBatch> {
    const { settings: { from, drain } } = this.#context;
    let unseen = checkpoint.pending;
    let wasCaughtUp = false;
    for (let offset = oldestNeeded(checkpoint); !signal.aborted;) {
      const startedAt = performance.now();
      const fetching = this.#fetching = this.#reader.fetch(from, offset);
      const fetched = await unlessAborted(fetching, signal);
      if (!fetched) return;
      const { next, stableEnd } = fetched;
      const isCaughtUp = next >= stableEnd;
      // Only a wait at the log's end is quiet time. A longer one was a stall, here or in the broker.
      const waitedMs = wasCaughtUp && isCaughtUp
        ? Math.min(performance.now() - startedAt, 2 * FETCH_WAIT_MS)
        : 0;

      const records = fetched.records.map((record) => this.#sourceRecord(record));
      if (unseen.length > 0) this.#checkReplay(unseen, fetched);
      unseen = unseen.filter((pending) => pending >= next);
      const lag = stableEnd < Infinity ? Math.max(0, stableEnd - next) : undefined;
      yield { records, next, waitedMs, lag };
      if (drain && isCaughtUp) return;
      wasCaughtUp = isCaughtUp;
      offset = next;
    }
  }

  /** Compaction can take a waiting message out of the middle of the log. */
  #checkReplay(pending: number[], { records, next }: { records: LogRecord[]; next: number }): void {
    const { settings, partition, logger } = this.#context;
    const present = new Set(records.map(({ offset }) => offset));
    const lost = pending.find((offset) => offset < next && !present.has(offset));
    if (lost !== undefined) logger.warn(overrideDeleted(`offset ${lost}`, partition, settings));
  }

  #sourceRecord({ offset, key, value }: LogRecord) {
    const { settings, partition, warnOnce } = this.#context;
    if (!key?.length) warnOnce(UNKEYED, { topic: settings.from });
    // Copied, or one waiting message would keep its whole fetch in memory.
    return {
      offset,
      position: { topic: settings.from, partition, offset },
      key: key ? new Uint8Array(key) : undefined,
      value: value && new Uint8Array(value),
    };
  }

  async #publish(publication: Publication): Promise<void> {
    await this.#commit(publication.progress!, { publication });
    const { settings, warnOnce } = this.#context;
    for (const { code, reason, position } of publication.deadLetters) {
      const message =
        `a message went to ${settings.deadLetter} as ${code}; more will not be logged`;
      warnOnce(message, { reason, ...position });
    }
  }

  #commit(
    progress: Progress,
    { publication, remove = [] }: { publication?: Publication; remove?: string[] },
  ): Promise<void> {
    const { settings: { group, from }, layout, partition, logger } = this.#context;
    const events = publication?.events.length ?? 0;
    logger.debug("committing", { partition, events, next: progress.checkpoint.next });
    const state = [
      ...remove.map((key) => ({ key, value: null })),
      ...encodeProgress(progress, { group, topic: from }),
    ];
    return this.#committer.commit({
      output: publication ? outputBatches(publication, layout) : [],
      state: batchesOf(state, layout.state, partition),
      offset: oldestNeeded(progress.checkpoint),
    });
  }
}
