// What a document says about who its names are: its countries, its topics, and the words beside
// each mention.

import { type Cues, cuesOf, TOPICS } from "../lang/cues.ts";
import type { Doc } from "./doc.ts";
import type { Facts } from "./entry_facts.ts";
import type { Features } from "./link_features.ts";
import { ANY_SPORT, bitOf, forTopics, isLetter, lexiconOf, SOME_SPORT } from "./topics.ts";

/** What stands beside a group's first mentions. */
export interface Beside {
  topics: number;
  country?: string;
  hasAge: boolean;
  /** The share of mentions that stand where a team would. */
  asTeam: number;
}

const MAX_MENTIONS_READ = 4;
/** How far from a name its office may stand, in words, and its country, in characters. */
const [WORDS_BEFORE, COUNTRY_GAP] = [3, 28];
/** A word of the headline or the first sentence counts for more. */
const [LEAD_TOKENS, LEAD_WEIGHT] = [25, 3];
const PRIVATE = bitOf("private"), STAFF = bitOf("staff"), UNKNOWN = PRIVATE | STAFF;
const SPORT = TOPICS.indexOf("sport");
const REGIONAL = TOPICS.indexOf("regional");
/** From this rank on, a person is named in news of any topic. */
const FAMOUS_RANK = 7.5;

