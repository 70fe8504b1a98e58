import { importPromClient } from "../deps/prom_client.ts";
import { CLOSING_REASONS, DEAD_LETTER_CODES } from "../events/codes.ts";
import type { ClosingReason, DeadLetter, DeadLetterCode } from "../events/events.ts";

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
    entities: number;
    refined: number;
    language?: string;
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

const LATENCY_BUCKETS = [0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30];

type Sample = [labels: Record<string, string | number>, value: number];

/** A metric that is read when it is scraped. A name that ends in `_total` makes it a counter. */
export type Family = [
  name: string,
  help: string,
  read: () => number | Sample[],
  ...labels: string[],
];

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
  /** Partitions that are held up, and since when by `performance.now()`. */
  readonly waits = new Set<{ reason: string; topic: string; partition: number; since: number }>();
  ready = false;
  /** Its id changes with its lists. */
  tagger?: { readonly model: string };
  #reasons = new Map<ClosingReason, number>(CLOSING_REASONS.map((reason) => [reason, 0]));
  #languages = new Map<string, number>();
  #codes = new Map<DeadLetterCode, number>(DEAD_LETTER_CODES.map((code) => [code, 0]));
  #exposed?: Promise<{ render(): Promise<string>; observe(seconds: number): void }>;

  count({ part, events, deadLetters }: Tally): void {
    const { totals } = this;
    totals.events += events.length;
    totals.deadLetters += deadLetters.length;
    for (const { code } of deadLetters) this.#codes.set(code, (this.#codes.get(code) ?? 0) + 1);
    if (!part) return;
    totals.parts++;
    totals.messages += part.messages;
    totals.characters += part.characters;
    totals.entities += part.entities;
    totals.refined += part.refined;
    this.#reasons.set(part.closedBy, this.#reasons.get(part.closedBy)! + 1);
    const { language = "unknown" } = part;
    this.#languages.set(language, (this.#languages.get(language) ?? 0) + 1);
    const seconds = (performance.now() - part.closedAt) / 1000;
    this.#exposed?.then(({ observe }) => observe(seconds), () => {});
  }

  /** Loads prom-client, which only a server needs. Latencies are counted from here on. */
  expose(more: Family[] = []): void {
    this.#exposed ??= register([...this.#families(), ...more]);
    // A failure to load shows at `render()`, and does not stop the pipeline.
    this.#exposed.catch(() => {});
  }

  /** In Prometheus's text format. */
  async render(): Promise<string> {
    this.expose();
    return await (await this.#exposed!).render();
  }

  #families(): Family[] {
    const { totals } = this;
    const by = (label: string, read: () => Iterable<[string, number | undefined]>) => {
      const samples = () =>
        [...read()].flatMap(([key, n]): Sample[] => n === undefined ? [] : [[{ [label]: key }, n]]);
      return [samples, label] as const;
    };
    const perChannel = (field: "open" | "remembered" | "lag") =>
      by("channel", () => Array.from(this.channels, (each) => [each.name, each[field]]));
    const model = by("model", () => this.tagger ? [[this.tagger.model, 1]] : []);
    const stages = by(
      "stage",
      () => [["draft", totals.entities - totals.refined], ["refined", totals.refined]],
    );
    const ignored = by(
      "reason",
      () => [["repeat", totals.repeats], ["tombstone", totals.tombstones]],
    );
    const waits = () =>
      [...this.waits].map(({ reason, topic, partition, since }): Sample => {
        return [{ reason, topic, partition }, (performance.now() - since) / 1000];
      });
    return [
      ["info", "The model in use.", ...model],
      ["ready", "1 while input is being taken.", () => Number(this.ready)],
      ["messages_total", "Messages published in events.", () => totals.messages],
      ["characters_total", "Text tagged, in UTF-16 units.", () => totals.characters],
      ["events_total", "Events published.", () => totals.events],
      ["parts_total", "Parts published.", ...by("closed_by", () => this.#reasons)],
      [
        "languages_total",
        "Parts published, by language.",
        ...by("language", () => this.#languages),
      ],
      ["entities_total", "Entities published.", ...stages],
      ["dead_letters_total", "Messages refused.", ...by("code", () => this.#codes)],
      ["ignored_total", "Records skipped.", ...ignored],
      ["open_documents", "Documents in the window.", ...perChannel("open")],
      ["remembered_documents", "Documents that may get another part.", ...perChannel("remembered")],
      ["lag_records", "Offsets that have not been read.", ...perChannel("lag")],
      ["waiting_seconds", "Time spent held up.", waits, "reason", "topic", "partition"],
      ["resident_memory_bytes", "Memory of the process.", () => Deno.memoryUsage().rss],
    ];
  }
}

async function register(families: Family[]) {
  const { Counter, Gauge, Histogram, Registry } = await importPromClient();
  const registry = new Registry();
  for (const [name, help, read, ...labelNames] of families) {
    const collect = (): void => {
      const samples = read();
      metric.reset();
      if (typeof samples === "number") metric.inc(samples);
      else for (const [labels, value] of samples) metric.inc(labels, value);
    };
    const options = { name: `docl_${name}`, help, labelNames, registers: [registry], collect };
    const metric = name.endsWith("_total") ? new Counter(options) : new Gauge(options);
  }
  const latency = new Histogram({
    name: "docl_latency_seconds",
    help: "From a part's closing to its publication.",
    buckets: LATENCY_BUCKETS,
    registers: [registry],
  });
  return {
    observe: (seconds: number) => latency.observe(seconds),
    render: async () => (await registry.metrics()).replaceAll("\n\n", "\n"),
  };
}
