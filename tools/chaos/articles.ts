// The workload of whole articles: a news API's items in Avro, with Avro keys, read back in Avro.
import { Buffer } from "node:buffer";
import { isDeepStrictEqual } from "node:util";
import type { DeadLetter, DocumentEvent, PublishedEvent } from "../../src/events/events.ts";
import type { Random } from "../../src/random.ts";
import { inventArticle } from "../kafka/news.ts";
import { ARTICLE_SCHEMA, type StandInRegistry } from "../registry/stand_in.ts";
import { TOPICS } from "./stage.ts";

/** Its `author` is a serial number, by which the checker follows it. */
export interface Item {
  url: string;
  title: string;
  content: string;
  author: string;
}

export interface ArticleInput {
  key: Buffer;
  value: Buffer | null;
  url: string;
  /** Only a version that can be decoded has it. */
  item?: Item;
}

export interface ArticleEvidence {
  inputs: ArticleInput[];
  events: PublishedEvent[];
  deadLetters: DeadLetter[];
  /** The events that the same items give from a file. */
  reference: DocumentEvent[];
}

/** Corrections and tombstones go to one of this many latest articles. */
const RECENT = 40;
const SHARES = { tombstone: 0.08, cut: 0.03, correction: 0.2 };

const LATER_SCHEMA = {
  ...ARTICLE_SCHEMA,
  fields: [{ name: "views", type: "long", default: 0 }, ...ARTICLE_SCHEMA.fields],
};

/** An endless, seeded run of articles, corrections, tombstones and cut records, in two schemas. */
export class ArticleWorkload {
  readonly decoy: ArticleInput;
  readonly #random: Random;
  readonly #texts?: string[][];
  readonly #writeKey: (url: string) => Buffer;
  readonly #writers: ((item: Item) => Buffer)[];
  readonly #recent: Item[] = [];
  #articles = 0;
  #serials = 0;

  /** `texts` has articles as lists of paragraphs, and is gone through again and again. */
  constructor(random: Random, registry: StandInRegistry, texts?: string[][]) {
    this.#random = random;
    this.#texts = texts;
    this.#writeKey = registry.avroWriter(`${TOPICS.input}-key`, "string");
    this.#writers = [ARTICLE_SCHEMA, LATER_SCHEMA]
      .map((schema) => registry.avroWriter(`${TOPICS.input}-value`, schema));
    this.decoy = this.#version({ url: "decoy", title: "Never committed", content: "", author: "" });
  }

  take(count: number): ArticleInput[] {
    // An article is as much work as several messages.
    return Array.from({ length: Math.ceil(count / 3) }, () => this.#next());
  }

  /** What it takes for each of `texts` to have been sent. */
  finish(): ArticleInput[] {
    const rest = [];
    while (this.#articles < (this.#texts?.length ?? 0)) rest.push(this.#next());
    return rest;
  }

  #next(): ArticleInput {
    const random = this.#random;
    let roll = random.next();
    if (this.#recent.length > 0) {
      const earlier = random.pick(this.#recent);
      const { url } = earlier;
      if ((roll -= SHARES.tombstone) < 0) return { key: this.#writeKey(url), value: null, url };
      if ((roll -= SHARES.cut) < 0) {
        const { key, value } = this.#version(earlier);
        return { key, value: value!.subarray(0, -1), url };
      }
      if (roll < SHARES.correction) {
        const [title] = inventArticle(random, { sentences: 1, brief: true });
        return this.#version({ ...earlier, title });
      }
    }
    const number = this.#articles++;
    const [title, ...body] = this.#texts?.[number % this.#texts.length] ??
      inventArticle(random, { sentences: 2 + random.below(6) });
    const item = {
      url: `https://news.example/${number}`,
      title,
      content: body.join("\n\n"),
      author: "",
    };
    if (this.#recent.push(item) > RECENT) this.#recent.shift();
    return this.#version(item);
  }

  #version(draft: Item): ArticleInput {
    const item = { ...draft, author: `${this.#serials++}` };
    const value = this.#random.pick(this.#writers)(item);
    return { key: this.#writeKey(item.url), value, url: item.url, item };
  }
}

/** What is wrong, in words. Nothing, when delivery was exact. */
export function articleViolations(evidence: ArticleEvidence): string[] {
  const { inputs, events, deadLetters, reference } = evidence;
  const cut = inputs.filter(({ value, item }) => value && !item);
  const sent = Map.groupBy(inputs.filter(({ value, item }) => item || !value), ({ url }) => url);
  const published = Map.groupBy(events, ({ docId }) => docId);
  const history = (url: string) => ({
    sent: sent.get(url)?.map(({ item }) => item?.author ?? "retraction"),
    published: published.get(url)?.map((event) =>
      event.kind === "document" ? serialOf(event) : event.kind
    ),
  });
  const wrong = [...new Set([...sent.keys(), ...published.keys()])]
    .map((url) => ({ url, ...history(url) }))
    .filter(({ sent, published }) => !isDeepStrictEqual(sent, published))
    .map(({ url, sent, published }) => `${url} (in: ${sent}; out: ${published})`);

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

function contentOf({ docId, messages, entities }: DocumentEvent): unknown {
  return [
    docId,
    messages.map(({ field, text }) => [field, text]),
    entities.map(({ seq, start, end, type, text }) => [seq, start, end, type, text]),
  ];
}
