// A text's n-grams, cut as those of eld's table are. `deno task ngrams` packs that table by their hashes.

const WORD = /[\p{L}'`’]*\p{L}/gu;
export const SPACE = 32;
/** In bytes of UTF-8. No word starts after the first of these, and none goes on after the second. */
const [ENOUGH, MOST] = [351, 381];
const [LENGTH, STRIDE, LONGEST_WORD] = [4, 3, 70];

const encoder = new TextEncoder();

/** The hashes of the runs of four bytes in each word. Its first and last have the space beside them. */
export function ngramsOf(text: string): Set<number> {
  const words = text.toLowerCase().match(WORD) ?? [], found = new Set<number>();
  const bytes = encoder.encode(` ${words.join(" ").slice(0, MOST)} `);
  bytes[MOST + 1] = SPACE;
  for (let start = 1; start <= ENOUGH + 1 && start < bytes.length - 1;) {
    const next = bytes.indexOf(SPACE, start), end = Math.min(next, start + LONGEST_WORD);
    let at = start;
    for (; at + LENGTH < end; at += STRIDE) {
      found.add(hashOf(bytes, at === start ? at - 1 : at, at + LENGTH));
    }
    found.add(hashOf(bytes, at === start ? at - 1 : end - LENGTH, next + 1));
    start = next + 1;
  }
  return found;
}

/** FNV-1a. */
export function hashOf(bytes: ArrayLike<number>, start: number, end: number): number {
  let hash = 0x811c9dc5;
  for (let i = start; i < end; i++) hash = Math.imul(hash ^ bytes[i], 0x01000193);
  return hash;
}
