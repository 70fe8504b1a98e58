import { LRUCache } from "../deps/lru_cache.ts";
import type { Article, ArticleStore } from "./store.ts";

/** Searches whose results are kept, so that an open page costs only the new articles. */
const MAX_KEPT = 16;

/** For each letter, itself and the accented Latin letters that are made from it. */
const VARIANTS = Map.groupBy(
  Array.from({ length: 0x1f00 - 0x61 }, (_, i) => String.fromCharCode(0x61 + i))
    .filter((letter) => /^[a-z]\p{M}*$/u.test(letter.normalize("NFD"))),
  (letter) => letter.normalize("NFD")[0],
);

/** Finds the articles that have every word or quoted phrase, at the start of a word. */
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

/** Case is ignored, and a plain letter also matches its accented forms. */
export function patternsOf(search: string): RegExp[] {
  const terms = search.normalize().toLowerCase().split(/["“”]/)
    .flatMap((stretch, i) => i % 2 ? stretch.trim() : stretch.split(/\s+/));
  return terms.filter(Boolean).map((term) => {
    const signs = Array.from(term.replace(/\s+/g, " "), (sign) => {
      if (sign === " ") return "\\s+";
      if (sign === "'" || sign === "’") return "['’]";
      return VARIANTS.has(sign) ? `[${VARIANTS.get(sign)!.join("")}]` : RegExp.escape(sign);
    }).join("");
    // Looking back only after a match lets the engine skip through the text.
    const atWordStart = /^[\p{Script=Latin}\d]/u.test(term) ? `(?<![a-z\\dÀ-ž]${signs})` : "";
    return new RegExp(signs + atWordStart, "i");
  });
}
