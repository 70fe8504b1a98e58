import { LRUCache } from "../deps/lru_cache.ts";
import type { Article } from "./article.ts";
import type { ArticleStore } from "./store.ts";

/** Searches whose results are kept, so that an open page costs only the new articles. */
const MAX_KEPT = 16;

/** For each letter, itself and the accented Latin letters that are made from it. */
const VARIANTS = Map.groupBy(
  Array.from({ length: 0x1f00 - 0x61 }, (_, i) => String.fromCharCode(0x61 + i))
    .filter((letter) => /^[a-z]\p{M}*$/u.test(letter.normalize("NFD"))),
  (letter) => letter.normalize("NFD")[0],
);

/** Finds the articles that have every word and quoted phrase. */
export class Searches {
  /** `found` has the revisions of the matches among the articles up to `revision`. */
  readonly #kept = new LRUCache<string, { revision: number; found: Set<number> }>({
    max: MAX_KEPT,
  });

  constructor(private readonly store: ArticleStore) {}

  matches(search: string): Article[] {
    const patterns = patternsOf(search);
    const before = this.#kept.get(search);
    const matches = this.store.articles().filter(({ revision, pieces }) =>
      before && revision <= before.revision
        ? before.found.has(revision)
        : patterns.every((pattern) => pieces.some(({ text }) => pattern.test(text)))
    );

    const found = new Set(matches.map(({ revision }) => revision));
    this.#kept.set(search, { revision: this.store.revision, found });
    return matches;
  }
}

/** Latin, Greek and Cyrillic. Other scripts have no spaces, or join particles to their words. */
const WORD_SIGN = "[a-z\\dÀ-ÖØ-ɏΆ-ԯḀ-ỿ]";
const IS_WORD_SIGN = new RegExp(WORD_SIGN, "i");
/** What a sentence puts around a word. `C#`, `@ann` and `5%` keep their signs. */
const EDGES = /^(?:(?![#%&@])\p{P})+|(?:(?![#%&@])\p{P})+$/gu;

/**
 * A word matches at a word's start. A quoted phrase, or an abbreviation such as AI, matches whole
 * words. Case is ignored, and a plain letter also matches its accented forms.
 */
export function patternsOf(search: string): RegExp[] {
  const terms = search.normalize().split(/["“”„«»]/).flatMap((stretch, i) =>
    (i % 2 ? [stretch.trim()] : stretch.split(/\s+/))
      .map((term) => ({ text: term.replace(EDGES, ""), isQuoted: i % 2 === 1 }))
  ).filter(({ text }) => text);
  // A search of nothing but signs looks for them.
  if (terms.length === 0) {
    return /[^\s"“”„«»]/.test(search) ? [patternOf(search.trim(), false)] : [];
  }
  return terms.map(({ text, isQuoted }) =>
    patternOf(text, isQuoted || /^\p{Lu}{2,3}$/u.test(text))
  );
}

function patternOf(term: string, isWhole: boolean): RegExp {
  const signs = Array.from(term.toLowerCase().replace(/\s+/g, " "), (sign) => {
    if (sign === " ") return "\\s+";
    if (sign === "'" || sign === "’") return "['’]";
    return VARIANTS.has(sign) ? `[${VARIANTS.get(sign)!.join("")}]` : RegExp.escape(sign);
  }).join("");
  // Looking back only after a match lets the engine skip through the text.
  const atStart = IS_WORD_SIGN.test(term[0]) ? `(?<!${WORD_SIGN}${signs})` : "";
  const atEnd = isWhole && IS_WORD_SIGN.test(term.at(-1)!) ? `(?!${WORD_SIGN})` : "";
  return new RegExp(signs + atStart + atEnd, "i");
}
