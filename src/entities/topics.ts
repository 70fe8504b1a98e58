// Sets of topics are bit masks, in the order of TOPICS.

import { type Cues, SPORTS, type Topic, TOPICS } from "../lang/cues.ts";
import { cues as english } from "../lang/en/cues.ts";
import { wordSet } from "../lang/word_set.ts";

export const bitOf = (topic: Topic): number => 1 << TOPICS.indexOf(topic);
/** Any one sport, and those with sport in general. */
export const SOME_SPORT = 2 ** SPORTS.length - 1, ANY_SPORT = SOME_SPORT | bitOf("sport");

const lexicons = new Map<Cues, Map<string, number>>();

/** Each word's topics. It is there in small letters, capitalised and in capitals. */
export function lexiconOf(cues: Cues): ReadonlyMap<string, number> {
  let lexicon = lexicons.get(cues);
  if (lexicon) return lexicon;
  lexicons.set(cues, lexicon = new Map());
  for (const topic of TOPICS) {
    for (const word of wordSet(cues.topics[topic])) {
      for (const form of [word, word[0].toUpperCase() + word.slice(1), word.toUpperCase()]) {
        lexicon.set(form, (lexicon.get(form) ?? 0) | bitOf(topic));
      }
    }
  }
  return lexicon;
}

export function topicsOfWords(text: string, cues: Cues): number {
  const lexicon = lexiconOf(cues);
  let topics = 0;
  for (const word of text.match(/\p{L}+/gu) ?? []) topics |= lexicon.get(word) ?? 0;
  return topics;
}

/** In a description, `football` alone is never the American game. */
export function topicsOfDescription(description: string): number {
  const plain = description.replace(/(?:American|Canadian|college) football\b/, "NFL")
    .replace(/\bfootball\b/g, "soccer");
  return topicsOfWords(plain, english);
}

/** Calls `visit` with the index of each topic in a set. */
export function forTopics(topics: number, visit: (index: number) => void): void {
  for (; topics !== 0; topics &= topics - 1) visit(31 - Math.clz32(topics & -topics));
}
