import type { DocumentTagger } from "../document/document.ts";
import { Assembler, type Outcome } from "./assembler.ts";
import { deadLetter } from "../events/dead_letter.ts";
import type { PipelineEvent } from "../events/events.ts";
import type { ChannelGauges, Metrics, Tally } from "./metrics.ts";
import { countMissing } from "./seq_set.ts";
import type { EventSettings } from "./settings.ts";
import { tagPart } from "./tag_part.ts";
import type { Channel } from "./transport.ts";
import { Changes, type Slots, unlessAborted } from "./waiting.ts";
import type { ClosedPart } from "./window.ts";

/** What the channels of one pipeline share. */
export interface Stages {
  tagger: DocumentTagger;
  /** One for each document that the tagger takes at a time. */
  slots: Slots;
  settings: EventSettings;
  metrics: Metrics;
  /** Asks for a clean stop. */
  signal: AbortSignal;
}

/** Reading pauses once a round has this much for each slot: some tenths of a second of work. */
const ROUND_BYTES_PER_SLOT = 48 * 1024;

/** Counted for each outcome, so that a round of tiny ones is bounded too. */
const OUTCOME_BYTES = 128;

/** How often progress is stored when there is nothing else to publish. */
const PROGRESS_INTERVAL_MS = 1000;

type Result = Tally & { events: PipelineEvent[] };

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
  #stages: Stages;
  #assembler: Assembler;
  #gauges: ChannelGauges;
  #round = new Round();
  #changes = new Changes();
  #isRead = false;
  /** Aborts when a loop fails or the run is abandoned. Nothing is published after that. */
  #halt = new AbortController();
  #failure?: { error: unknown };

  constructor(channel: Channel, stages: Stages) {
    this.#channel = channel;
    this.#stages = stages;
    this.#assembler = new Assembler(stages.settings, channel.resume);
    this.#gauges = { name: channel.name, open: 0, remembered: 0 };
  }

  async run(abandon?: AbortSignal): Promise<void> {
    const { metrics, signal } = this.#stages;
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
        await this.#take(this.#assembler.accept(batch), cutOff);
        if (stop.aborted) break;
      }
    } catch (error) {
      if (isDurable || this.#halt.signal.aborted) throw error;
      // A file that breaks off cannot be resumed, so what came before the break goes out first.
      this.#failure = { error };
    }
    await this.#take(this.#assembler.end(), cutOff);
    this.#isRead = true;
    this.#changes.notify();
  }

  async #take(outcomes: Iterator<Outcome>, cutOff: AbortSignal): Promise<void> {
    const limit = ROUND_BYTES_PER_SLOT * this.#stages.tagger.concurrency;
    // Each step of `outcomes` moves the checkpoint, so what it yields must join the round at once.
    for (let step; !cutOff.aborted && !(step = outcomes.next()).done;) {
      this.#enqueue(step.value);
      while (this.#round.bytes >= limit && !cutOff.aborted) {
        this.#report();
        await this.#changes.wait();
      }
    }
    this.#report();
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
      round.bytes += OUTCOME_BYTES + part.bytes + 4 * countMissing(part.gaps);
      round.results.push(this.#tag(part).catch((error) => this.#fail(error)));
    } else if (outcome.kind === "refused") {
      const letter = deadLetter(outcome.record, outcome.why);
      round.bytes += OUTCOME_BYTES + letter.bytes.length;
      round.results.push(Promise.resolve({ events: [], deadLetters: [letter] }));
    } else if (outcome.kind === "repeat") round.repeats++;
    else round.tombstones++;
  }

  #tag(part: ClosedPart): Promise<Result | undefined> {
    const { tagger, slots, settings } = this.#stages;
    const closedAt = performance.now();
    return slots.run(async () => {
      if (this.#halt.signal.aborted) return undefined;
      const { entities, ...output } = await tagPart(part, { tagger, settings });
      if (!entities) return output;
      const { closedBy, messages } = part;
      const characters = messages.reduce((sum, { text }) => sum + text.length, 0);
      const tally = { closedBy, closedAt, messages: messages.length, characters, entities };
      return { ...output, part: tally };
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
      await this.#publishRound();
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
    this.#changes.notify();

    const settled = await unlessAborted(Promise.all(round.results), this.#halt.signal);
    if (!settled || this.#halt.signal.aborted) return;
    const results = settled as Result[];
    if (results.length > 0 || (progress && isNews)) {
      await this.#channel.publish({
        events: results.flatMap(({ events }) => events),
        deadLetters: results.flatMap(({ deadLetters }) => deadLetters),
        progress,
      });
    }
    const { metrics } = this.#stages;
    for (const result of results) metrics.count(result);
    metrics.totals.repeats += round.repeats;
    metrics.totals.tombstones += round.tombstones;
  }
}
