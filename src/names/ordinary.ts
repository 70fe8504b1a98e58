import { ORDINARY_WORDS, type OrdinaryWords } from "../lang/ordinary_words.ts";
import { wordSet } from "../lang/word_set.ts";

/** Made on first use, since only users' lists need them. */
function setsOf(field: keyof OrdinaryWords): (language: string) => ReadonlySet<string> {
  const sets: Record<string, ReadonlySet<string>> = {};
  return (language) => sets[language] ??= wordSet(ORDINARY_WORDS[language]?.[field]);
}

const ordinaryIn = setsOf("ordinary"), afterSubjectIn = setsOf("afterSubject");

/** Whether a folded word is a word of the language, or of English, which all of them borrow from. */
export function isOrdinary(word: string, language: string): boolean {
  return ordinaryIn(language).has(word) || ordinaryIn("en").has(word) || /^\d+$/.test(word);
}

/** Whether a folded word may follow a name that starts a sentence: `said` may, and `casings` not. */
export function mayFollowSubject(word: string, language: string): boolean {
  const words = afterSubjectIn(language);
  return words.size === 0 || words.has(word);
}
