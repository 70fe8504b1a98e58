import { wordKey } from "./features.ts";
import { rowOf } from "../network/ndarray.ts";
import type { TokenTable } from "./tokens.ts";

/**
 * The key-value memory. A token reads the first `size` other occurrences of its word in its own
 * document, so only a word's first `size + 1` occurrences need a slot. A slot's key is stored here;
 * its value is that token's draft.
 */
export class Memory {
  /** For each token, the first occurrences of its word; tokens of one word share the array. */
  readonly #occurrences: number[][];
  readonly #slotOf: Int32Array;
  readonly #keys: Float32Array;

  constructor(table: TokenTable, readonly size: number, readonly keyWidth: number) {
    this.#occurrences = new Array(table.length);
    this.#slotOf = new Int32Array(table.length).fill(-1);
    const words = table.forms.map(wordKey);
    let slots = 0;
    for (const { start, end } of table.documents) {
      const byWord = new Map<string, number[]>();
      for (let token = start; token < end; token++) {
        const word = words[table.formOf[token]];
        let first = byWord.get(word);
        if (!first) byWord.set(word, first = []);
        if (first.length <= size) first.push(token);
        this.#occurrences[token] = first;
      }
      for (const first of byWord.values()) {
        if (first.length > 1) { for (const token of first) this.#slotOf[token] = slots++; }
      }
    }
    this.#keys = new Float32Array(slots * keyWidth);
  }

  /** The tokens that `token` reads, in order of occurrence. */
  read(token: number): number[] {
    const others = this.#occurrences[token].filter((other) => other !== token);
    if (others.length > this.size) others.pop();
    return others;
  }

  /** A writable view of the token's key, unless nothing can read it. */
  keyOf(token: number): Float32Array | undefined {
    const slot = this.#slotOf[token];
    return slot < 0 ? undefined : rowOf(this.#keys, slot, this.keyWidth);
  }
}

/**
 * The positions of those `earlier` sentences that hold a slot which `sentences` can read. Leaving
 * the rest out changes no read, and saves drafting them again.
 */
export function sentencesRemembered(
  earlier: readonly (readonly string[])[],
  sentences: readonly (readonly string[])[],
  size: number,
): number[] {
  if (earlier.length === 0) return [];
  const freeSlots = new Map(sentences.flat().map((form) => [wordKey(form), size]));
  const remembered: number[] = [];
  earlier.forEach((sentence, position) => {
    for (const word of sentence.map(wordKey)) {
      const free = freeSlots.get(word);
      if (!free) continue;
      freeSlots.set(word, free - 1);
      if (remembered.at(-1) !== position) remembered.push(position);
    }
  });
  return remembered;
}
