// The languages' words for names, as sets. A name keeps its title and its particles abroad, and a
// watchlist has no language, so most sets are the union of all languages.

import { names as de } from "../lang/de/names.ts";
import { names as en } from "../lang/en/names.ts";
import { names as es } from "../lang/es/names.ts";
import { names as fr } from "../lang/fr/names.ts";
import { names as it } from "../lang/it/names.ts";
import type { NameWords } from "../lang/name_words.ts";
import { names as nl } from "../lang/nl/names.ts";
import { names as pt } from "../lang/pt/names.ts";

const LANGUAGES: Record<string, NameWords> = { en, fr, de, es, pt, it, nl };

/** The words or phrases of a list that is separated by white space. */
export function listed(list = ""): string[] {
  return list.split(/\s+/).filter(Boolean).map((word) => word.replaceAll("_", " "));
}

function inAnyLanguage(field: Exclude<keyof NameWords, "genitive">): ReadonlySet<string> {
  return new Set(Object.values(LANGUAGES).flatMap((words) => listed(words[field])));
}

export const TITLES = inAnyLanguage("titles");
export const RANKS = inAnyLanguage("ranks");
export const HONOURS = inAnyLanguage("honours");
export const PARTICLES = inAnyLanguage("particles");
export const AND = inAnyLanguage("and");
export const FORMERLY = inAnyLanguage("formerly");
export const PREPOSITIONS = inAnyLanguage("prepositions");
/** What an acronym or a register may leave out. */
export const SMALL_WORDS = inAnyLanguage("articles").union(PREPOSITIONS).union(AND);

/** What counts only in the text of one language. */
export interface LocalWords {
  titles: ReadonlySet<string>;
  articles: ReadonlySet<string>;
  genitive?: RegExp;
}

const LOCAL = new Map(
  Object.entries(LANGUAGES).map(([code, { localTitles, articles, genitive }]) => [code, {
    titles: new Set(listed(localTitles)),
    articles: new Set(listed(articles)),
    genitive,
  }]),
);

/** A list, a knowledge base and a language without data are read as English. */
export function localWords(language = "en"): LocalWords {
  return LOCAL.get(language) ?? LOCAL.get("en")!;
}