/** An age may stand between a name and the rest. */
const CLAUSE = /.{0,6}[^,.;]{0,58}/y;
const PLAIN_GAP = /^(?:['’]s)?[\p{L} -]*$/u;
const COUNTRY_AFTER = /^ ?\( ?$|^ (?:of|from) (?:the )?$/;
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

/** Whether the words beside a name are a private person's, and none of them the entry's. */
export function isPrivate({ link, topics }: Facts, beside: Beside): boolean {
  return link.kind === "person" && (beside.topics & PRIVATE) !== 0 &&
    (beside.topics & topics) === 0;
}

/** 0.5 for one piece of evidence, and never more than 1. */
export const saturated = (count: number): number => count / (count + 1);

export class Evidence {
  /** For each entity that is a linked place or nationality, its country. */
  readonly #countryOf: (string | undefined)[] = [];
  readonly #countries = new Map<string, number>();
  #placed = 0;
  #local = 0;
  #tokens = 0;
  #topics?: Float32Array;

  /** The document's places are linked by now. */
  constructor(readonly doc: Doc) {
    for (const { link, mentions } of doc.groups) {
      if (!link?.country) continue;
      for (const index of mentions) this.#countryOf[index] = link.country;
      this.addCountry(link.country, mentions.length);
      if (link.kind !== "country") this.#local += mentions.length;
    }
  }

  addCountry(country: string, mentions: number): void {
    this.#countries.set(country, (this.#countries.get(country) ?? 0) + mentions);
    this.#placed += mentions;
  }

  /** The country that most of the document's places are in, if there is one. */
  get mainCountry(): string | undefined {
    return this.#countries.entries().find(([, count]) => count > 0.6 * this.#placed)?.[0];
  }

  /** For each topic, how much the words show it, from 0 to 1. A long text needs more of them. */
  get topics(): Float32Array {
    if (this.#topics) return this.#topics;
    const counts = new Float32Array(TOPICS.length), lexicon = lexiconOf(cuesOf(this.doc.lang));
    let length = 0;
    const count = (topic: number) => counts[topic] += length < LEAD_TOKENS ? LEAD_WEIGHT : 1;
    for (const { tokens } of this.doc.sentences) {
      for (const { form } of tokens) {
        length++;
        const topics = lexicon.ofWord(form);
        if (topics) forTopics(topics & SOME_SPORT ? topics | 1 << SPORT : topics, count);
      }
    }
    this.#tokens = length;
    // Other news borrows the words of sport, so they have to be dense.
    const [dense, sparse] = [2 + length / 80, Math.sqrt(4 + length / 100)];
    return this.#topics = counts.map((each, topic) =>
      saturated(each / (topic === SPORT ? dense : sparse))
    );
  }

  get sport(): number {
    return this.topics[SPORT];
  }

  get regional(): number {
    return this.topics[REGIONAL];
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
    const { entities, texts, lang } = this.doc, cues = cuesOf(lang);
    const read = mentions.slice(0, MAX_MENTIONS_READ);
    const beside: Beside = { topics: 0, country: undefined, hasAge: false, asTeam: 0 };
    for (const index of read) {
      const { start, end } = entities[index], text = texts[index];
      beside.topics |= (topicsBefore(text, start, cues) | topicsAfter(text, end, cues)) &
        ~(1 << REGIONAL);
      beside.country ??= this.countryBeside(index);
      beside.hasAge ||= matchesAt(cues.ageAfter, text, end) ||
        matchesAt(cues.ageBefore, text, start);
      if (
        this.sport > 0 &&
        (matchesAt(cues.teamBefore, text, start) || matchesAt(cues.teamAfter, text, end))
      ) {
        beside.asTeam += 1 / read.length;
      }
    }
    return beside;
  }

  /** The ticker that follows one of the first mentions, or that is one. */
  tickerBeside(mentions: number[]): string | undefined {
    const { entities, texts, names } = this.doc;
    for (const index of mentions.slice(0, MAX_MENTIONS_READ)) {
      const { start, end } = entities[index], text = texts[index];
      if (names[index].inCapitals && matchesAt(TICKER_BEFORE, text, start)) {
        return names[index].text;
      }
      TICKER_AFTER.lastIndex = end;
      const ticker = TICKER_AFTER.exec(text)?.[1];
      if (ticker) return ticker.replace(".", "-");
    }
  }

  /** How well an entry fits the document, and the words beside a name. */
  features({ link: { kind }, country, topics }: Facts, rank: number, beside: Beside): Features {
    const inCountry = country && this.#countries.get(country) || 0, strengths = this.topics;
    // That a tennis player plays a sport says little, where the text is of football.
    const own = topics & SOME_SPORT ? topics & ~(1 << SPORT) : topics;
    let topic = 0, otherSport = 0;
    forTopics(own & ~UNKNOWN, (index) => topic = Math.max(topic, strengths[index]));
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
      localText: this.#local / (this.#placed + 2),
      regionalText: beside.country ? 0 : this.regional,
      unsupported: kind !== "person" || agrees || rank >= FAMOUS_RANK
        ? 0
        : saturated(this.#tokens / 150) *
          (topics
            ? Math.max(0, 1 - 2 * Math.max(topic, topics & ANY_SPORT ? this.sport : 0))
            : 0.5),
      topicBeside: Number(agrees),
      otherTopicBeside: Number(!agrees && topics !== 0 && (beside.topics & ~UNKNOWN) !== 0),
      staffBeside: Number(!agrees && (beside.topics & STAFF) !== 0),
      ageBeside: Number(!agrees && beside.hasAge),
      teamBeside: topics & ANY_SPORT ? beside.asTeam : 0,
    };
  }
}

/** Of the last words of the clause. A full stop may end a short title, such as `Sen.`. */
function topicsBefore(text: string, start: number, cues: Cues): number {
  let topics = 0;
  for (
    let count = 0;
    count < WORDS_BEFORE && (text[start - 1] === " " || text[start - 1] === "-");
    count++
  ) {
    const end = text[start - 2] === "." ? start - 2 : start - 1, hasStop = end < start - 1;
    for (start = end; isLetter(text.charCodeAt(start - 1));) start--;
    if (start === end || hasStop && (end - start > 4 || text[start] > "Z")) break;
    // Further off, a private person's trade is someone else's.
    topics |= lexiconOf(cues).ofWord(text, start, end) & (count > 0 ? ~PRIVATE : ~0);
  }
  return topics;
}

/** Of the words that describe a mention, up to the next mark. */
function topicsAfter(text: string, end: number, cues: Cues): number {
  const isRole = matchesAt(cues.roleAfter, text, end);
  if (!isRole && !matchesAt(cues.appositionAfter, text, end)) return 0;
  matchesAt(CLAUSE, text, end);
  return lexiconOf(cues).ofWords(text, end, CLAUSE.lastIndex) & (isRole ? ~0 : ~PRIVATE);
}
