// Links organisations, and the people and other things of a user's knowledge base, one at a time.

import type { Candidate, KnowledgeBase } from "../knowledge/knowledge_base.ts";
import { DESCRIPTORS, keyOf, trimmed, wordsOf } from "../knowledge/name_key.ts";
import { Form } from "../knowledge/thing.ts";
import { cachedByName, type Name } from "./names.ts";
import type { Choice } from "./place_linker.ts";
import type { Doc, Group } from "./doc.ts";

/** In units of log odds, beside a thing's rank. */
const WEIGHTS = {
  none: 5.2,
  severalWords: 2.2,
  legalForm: 1,
  /** A name with its legal form is a full one, and so not short for another. */
  shortWithLegalForm: -3,
  otherLegalForm: -7,
  /** An acronym, or one word of a person's name, has many bearers that no base lists. */
  ambiguous: -1.5,
  short: -1,
  variant: -1.5,
  /** A town's name is most often its team. */
  alsoTown: -3,
  sameCountry: 1,
  otherCountry: -2,
  ticker: 8,
  earlier: 6,
};
/** From this rank on, a name is not taken as short for a longer one that starts with it. */
const WELL_KNOWN = 6.5;

/** The countries that have a legal form. */
const HOMES = new Map(Object.entries({
  plc: ["GB", "IE", "NG"],
  ag: ["DE", "CH", "AT"],
  gmbh: ["DE", "CH", "AT"],
  ab: ["SE", "FI"],
  spa: ["IT"],
  pty: ["AU", "ZA"],
}));

/** `(NASDAQ: AAPL)`, `(AAPL)`, `($AAPL)` or `<AAPL.O>` after a name. */
const TICKER_AFTER =
  /\.?,? ?(?:Inc\.? |Corp\.? )?[(<]\s*((?:NYSE|NASDAQ|Nasdaq|AMEX|OTC)[A-Za-z ]{0,9}: ?|\$)?([A-Z]{1,5}(?:[.-][AB](?![A-Z]))?)(\.[A-Z]{1,2})?\s*[)>,;]/y;
const TICKER_BEFORE = /(?<=(?:NYSE|NASDAQ|Nasdaq|AMEX): ?|\$)/y;

interface Scored {
  thing: number;
  score: number;
  /** Left out for what is known everywhere. */
  country?: string;
}

export class NameLinker {
  constructor(private readonly kb: KnowledgeBase) {}

  standsAlone(name: Name): boolean {
    return this.#thingsOf(name).some(({ score }) => score >= WELL_KNOWN);
  }

  /** The likeliest thing of this name. `countries` are those of the document's places. */
  resolve(
    name: Name,
    context?: { doc: Doc; group: Group; countries: ReadonlySet<string> },
  ): Choice | undefined {
    let things = this.#thingsOf(name);
    if (context && name.role === "organisation") things = this.#byTicker(things, name, context);
    if (things.length === 0) return undefined;
    const earlierId = context?.doc.earlier?.linkedIds.get(name.key);
    let total = Math.exp(WEIGHTS.none), best = { thing: -1, odds: 0 };
    for (let { thing, score, country } of things) {
      if (country && context?.countries.size) {
        score += context.countries.has(country) ? WEIGHTS.sameCountry : WEIGHTS.otherCountry;
      }
      if (earlierId && this.kb.describe(thing).id === earlierId) score += WEIGHTS.earlier;
      const odds = Math.exp(score);
      total += odds;
      if (odds > best.odds) best = { thing, odds };
    }
    return { thing: best.thing, confidence: best.odds / total };
  }

  readonly #thingsOf = cachedByName((name): Scored[] => {
    const role = name.role === "person" || name.role === "organisation" ? name.role : "other";
    let all = this.kb.find(name.key), handicap = 0;
    if (all.length === 0 && role === "organisation" && name.words.length > 1) {
      const shorter = keyOf(trimmed(name.words, DESCRIPTORS));
      // "Nissan Motor" is "Nissan", but "Apple Industries" is not "Apple".
      if (/ (?:group|holdings?|motors?)$/.test(name.key)) {
        [all, handicap] = [
          this.kb.find(shorter).filter(({ form }) => form !== Form.short),
          WEIGHTS.short,
        ];
      }
    }
    return all
      .filter((each) => each.role === role && (each.form !== Form.acronym || name.inCapitals))
      .map((each) => {
        const country = role === "organisation" ? this.kb.stored(each.thing).country : undefined;
        const isForeign = country && HOMES.get(name.words.at(-1)!)?.includes(country) === false;
        return {
          thing: each.thing,
          score: handicap + scoreOf(each, name, all) + (isForeign ? WEIGHTS.otherLegalForm : 0),
          country: each.rank < WELL_KNOWN ? country : undefined,
        };
      });
  });

  /** Raises the company whose ticker stands beside a mention, or is the mention. */
  #byTicker(things: Scored[], name: Name, context: { doc: Doc; group: Group }): Scored[] {
    const { entities, texts } = context.doc;
    for (const index of context.group.mentions) {
      const { start, end } = entities[index], text = texts[index];
      TICKER_AFTER.lastIndex = end, TICKER_BEFORE.lastIndex = start;
      const isTicker = name.inCapitals && TICKER_BEFORE.test(text);
      const ticker = isTicker ? name.text : TICKER_AFTER.exec(text)?.[2];
      const [listed] = ticker ? this.kb.find(`#${ticker.replace(".", "-")}`) : [];
      if (!listed) continue;
      // Brackets also hold acronyms, so the name has to fit too.
      const fits = isTicker || things.some(({ thing }) => thing === listed.thing) ||
        wordsOf(this.kb.stored(listed.thing).name)[0] === name.words[0];
      if (!fits) continue;
      const others = things.filter(({ thing }) => thing !== listed.thing);
      return [{ thing: listed.thing, score: listed.rank + WEIGHTS.ticker }, ...others];
    }
    return things;
  }
}

function scoreOf({ rank, form }: Candidate, name: Name, rivals: Candidate[]): number {
  const isOneWord = !name.key.includes(" "), hasLegalForm = trimmed(name.words) !== name.words;
  let score = rank;
  if (form === Form.short && hasLegalForm) return score + WEIGHTS.shortWithLegalForm;
  if (form === Form.short) score += WEIGHTS.short;
  if (form === Form.variant) score += WEIGHTS.variant;
  if (!isOneWord) score += WEIGHTS.severalWords;
  if (hasLegalForm) return score + WEIGHTS.legalForm;
  if (isOneWord && (name.role === "person" || name.inCapitals && name.key.length <= 3)) {
    score += WEIGHTS.ambiguous * (name.role === "person" ? 2 : 1);
  }
  const isTown = rivals.some((rival) =>
    rival.role === "place" && rival.form === Form.name && rival.rank > Math.max(4.7, rank - 2.5)
  );
  return isTown ? score + WEIGHTS.alsoTown : score;
}
