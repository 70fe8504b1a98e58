// Compares the names of two organisations, or of anything else that is not a person.

import { areRelatedForms } from "./legal_forms.ts";
import { SIDES } from "./organisation.ts";
import type { NameMatch, ParsedName } from "./parsed_name.ts";
import { areSpellings } from "./spelling.ts";
import { PREPOSITIONS } from "./vocabulary.ts";

const SCORES = {
  /** Shortened words, spaces, small words or a transliteration. */
  spelling: 0.93,
  /** `Acme` for `Acme Holdings`. */
  group: 0.9,
  /** `Acme Inc.` for `Acme Corp.` */
  relatedForm: 0.88,
  /** `Merck KGaA` is not `Merck & Co.`, nor `Compass Inc.` the `Compass Group`. */
  otherForm: 0.65,
  /** `Acme` for `Acme Systems`, which is safe only if `Acme` is no ordinary word. */
  trade: 0.7,
  /** `Lund` for `Lund FC`. */
  side: 0.6,
  /** `Rössing` for `Rössing Uranium`. */
  start: 0.5,
  acronym: 0.45,
};
/** The score of a name without its trade. */
export const TRADE_SCORE = SCORES.trade;

/** Short brands are often an ordinary word misspelt on purpose, as `Lyft` is. */
const MIN_RESPELT_LENGTH = 7;

export function compareOrganisations(a: ParsedName, b: ParsedName): NameMatch | undefined {
  const match = compareWhole(a, b) ?? compareShortened(a, b) ?? compareShortened(b, a);
  if (!match || !a.legalForm || !b.legalForm || a.legalForm === b.legalForm) return match;
  const score = areRelatedForms(a.legalForm, b.legalForm) ? SCORES.relatedForm : SCORES.otherForm;
  return score < match.score ? { score, by: "form" } : match;
}

function compareWhole(a: ParsedName, b: ParsedName): NameMatch | undefined {
  if (a.words.join(" ") === b.words.join(" ")) return { score: 1, by: "name" };
  const isSame = a.words.join("") === b.words.join("") || areAlike(a.main, b.main);
  return isSame ? { score: SCORES.spelling, by: "spelling" } : undefined;
}

function areAlike(a: string[], b: string[]): boolean {
  if (a.length !== b.length) return a.join("") === b.join("");
  return a.every((word, i) =>
    word === b[i] || withoutUmlauts(word) === b[i] || word === withoutUmlauts(b[i]) ||
    Math.min(word.length, b[i].length) >= MIN_RESPELT_LENGTH && areSpellings(word, b[i])
  );
}

function withoutUmlauts(word: string): string {
  return word.length > 4 ? word.replace(/(?<=[aou])e(?=[^s]|s.)/g, "") : word;
}

function compareShortened(short: ParsedName, long: ParsedName): NameMatch | undefined {
  const { main, tradingName, stem } = long;
  if (short.words.length === 1 && isAcronym(short.words[0], long)) {
    return { score: SCORES.acronym, by: "acronym" };
  }
  if (long.role !== "organisation") return undefined;
  const is = (length: number) =>
    length < main.length && areAlike(short.main, main.slice(0, length));
  let score;
  if (is(tradingName)) score = SCORES.group;
  else if (is(stem)) score = SIDES.has(main[stem]) ? SCORES.side : SCORES.trade;
  else if (short.legalForm && long.legalForm) return undefined;
  else if (is(short.main.length) && !isCutAtPreposition(short, long)) score = SCORES.start;
  else return undefined;
  // With its legal form a name is whole, unless the other has the same: `Acme (India) Ltd`.
  const isWhole = short.legalForm && short.legalForm !== long.legalForm;
  if (isWhole && score > SCORES.otherForm) return { score: SCORES.otherForm, by: "form" };
  return { score, by: "short" };
}

/** The `Bank of Peru` is not every `Bank`. */
function isCutAtPreposition({ words }: ParsedName, long: ParsedName): boolean {
  return PREPOSITIONS.has(long.words[words.length]);
}

/** Both `DOJ` and `FBI`: with the small words and without, and with or without what ends the name. */
function isAcronym(letters: string, { words, main, stem, legalForm }: ParsedName): boolean {
  if (letters.length < 2 || letters[0] !== words[0][0] && letters[0] !== main[0][0]) return false;
  return [words, main, main.slice(0, stem)].some((some) => {
    const initials = some.map((word) => word[0]).join("");
    return some.length > 1 && (letters === initials || letters === initials + legalForm?.[0]);
  });
}
