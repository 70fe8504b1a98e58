// Sets of topics are bit masks, in the order of TOPICS.

import { type Cues, SPORTS, type Topic, TOPICS } from "../lang/cues.ts";
import { cues as english } from "../lang/en/cues.ts";
import { wordSet } from "../lang/word_set.ts";

export const bitOf = (topic: Topic): number => 1 << TOPICS.indexOf(topic);
/** Any one sport, and those with sport in general. */
export const SOME_SPORT = 2 ** SPORTS.length - 1, ANY_SPORT = SOME_SPORT | bitOf("sport");

/** Each word's topics. It is there in small letters, capitalised and in capitals. */
export class Lexicon {
  readonly #topics = new Map<string, number>();
  /** Rules most words out by their length and three letters, which costs less than a look-up. */
  readonly #filter = new Uint8Array(FILTER_SIZE);

  constructor({ topics }: Cues) {
    for (const topic of TOPICS) {
      for (const word of wordSet(topics[topic])) {
        for (const form of [word, word[0].toUpperCase() + word.slice(1), word.toUpperCase()]) {
          this.#topics.set(form, (this.#topics.get(form) ?? 0) | bitOf(topic));
          this.#filter[slotOf(form, 0, form.length)] = 1;
        }
      }
    }
  }

  /** Of the word between these offsets. */
  ofWord(text: string, start = 0, end = text.length): number {
    if (end - start < 2 || !this.#filter[slotOf(text, start, end)]) return 0;
    return this.#topics.get(text.slice(start, end)) ?? 0;
  }

  ofWords(text: string, start = 0, end = text.length): number {
    let topics = 0;
    for (let at = start; at <= end; at++) {
      if (at < end && isLetter(text.charCodeAt(at))) continue;
      topics |= this.ofWord(text, start, at);
      start = at + 1;
    }
    return topics;
  }
}

const FILTER_SIZE = 2 ** 15;

function slotOf(text: string, start: number, end: number): number {
  const letters = (text.charCodeAt(start) * 37 + text.charCodeAt(start + 1)) * 37 +
    text.charCodeAt(end - 1);
  return (letters * 13 + end - start) & FILTER_SIZE - 1;
}

/** Of the Latin alphabet. */
export function isLetter(code: number): boolean {
  return (code | 32) >= 97 && (code | 32) <= 122 || code >= 0xc0 && code < 0x250;
}

const lexicons = new Map<Cues, Lexicon>();

export function lexiconOf(cues: Cues): Lexicon {
  if (!lexicons.has(cues)) lexicons.set(cues, new Lexicon(cues));
  return lexicons.get(cues)!;
}

/** In a description, `football` alone is never the American game. */
export function topicsOfDescription(description: string): number {
  const plain = !description.includes("football")
    ? description
    : description.replace(/(?:American|Canadian|college) football\b/, "NFL")
      .replace(/\bfootball\b/g, "soccer");
  return lexiconOf(english).ofWords(plain) & ~bitOf("regional");
}

/** Calls `visit` with the index of each topic in a set. */
export function forTopics(topics: number, visit: (index: number) => void): void {
  for (; topics !== 0; topics &= topics - 1) visit(31 - Math.clz32(topics & -topics));
}
