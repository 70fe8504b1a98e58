import type { Entity } from "../document/document.ts";
import { CLOSING_REASONS, type ClosingReason, DEAD_LETTER_CODES } from "../events/events.ts";
import type { DeadLetter, DeadLetterCode } from "../events/events.ts";

/** What a run of a pipeline has published. */
export interface Totals {
  /** Messages that went into events. */
  messages: number;
  /** The length of their text, in UTF-16 units. */
  characters: number;
  /** Parts of documents that were tagged. */
  parts: number;
  /** Events, each counted once even if it went out in chunks. */
  events: number;
  /** Entities found. */
  entities: number;
  /** Those of them that stage 2 decided. */
  refined: number;
  /** Messages that could not be used. */
  deadLetters: number;
  /** Exact repeats, which were ignored. */
  repeats: number;
  /** Records without a value, which were ignored. */
  tombstones: number;
}

/** What is counted of one outcome, once it is published. */
export interface Tally {
  part?: {
    closedBy: ClosingReason;
    /** By `performance.now()`. */
    closedAt: number;
    messages: number;
    characters: number;
    entities: Entity[];
  };
  events: readonly unknown[];
  deadLetters: DeadLetter[];
}

/** The present state of one channel. */
export interface ChannelGauges {
  name: string;
  open: number;
  remembered: number;
  lag?: number;
}

const LATENCY_BOUNDS = [0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, Infinity];

type Sample = [labels: string, value: number];

/** Counts what is published, so work that a crash or a rebalance repeats is not counted twice. */
export class Metrics {
  readonly totals: Totals = {
    messages: 0,
    characters: 0,
    parts: 0,
    events: 0,
    entities: 0,
    refined: 0,
    deadLetters: 0,
    repeats: 0,
    tombstones: 0,
  };
  readonly channels = new Set<ChannelGauges>();
  ready = false;
  model?: string;
  #reasons = new Map<ClosingReason, number>(CLOSING_REASONS.map((reason) => [reason, 0]));
  #codes = new Map<DeadLetterCode, number>(DEAD_LETTER_CODES.map((code) => [code, 0]));
  #latencies = LATENCY_BOUNDS.map(() => 0);
  #latencySum = 0;

  count({ part, events, deadLetters }: Tally): void {
    const { totals } = this;
    totals.events += events.length;
    totals.deadLetters += deadLetters.length;
    for (const { code } of deadLetters) this.#codes.set(code, (this.#codes.get(code) ?? 0) + 1);
    if (!part) return;
    totals.parts++;
    totals.messages += part.messages;
    totals.characters += part.characters;
    totals.entities += part.entities.length;
    for (const { stage } of part.entities) if (stage === "refined") totals.refined++;
    this.#reasons.set(part.closedBy, this.#reasons.get(part.closedBy)! + 1);
    const seconds = (performance.now() - part.closedAt) / 1000;
    this.#latencies[LATENCY_BOUNDS.findIndex((bound) => seconds <= bound)]++;
    this.#latencySum += seconds;
  }

  /** In Prometheus's text format. */
  render(): string {
    const { totals } = this;
    const by = (name: string, counts: Iterable<[string, number]>): Sample[] =>
      Array.from(counts, ([value, count]) => [`{${name}=${JSON.stringify(value)}}`, count]);
    const gauge = (field: "open" | "remembered" | "lag") =>
      by(
        "channel",
        [...this.channels].flatMap(({ name, [field]: value }) =>
          value === undefined ? [] : [[name, value]]
        ),
      );
    const stages = { draft: totals.entities - totals.refined, refined: totals.refined };
    const ignored = { repeat: totals.repeats, tombstone: totals.tombstones };
    return [
      family("info", "The model in use.", by("model", this.model ? [[this.model, 1]] : [])),
      family("ready", "1 while input is being taken.", Number(this.ready)),
      family("messages_total", "Messages published in events.", totals.messages),
      family("characters_total", "Text tagged, in UTF-16 units.", totals.characters),
      family("events_total", "Events published.", totals.events),
      family("parts_total", "Parts published.", by("closed_by", this.#reasons)),
      family("entities_total", "Entities published.", by("stage", Object.entries(stages))),
      family("dead_letters_total", "Messages refused.", by("code", this.#codes)),
      family("ignored_total", "Records skipped.", by("reason", Object.entries(ignored))),
      family("open_documents", "Documents in the window.", gauge("open")),
      family("remembered_documents", "Documents that may get another part.", gauge("remembered")),
      family("lag_records", "Offsets that have not been read.", gauge("lag")),
      family("resident_memory_bytes", "Memory of the process.", Deno.memoryUsage().rss),
      family("latency_seconds", "From a part's closing to its publication.", this.#histogram()),
    ].join("");
  }

  #histogram(): Sample[] {
    let count = 0;
    const buckets = LATENCY_BOUNDS.map((bound, i): Sample => [
      `_bucket{le="${bound === Infinity ? "+Inf" : bound}"}`,
      count += this.#latencies[i],
    ]);
    return [...buckets, ["_sum", this.#latencySum], ["_count", count]];
  }
}

function family(name: string, help: string, samples: number | Sample[]): string {
  const type = name.endsWith("_total")
    ? "counter"
    : name.endsWith("_seconds")
    ? "histogram"
    : "gauge";
  const lines = (typeof samples === "number" ? [["", samples]] : samples)
    .map(([labels, value]) => `docl_${name}${labels} ${value}\n`);
  return `# HELP docl_${name} ${help}\n# TYPE docl_${name} ${type}\n${lines.join("")}`;
}
