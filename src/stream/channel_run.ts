import { Assembler, type Outcome } from "./assembler.ts";
import type { Provenance } from "../events/archived.ts";
import { Outage, Refusal } from "../events/codec.ts";
import { deadLetter } from "../events/dead_letter.ts";
import { retractionEvent } from "../events/document_event.ts";
import type { PublishedEvent } from "../events/events.ts";
import { decodeEvent, type DocumentTagger, encodeEvent } from "../events/serialise.ts";
import type { ChannelGauges, Metrics, Tally } from "./metrics.ts";
import { readBatch, type Reading } from "./decode.ts";
import { StoredIds } from "./stored_ids.ts";
import { serialisePart } from "./tag_part.ts";
import type { Channel, Output, Progress, RecordHeaders, SourceRecord } from "./transport.ts";
import { Changes, type Slots, unlessAborted } from "./waiting.ts";
import type { ClosedPart } from "./window.ts";

/** What the channels of one pipeline share. */
export interface Shared extends Reading {
  tagger: DocumentTagger;
  /** One for each document that the tagger takes at a time. */
  slots: Slots;
  /** The channels that have a round in hand. */
  busy: Set<Channel>;
  metrics: Metrics;
  /** Asks for a clean stop. */
  signal: AbortSignal;
}

/**
 * Reading pauses once the rounds that gather have this much for each slot: some tenths of a second
 * of work. Busy channels share it, but none gets less than one of `MAX_SHARES`.
 */
const ROUND_BYTES_PER_SLOT = 4 * 1024;
const MIN_ROUND_BYTES = 48 * 1024;
const MAX_SHARES = 8;
/** A channel that publishes less often than this gets larger rounds, up to `MAX_STRETCH` times. */
const USUAL_INTERVAL_MS = 100;
const MAX_STRETCH = 10;

/** Counted for each message or other outcome, since even a tiny one has many objects in memory. */
const OUTCOME_BYTES = 192;

/** How often progress is stored when there is nothing else to publish. */
const PROGRESS_INTERVAL_MS = 1000;

/** A document, and the record that stands for it. */
type Subject = { docId: string; record: SourceRecord; archived?: Provenance };

type Result = Tally & {
  events: Output[];
  /** Absent for a dead letter. */
  of?: Subject & { isNewVersion: boolean };
};

/** The outcomes between two checkpoints, which are published together. */
class Round {
  results: Promise<Result | undefined>[] = [];
  bytes = 0;
  repeats = 0;
  tombstones = 0;
}

/**
 * Moves one channel's records through the window and the tagger to its sink.
 *
 * Two loops run side by side. One reads, and starts tagging each part as it closes. The other takes
 * the round that has gathered, with the checkpoint of that moment, waits until all of it is tagged,
 * and publishes it. So the tagger works on one round while the last is being committed, output
 * keeps the order of closing, and no more than two rounds are ever held.
 */
export class ChannelRun {
  #channel: Channel;
  #shared: Shared;
  #assembler: Assembler;
  #gauges: ChannelGauges;
  /** The documents that were published because they have a watched name. */
  #watched?: StoredIds;
  #round = new Round();
  #rounds = 0;
  #changes = new Changes();
  #isRead = false;
  /** Aborts when a loop fails or the run is abandoned. Nothing is published after that. */
  #halt = new AbortController();
  #failure?: { error: unknown };

  constructor(channel: Channel, shared: Shared) {
    this.#channel = channel;
    this.#shared = shared;
    this.#assembler = new Assembler(shared.settings.window, channel);
    if (shared.settings.onlyWatched) this.#watched = new StoredIds("watched", channel.resume);
    this.#gauges = { name: channel.name, open: 0, remembered: 0 };
  }

