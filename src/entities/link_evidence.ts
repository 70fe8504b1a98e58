// What a document says about who its names are: its countries, its topics, and the words beside
// each mention.

import { cuesOf, TOPICS } from "../lang/cues.ts";
import type { Doc } from "./doc.ts";
import type { Facts } from "./entry_facts.ts";
import type { Features } from "./link_features.ts";
import { ANY_SPORT, bitOf, forTopics, lexiconOf, SOME_SPORT, topicsOfWords } from "./topics.ts";

/** What stands beside a group's first mentions. */
export interface Beside {
  topics: number;
  country?: string;
  hasAge: boolean;
  /** The share of mentions that stand where a team would. */
  asTeam: number;
  ticker?: string;
}

const MAX_MENTIONS_READ = 4;
/** In characters: an office before a name, a description after it, and a country's distance from it. */
const [BEFORE, AFTER, COUNTRY_GAP] = [32, 64, 28];
const PRIVATE = bitOf("private"), SPORT = TOPICS.indexOf("sport");

/** The last words of a clause. A full stop may end a short title, such as `Sen.`. */
const CLAUSE_END = /(?:[\p{L}-]+ |\p{Lu}\p{Ll}{1,3}\. ){1,3}$/u;
const PLAIN_GAP = /^(?:['’]s)?[\p{L} -]*$/u;
const COUNTRY_AFTER = /^ ?\( ?$|^ (?:of|from) (?:the )?$/;
const AGE_AFTER = /,? \(?\d\d\)?,|, (?:an? |aged? )?\d\d(?:-year|\b)/y;
const AGE_BEFORE = /(?<=\d-year-old )/y;
/** `(NASDAQ: AAPL)`, `(AAPL)`, `($AAPL)` or `<AAPL.O>` after a name. */
const TICKER_AFTER =
  /\.?,? ?(?:Inc\.? |Corp\.? )?[(<]\s*(?:[A-Z][A-Za-z ]{1,15}: ?|\$)?([A-Z\d]{1,10}(?:[.-][AB](?![A-Z]))?)(?:\.[A-Z]{1,2})?\s*[)>,;]/y;
const TICKER_BEFORE = /(?<=(?:NYSE|NASDAQ|Nasdaq|AMEX): ?|\$)/y;

/** Whether a sticky pattern, if the language has it, matches at a place in a text. */
export function matchesAt(pattern: RegExp | undefined, text: string, at: number): boolean {
  if (!pattern) return false;
  pattern.lastIndex = at;
  return pattern.test(text);
}

/** 0.5 for one piece of evidence, and never more than 1. */
export const saturated = (count: number): number => count / (count + 1);

export class Evidence {
  /** For each entity that is a linked place or nationality, its country. */
  readonly #countryOf: (string | undefined)[] = [];
  readonly #countries = new Map<string, number>();
  #placed = 0;
  #topics?: Float32Array;

  /** The document's places are linked by now. */
  constructor(readonly doc: Doc) {
    for (const { link, mentions } of doc.groups) {
      if (!link?.country) continue;
      for (const index of mentions) this.#countryOf[index] = link.country;
      this.addCountry(link.country, mentions.length);
    }
  }

  addCountry(country: string, mentions: number): void {
    this.#countries.set(country, (this.#countries.get(country) ?? 0) + mentions);
    this.#placed += mentions;
  }

  /** The country that most of the document's places are in, if there is one. */
  get mainCountry(): string | undefined {
    for (const [country, count] of this.#countries) if (count > 0.6 * this.#placed) return country;
  }

  /** For each topic, how much the words show it, from 0 to 1. A long text needs more of them. */
  get topics(): Float32Array {
    if (this.#topics) return this.#topics;
    const counts = new Float32Array(TOPICS.length), lexicon = lexiconOf(cuesOf(this.doc.lang));
    const count = (topic: number) => counts[topic]++;
    let length = 0;
    for (const { tokens } of this.doc.sentences) {
      length += tokens.length;
      for (const { form } of tokens) {
        const topics = lexicon.get(form);
        if (topics) forTopics(topics & SOME_SPORT ? topics | 1 << SPORT : topics, count);
      }
    }
    const needed = Math.sqrt(Math.max(1, length / 100));
    return this.#topics = counts.map((each) => saturated(each / needed));
  }

  get sport(): number {
    return this.topics[SPORT];
  }

  /** The country of the `Kenyan` in `Kenyan runner X`, or of `X (Kenya)` and `X of Kenya`. */
  countryBeside(index: number): string | undefined {
    const { entities, texts } = this.doc, { seq, start, end } = entities[index];
    const before = entities[index - 1], after = entities[index + 1];
    const next = this.#countryOf[index + 1], last = this.#countryOf[index - 1];
    if (
      next && after.seq === seq && after.start - end < 12 &&
      COUNTRY_AFTER.test(texts[index].slice(end, after.start))
    ) return next;
    if (!last || before.seq !== seq || start - before.end > COUNTRY_GAP) return undefined;
    const gap = texts[index].slice(before.end, start);
    const isAttribute = /^['’]s | 's /.test(gap) || gap === " " ||
      this.doc.names[index].role === "person" && gap.split(" ").length <= 5;
    return isAttribute && PLAIN_GAP.test(gap.trimStart()) ? last : undefined;
  }

  beside(mentions: number[]): Beside {
    const { entities, texts, names, lang } = this.doc,
      cues = cuesOf(lang),
      read = mentions.slice(0, MAX_MENTIONS_READ);
    const beside: Beside = {
      topics: 0,
      country: undefined,
      hasAge: false,
      asTeam: 0,
      ticker: undefined,
    };
    for (const index of read) {
      const { start, end } = entities[index], text = texts[index];
      const isDescribed = matchesAt(cues.appositionAfter, text, end);
      const words = `${CLAUSE_END.exec(text.slice(Math.max(0, start - BEFORE), start))?.[0] ?? ""}${
        isDescribed ? text.slice(end + 1, end + AFTER).replace(/(?<=.{6})[,.;].*/s, "") : ""
      }`;
      beside.topics |= topicsOfWords(words, cues);
      beside.country ??= this.countryBeside(index);
      beside.hasAge ||= matchesAt(AGE_AFTER, text, end) || matchesAt(AGE_BEFORE, text, start);
      if (matchesAt(cues.teamBefore, text, start) || matchesAt(cues.teamAfter, text, end)) {
        beside.asTeam += 1 / read.length;
      }
      TICKER_AFTER.lastIndex = end;
      const isTicker = names[index].inCapitals && matchesAt(TICKER_BEFORE, text, start);
      beside.ticker ??= isTicker
        ? names[index].text
        : TICKER_AFTER.exec(text)?.[1].replace(".", "-");
    }
    return beside;
  }

  /** How well an entry fits the document, and the words beside a name. */
  features({ link: { country }, topics }: Facts, beside: Beside): Features {
    const inCountry = country && this.#countries.get(country) || 0, strengths = this.topics;
    // That a tennis player plays a sport says little, where the text is of football.
    const own = topics & SOME_SPORT ? topics & ~(1 << SPORT) : topics;
    let topic = 0, otherSport = 0;
    forTopics(own & ~PRIVATE, (index) => topic = Math.max(topic, strengths[index]));
    if (topics & SOME_SPORT) {
      forTopics(
        SOME_SPORT & ~topics,
        (index) => otherSport = Math.max(otherSport, strengths[index] - topic),
      );
    }
    const wide = topics & ANY_SPORT
      ? topics | (topics & SOME_SPORT ? 1 << SPORT : ANY_SPORT)
      : topics;
    const agrees = (beside.topics & wide) !== 0;
    return {
      countryShare: inCountry && inCountry / this.#placed,
      countryNamed: Number(inCountry > 0),
      countryAbsent: country && !inCountry ? saturated(this.#placed) : 0,
      countryBeside: Number(country !== undefined && beside.country === country),
      otherCountryBeside: Number(!!country && !!beside.country && beside.country !== country),
      topic,
      otherTopic: Number(topics !== 0 && topic === 0 && !(topics & ANY_SPORT && this.sport > 0)),
      otherSport,
      sportsText: topics & ANY_SPORT ? this.sport : topics ? -this.sport : 0,
      topicBeside: Number(agrees),
      otherTopicBeside: Number(!agrees && topics !== 0 && (beside.topics & ~PRIVATE) !== 0),
      privateBeside: Number(!agrees && (beside.topics & PRIVATE) !== 0),
      ageBeside: Number(!agrees && beside.hasAge),
      teamBeside: topics & ANY_SPORT ? beside.asTeam : 0,
    };
  }
}
