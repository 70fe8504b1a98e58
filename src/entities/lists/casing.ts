// What a capital says about whether a word is a name.

import { mayFollowSubject } from "../../names/ordinary.ts";
import { wordsOf } from "../../names/words.ts";

const SENTENCE_START = /(?<=(?:^|[\n.!?:•–—>]|--)[\s"“‘'([]{0,4})/y;
const LOWER_CASE_WORD_AFTER = / (\p{Ll}+)(?![\p{L}-])/uy;

/**
 * Whether the word from `start` to `end` has a capital only because it starts a sentence, and
 * qualifies a noun, as in `Shell casings were found`.
 */
export function readsAsWord(text: string, start: number, end: number, language: string): boolean {
  [SENTENCE_START.lastIndex, LOWER_CASE_WORD_AFTER.lastIndex] = [start, end];
  const after = SENTENCE_START.test(text) && LOWER_CASE_WORD_AFTER.exec(text)?.[1];
  return after ? !mayFollowSubject(wordsOf(after)[0], language) : false;
}
