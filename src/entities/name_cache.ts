import type { Language } from "../lang/language.ts";
import { cachedByName, type Name } from "./names.ts";

/** Keeps a function's results on the names themselves, for each language of the text around them. */
export function cachedByNameIn<T>(
  compute: (name: Name, lang: Language) => T,
): (name: Name, lang: Language) => T {
  const byLanguage = new Map<Language, (name: Name) => T>();
  return (name, lang) => {
    let cached = byLanguage.get(lang);
    if (!cached) byLanguage.set(lang, cached = cachedByName((name) => compute(name, lang)));
    return cached(name);
  };
}
