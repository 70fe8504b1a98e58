// The languages' words for names, as sets. A name keeps its title and its particles abroad, and a
// watchlist has no language, so most sets are the union of all languages.

import { LANGUAGES } from "../lang/languages.ts";
import type { NameWords } from "../lang/name_words.ts";

type Cases = Pick<NameWords, "genitive" | "undeclined">;

/** The words or phrases of a list that is separated by white space. */
export function listed(list = ""): string[] {
  return list.split(/\s+/).filter(Boolean).map((word) => word.replaceAll("_", " "));
}

function inAnyLanguage(field: Exclude<keyof NameWords, keyof Cases>): ReadonlySet<string> {
  return new Set(LANGUAGES.flatMap(({ names }) => listed(names[field])));
}

export const TITLES = inAnyLanguage("titles");
export const RANKS = inAnyLanguage("ranks");
export const HONOURS = inAnyLanguage("honours");
export const PARTICLES = inAnyLanguage("particles");
export const AND = inAnyLanguage("and");
export const FORMERLY = inAnyLanguage("formerly");
export const COMMON_STARTS = inAnyLanguage("commonStarts");
export const INSTITUTIONS = inAnyLanguage("institutions");
export const CIRCLES = inAnyLanguage("circles");
export const PREFIXES = inAnyLanguage("prefixes");
export const SUFFIXES = inAnyLanguage("suffixes");
export const PREPOSITIONS = inAnyLanguage("prepositions");
/** What an acronym or a register may leave out. */
export const SMALL_WORDS = inAnyLanguage("articles").union(PREPOSITIONS).union(AND);

/** What counts only in the text of one language. */
export interface LocalWords extends Cases {
  titles: ReadonlySet<string>;
  articles: ReadonlySet<string>;
}

const LOCAL = new Map(
  LANGUAGES.map(({ code, names: { localTitles, articles, genitive, undeclined } }) => [code, {
    titles: new Set(listed(localTitles)),
    articles: new Set(listed(articles)),
    genitive,
    undeclined,
  }]),
);

/** A list, a knowledge base and a language without data are read as English. */
export function localWords(language = "en"): LocalWords {
  return LOCAL.get(language) ?? LOCAL.get("en")!;
}