  async run(abandon?: AbortSignal): Promise<void> {
    const { metrics, signal } = this.#shared;
    const stopReading = new AbortController();
    const onStop = () => stopReading.abort();
    const onAbandon = () => this.#halt.abort();
    this.#halt.signal.addEventListener("abort", () => {
      stopReading.abort();
      this.#changes.notify();
    });
    signal.addEventListener("abort", onStop);
    abandon?.addEventListener("abort", onAbandon);
    if (signal.aborted) onStop();
    if (abandon?.aborted) onAbandon();
    metrics.channels.add(this.#gauges);

    const loops = [this.#read(stopReading.signal), this.#publishRounds()];
    await Promise.all(loops.map((loop) => loop.catch((error) => this.#fail(error))));

    metrics.channels.delete(this.#gauges);
    signal.removeEventListener("abort", onStop);
    abandon?.removeEventListener("abort", onAbandon);
    if (this.#failure) throw this.#failure.error;
  }

  #fail(error: unknown): undefined {
    if (this.#halt.signal.aborted) return;
    this.#failure = { error };
    this.#halt.abort();
  }

  async #read(stop: AbortSignal): Promise<void> {
    const isDurable = this.#channel.resume !== undefined;
    // What a durable channel has read can be read again, so it may stop in the middle of a batch.
    const cutOff = isDurable ? stop : this.#halt.signal;
    try {
      for await (const batch of this.#channel.read(stop)) {
        this.#gauges.lag = batch.lag;
        const read = await readBatch(batch, this.#shared, stop);
        await this.#take(this.#assembler.accept(read), cutOff);
        if (stop.aborted) break;
      }
    } catch (error) {
      const isLeftToNextRun = isDurable && error instanceof Outage;
      if (!isLeftToNextRun && (isDurable || this.#halt.signal.aborted)) throw error;
      // A file that breaks off cannot be resumed, so what came before the break goes out first.
      if (!isDurable) this.#failure = { error };
    }
    await this.#take(this.#assembler.end(), cutOff);
    this.#isRead = true;
    this.#changes.notify();
  }

  async #take(outcomes: Iterator<Outcome>, cutOff: AbortSignal): Promise<void> {
    // Each step of `outcomes` moves the checkpoint, so what it yields must join the round at once.
    for (let step; !cutOff.aborted && !(step = outcomes.next()).done;) {
      this.#enqueue(step.value);
      while (this.#round.bytes >= this.#roundLimit && !cutOff.aborted) {
        this.#report();
        await this.#changes.wait();
      }
    }
    this.#report();
  }

  get #roundLimit(): number {
    const { roundShare = 1, publishIntervalMs } = this.#channel;
    const { tagger, busy } = this.#shared, shares = Math.min(busy.size || 1, MAX_SHARES);
    const budget = Math.max(ROUND_BYTES_PER_SLOT * tagger.concurrency, MIN_ROUND_BYTES);
    const stretch = Math.min(
      Math.max(1, (publishIntervalMs ?? 0) / USUAL_INTERVAL_MS),
      MAX_STRETCH,
    );
    const full = budget * stretch * roundShare / shares;
    // Where publishing costs nothing, the first rounds are small, so that the first event is early.
    return publishIntervalMs === undefined ? Math.min(full, 512 * 8 ** this.#rounds) : full;
  }

  #report(): void {
    this.#gauges.open = this.#assembler.openDocuments;
    this.#gauges.remembered = this.#assembler.rememberedDocuments;
    if (this.#round.results.length > 0 || this.#assembler.hasProgress) this.#changes.notify();
  }

  #enqueue(outcome: Outcome): void {
    const round = this.#round;
    if (outcome.kind === "part") {
      const { part } = outcome;
      round.bytes += OUTCOME_BYTES * part.messages.length + part.bytes;
      round.results.push(this.#tag(part).catch((error) => this.#fail(error)));
    } else if (outcome.kind === "refused") {
      const letter = deadLetter(outcome.record, outcome.why);
      round.bytes += OUTCOME_BYTES + letter.bytes.length;
      round.results.push(Promise.resolve({ events: [], deadLetters: [letter] }));
    } else if (outcome.kind === "retraction") {
      const { docId, record } = outcome;
      const events = [this.#retraction(outcome)];
      round.bytes += OUTCOME_BYTES;
      round.results.push(
        Promise.resolve({ events, deadLetters: [], of: { docId, record, isNewVersion: true } }),
      );
    } else if (outcome.kind === "repeat") round.repeats++;
    else round.tombstones++;
  }

  #retraction(of: Subject): Output {
    const { tagger: { model }, settings: { offsets } } = this.#shared;
    const bytes = encodeEvent(retractionEvent(of, { model, offsets }));
    return { docId: of.docId, bytes, passages: [], headers: of.record.headers };
  }

  #tag(part: ClosedPart): Promise<Result | undefined> {
    const { tagger, slots, settings } = this.#shared;
    const closedAt = performance.now();
    return slots.run(async () => {
      if (this.#halt.signal.aborted) return undefined;
      const tagged = await serialisePart(part, { tagger, settings });
      const { docId, closedBy, messages, archived } = part;
      // An article's messages share a record.
      const records = () => [...new Set(messages.map(({ record }) => record))];
      if (tagged instanceof Refusal) {
        return { events: [], deadLetters: records().map((record) => deadLetter(record, tagged)) };
      }
      const characters = messages.reduce((sum, { text }) => sum + text.length, 0);
      const { events, ...counts } = tagged;
      const headers = settings.passHeaders.length > 0 ? latestHeaders(records()) : undefined;
      return {
        events: events.map((bytes) => ({ docId, bytes, passages: messages, headers })),
        deadLetters: [],
        part: { closedBy, closedAt, messages: messages.length, characters, ...counts },
        of: { docId, record: messages.at(-1)!.record, archived, isNewVersion: part.part === 0 },
      };
    });
  }

  async #publishRounds(): Promise<void> {
    let lastRoundAt = -Infinity;
    while (!this.#halt.signal.aborted) {
      const isLast = this.#isRead;
      const waitMs = isLast ? 0 : this.#waitMs(performance.now() - lastRoundAt);
      if (waitMs > 0) {
        await this.#changes.wait(waitMs);
        continue;
      }
      lastRoundAt = performance.now();
      const { busy } = this.#shared;
      busy.add(this.#channel);
      await this.#publishRound().finally(() => busy.delete(this.#channel));
      if (isLast) return;
    }
  }

  #waitMs(sinceLastRound: number): number {
    if (this.#round.results.length > 0) {
      return (this.#channel.publishIntervalMs ?? 0) - sinceLastRound;
    }
    return this.#assembler.hasProgress ? PROGRESS_INTERVAL_MS - sinceLastRound : Infinity;
  }

  async #publishRound(): Promise<void> {
    const round = this.#round;
    const isNews = round.results.length > 0 || this.#assembler.hasProgress;
    const progress = this.#channel.resume && this.#assembler.takeProgress();
    if (!progress) this.#assembler.dropProgress();
    this.#round = new Round();
    this.#rounds++;
    this.#changes.notify();

    const settled = await unlessAborted(Promise.all(round.results), this.#halt.signal);
    if (!settled || this.#halt.signal.aborted) return;
    const results = settled as Result[];
    if (this.#watched) this.#retractUnwatched(results, this.#watched, progress);
    if (results.length > 0 || (progress && isNews)) {
      const outputs = results.flatMap(({ events }) => events);
      let events: PublishedEvent[] | undefined;
      await this.#channel.publish({
        get events() {
          return events ??= outputs.map(({ bytes }) => decodeEvent(bytes));
        },
        outputs,
        deadLetters: results.flatMap(({ deadLetters }) => deadLetters),
        progress,
      });
    }
    const { metrics } = this.#shared;
    for (const result of results) metrics.count(result);
    metrics.totals.repeats += round.repeats;
    metrics.totals.tombstones += round.tombstones;
  }

  /** A correction that `onlyWatched` leaves out would leave the false version standing downstream. */
  #retractUnwatched(results: Result[], watched: StoredIds, progress?: Progress): void {
    for (const { of, part, events } of results) {
      if (!of) continue;
      if (part && events.length > 0) watched.set(of.docId);
      else if (of.isNewVersion && watched.delete(of.docId) && part) {
        events.push(this.#retraction(of));
      }
    }
    watched.saveTo(progress);
  }
}

function latestHeaders(records: SourceRecord[]): RecordHeaders {
  const inOrder = records.sort((a, b) => a.offset - b.offset);
  return Object.fromEntries(inOrder.flatMap(({ headers = {} }) => Object.entries(headers)));
}
