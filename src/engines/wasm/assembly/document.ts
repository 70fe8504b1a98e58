// @ts-nocheck: AssemblyScript, which its own compiler checks.
// The tokens of one call, with what both stages make of them, and the key-value memory's index.

import { take } from "./arena.ts";
import { CONTEXT_DIMS, FORM, HIDDEN, LABELS, LONGEST_ROW, MEMORY, size } from "./config.ts";
import { formAt } from "./forms.ts";
import { readContext } from "./host.ts";
import { copy } from "./vectors.ts";

export const NONE = -1;

/** JavaScript writes these. */
@unmanaged
export class Sentence {
  start: i32;
  end: i32;
  /** Its document's number. */
  document: i32;
  /** One that is not wanted only writes to the memory. */
  isWanted: i32;
}

@unmanaged
export class Token {
  /** The first occurrence of its word in its document, and the next one that has a slot. */
  first: i32;
  next: i32;
  /** The address of its slot's key, or 0 if nothing can read it. */
  key: usize;
  /** Of its draft. */
  entropy: f32;
  likeliest: i32;
  /** Whether stage 2 is to decide it. */
  isOpen: i32;
  /** The address of stage 2's probabilities and then its attention to the memory, or 0. */
  refined: usize;
}

export let tokenCount = 0, sentenceCount = 0;
export let formIds: usize = 0, sentences: usize = 0, tokens: usize = 0, drafts: usize = 0;

/** Leaves `formIds` and `sentences` for JavaScript to fill. */
export function allot(tokensNow: i32, sentencesNow: i32): void {
  formIds = take(tokenCount = tokensNow, 4);
  sentences = take(sentenceCount = sentencesNow, offsetof<Sentence>());
  tokens = take(tokenCount, offsetof<Token>());
  drafts = take(tokenCount, LABELS.bytes);
  memory.fill(tokens, 0, usize(tokenCount) * offsetof<Token>());
}

export function sentenceAt(index: i32): Sentence {
  return changetype<Sentence>(sentences + usize(index) * offsetof<Sentence>());
}

export function tokenAt(index: i32): Token {
  return changetype<Token>(tokens + usize(index) * offsetof<Token>());
}

export function formIdOf(token: i32): i32 {
  return load<i32>(formIds + (usize(token) << 2));
}

export function draftOf(token: i32): usize {
  return drafts + usize(token) * LABELS.bytes;
}

export function writeInput(token: i32, x: usize): void {
  copy(x, formAt(formIdOf(token)).x, FORM.bytes);
  if (CONTEXT_DIMS > 0) readContext(token, x + FORM.bytes);
}

const MARGIN = size("rowMargin");

/** `rowsOf` in rows.ts: the window on a stretch that owns the tokens from `ownStart` on. */
export class Row {
  start: i32 = 0;
  end: i32 = 0;
  ownStart: i32 = 0;
  ownEnd: i32 = 0;

  moveTo(ownStart: i32, stretchStart: i32, stretchEnd: i32): void {
    this.start = max(stretchStart, ownStart - MARGIN);
    this.end = min(stretchEnd, this.start + LONGEST_ROW);
    this.ownStart = ownStart;
    this.ownEnd = this.end == stretchEnd ? this.end : this.end - MARGIN;
  }
}

/** A word of one document, in a hash table. */
@unmanaged
export class Word {
  id: i32;
  /** How many of its occurrences have a slot. It is 0 in a free place. */
  count: i32;
  first: i32;
  last: i32;
}

/** Chains the first `MEMORY + 1` occurrences of each word in each document, and gives them slots. */
export function indexMemory(): void {
  for (let first = 0, last = 0; first < sentenceCount; first = ++last) {
    const document = sentenceAt(first).document;
    while (last + 1 < sentenceCount && sentenceAt(last + 1).document == document) last++;
    indexDocument(sentenceAt(first).start, sentenceAt(last).end);
  }
}

function indexDocument(start: i32, end: i32): void {
  const bits = 33 - clz(end - start), places = 1 << bits;
  const table = take(places, offsetof<Word>());
  memory.fill(table, 0, usize(places) * offsetof<Word>());
  for (let i = start; i < end; i++) {
    const id = formAt(formIdOf(i)).word, token = tokenAt(i);
    let place = (id * 0x61c88647) >>> (32 - bits), word: Word;
    do {
      word = changetype<Word>(table + usize(place) * offsetof<Word>());
      place = (place + 1) & (places - 1);
    } while (word.count > 0 && word.id != id);

    if (word.count == 0) word.id = id, word.first = i;
    token.first = word.first;
    token.next = NONE;
    if (word.count > MEMORY) continue;
    if (word.count > 0) tokenAt(word.last).next = i, token.key = take(1, HIDDEN.bytes);
    if (word.count == 1) tokenAt(word.first).key = take(1, HIDDEN.bytes);
    word.last = i;
    word.count++;
  }
}

/** What `listReads` found. */
const reads = new StaticArray<i32>(MEMORY);

/** Lists the first `MEMORY` other occurrences of a token's word, and returns how many there are. */
export function listReads(token: i32): i32 {
  let count = 0;
  for (let i = tokenAt(token).first; i != NONE && count < MEMORY; i = tokenAt(i).next) {
    if (i != token) reads[count++] = i;
  }
  return count;
}

export function readAt(index: i32): i32 {
  return reads[index];
}
