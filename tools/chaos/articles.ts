// The workload of whole articles, with corrections and deletions, and its checker.
import type { Buffer } from "node:buffer";
import { isDeepStrictEqual } from "node:util";
import type { DeadLetter, DocumentEvent, PublishedEvent } from "../../src/events/events.ts";
import type { Random } from "../../src/random.ts";
import { FOREIGN_FRAMES } from "../kafka/foreign_news.ts";
import { inventArticle } from "../kafka/news.ts";
import type { Item, Wire } from "./wires.ts";

export interface ArticleInput {
  key: Buffer;
  value: Buffer | null;
  docId: string;
  /** A cut record becomes a dead letter. */
  kind: "version" | "deletion" | "cut";
  /** A version's. */
  item?: Item;
}

export interface ArticleEvidence {
  inputs: ArticleInput[];
  events: PublishedEvent[];
  deadLetters: DeadLetter[];
  /** The events that the same items give from a file. */
  reference: DocumentEvent[];
}

/** Corrections and deletions go to one of this many latest articles. */
const RECENT = 40;
const SHARES = { deletion: 0.08, cut: 0.03, correction: 0.2 };
/** Three in ten are English. No bundled model reads the Russian ones. */
const LANGUAGES = ["en", "en", "en", ...Object.keys(FOREIGN_FRAMES)];

/** An endless, seeded run of articles, corrections, deletions and cut records. */
export class ArticleWorkload {
  readonly decoy: ArticleInput;
  readonly #random: Random;
  readonly #wire: Wire;
  readonly #texts?: string[][];
  readonly #recent: { item: Item; language?: string }[] = [];
  #articles = 0;
  #serials = 0;

  /** `texts` has articles as lists of paragraphs, and is gone through again and again. */
  constructor(random: Random, wire: Wire, texts?: string[][]) {
    this.#random = random;
    this.#wire = wire;
    this.#texts = texts;
    this.decoy = this.#version(this.#item(-1, ["Never committed"]));
  }

  take(count: number): ArticleInput[] {
    // An article is as much work as several messages.
    return Array.from({ length: Math.ceil(count / 3) }, () => this.#next()).flat();
  }

  /** What it takes for each of `texts` to have been sent. */
  finish(): ArticleInput[] {
    const rest = [];
    while (this.#articles < (this.#texts?.length ?? 0)) rest.push(...this.#next());
    return rest;
  }

  #next(): ArticleInput[] {
    const random = this.#random;
    let roll = random.next();
    if (this.#recent.length > 0) {
      const { item, language } = random.pick(this.#recent);
      if ((roll -= SHARES.deletion) < 0) {
        return this.#wire.deletion(item).map((value) => this.#input("deletion", item, value));
      }
      if ((roll -= SHARES.cut) < 0) {
        return [this.#input("cut", item, this.#wire.version(item).subarray(0, -1))];
      }
      if (roll < SHARES.correction) {
        const [title] = inventArticle(random, { sentences: 1, brief: true, language });
        return [this.#version({ ...item, title }, item)];
      }
    }
    const number = this.#articles++, language = this.#texts ? undefined : random.pick(LANGUAGES);
    const item = this.#item(
      number,
      this.#texts?.[number % this.#texts.length] ??
        inventArticle(random, { sentences: 2 + random.below(6), language }),
    );
    if (this.#recent.push({ item, language }) > RECENT) this.#recent.shift();
    return [this.#version(item)];
  }

  #item(id: number, [title, ...body]: string[]): Item {
    const url = `https://news.example/${id}`;
    return { ...this.#wire.isTable && { id }, url, title, content: body.join("\n\n"), author: "" };
  }

  #version(draft: Item, before?: Item): ArticleInput {
    const item = { ...draft, author: `${this.#serials++}` };
    return { ...this.#input("version", item, this.#wire.version(item, before)), item };
  }

  #input(kind: ArticleInput["kind"], item: Item, value: Buffer | null): ArticleInput {
    return { kind, key: this.#wire.key(item), value, docId: `${item.id ?? item.url}` };
  }
}

/** What is wrong, in words. Nothing, when delivery was exact. */
export function articleViolations(evidence: ArticleEvidence): string[] {
  const { inputs, events, deadLetters, reference } = evidence;
  const cut = inputs.filter(({ kind }) => kind === "cut");
  const sent = Map.groupBy(inputs.filter(({ kind }) => kind !== "cut"), ({ docId }) => docId);
  const published = Map.groupBy(events, ({ docId }) => docId);
  const history = (docId: string) => ({
    sent: sent.get(docId)?.map(({ item }) => item?.author ?? "retraction"),
    published: published.get(docId)?.map((event) =>
      event.kind === "document" ? serialOf(event) : event.kind
    ),
  });
  const wrong = [...new Set([...sent.keys(), ...published.keys()])]
    .map((docId) => ({ docId, ...history(docId) }))
    .filter(({ sent, published }) => !isDeepStrictEqual(sent, published))
    .map(({ docId, sent, published }) => `${docId} (in: ${sent}; out: ${published})`);

  const expected = new Map(reference.map((event) => [serialOf(event), contentOf(event)]));
  const different = events.filter((event) => event.kind === "document")
    .filter((event) => !isDeepStrictEqual(contentOf(event), expected.get(serialOf(event))))
    .map(({ docId }) => docId);

  // A dead letter may hold only the start of its record, but its place is its own.
  const places = new Set(deadLetters.map(({ position }) => JSON.stringify(position)));
  const findings: [string[], string][] = [
    [wrong, "articles have versions or retractions that were lost, repeated or reordered"],
    [different, "events differ from the run with no faults"],
  ];
  const found = findings.filter(([items]) => items.length > 0)
    .map(([items, what]) => `${items.length} ${what}, such as ${items.slice(0, 3).join(", ")}`);
  if (places.size !== cut.length || deadLetters.length !== cut.length) {
    found.push(
      `${cut.length} cut records gave ${deadLetters.length} dead letters for ${places.size}`,
    );
  }
  return found;
}

/** In Avro, `meta` is JSON text. */
function serialOf({ meta }: DocumentEvent): string {
  return (typeof meta === "string" ? JSON.parse(meta) : meta as Item | undefined)?.author;
}

function contentOf({ docId, language, model, messages, entities }: DocumentEvent): unknown {
  return [
    docId,
    language,
    model,
    messages.map(({ field, text }) => [field, text]),
    entities.map(({ seq, start, end, type, text }) => [seq, start, end, type, text]),
  ];
}
