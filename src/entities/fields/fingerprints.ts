// A MinHash of a document's pairs of words, by one permutation into 16 bins. Databases join on
// its values, so nothing here may change, and it shares no code with the tokeniser, which may.
//
// Sites give a story their own headline and footer, and cut it from the end. So a first line that is
// a headline and a short last line are left out, and a pair counts for less the later it comes.

import { decodeHTML } from "../../deps/entities.ts";
import { z } from "../../deps/zod.ts";
import type { Passage } from "../../document/document.ts";
import type { FieldStage } from "./field_stage.ts";

/** Two articles that share this many fingerprints are copies of one story. */
export const MIN_SHARED_FINGERPRINTS = 6;

const BINS = 16, MAX_ROUNDS = 16;
/** In letters. A digit is enough, since figures tell one day's market report from the next. */
const MIN_WORD = 3;
/** A footer may also be on the story's last line, so this many of the last pairs do not count. */
const TAIL = { pairs: 20, share: 0.2 };
/** In characters. */
const MAX_HEADLINE = 200, MAX_FOOTER = 600, MIN_BODY = 40;

const CODE = /<(style|script)\b[^]*?(?:<\/\1\s*>|$)/gi;
const BLOCK_TAG = /<\/?(?:p|div|br|li|h[1-6]|tr|footer|blockquote)\b[^<>]*>/gi;
const TAG = /<[a-z/!][^<>]*>/gi;

export const fingerprints: FieldStage<string[]> = {
  schema: z.array(z.string()).describe(
    `A MinHash of the text. Events that share ${MIN_SHARED_FINGERPRINTS} are copies of one story.`,
  ),
  of: (doc) => fingerprintsOf(doc.ownPassages),
};

export function fingerprintsOf(passages: readonly Passage[]): string[] {
  const words = wordHashes(storyOf(passages)), pairs = words.length - 1;
  const end = pairs - Math.min(TAIL.pairs, Math.floor(Math.max(0, pairs) * TAIL.share));
  const least = new Float64Array(BINS).fill(Infinity), winners = new Uint32Array(BINS);
  // A short text leaves bins empty, so each of its pairs is thrown again, with a handicap.
  for (let round = 0; round < MAX_ROUNDS && round < Math.max(...least) * end; round++) {
    for (let i = 0; i < end; i++) {
      const hash = mix(mix(words[i] + round) ^ words[i + 1]);
      const bin = hash & BINS - 1, key = (round + (hash >>> 4) / 2 ** 28) / (end - i);
      if (key < least[bin]) least[bin] = key, winners[bin] = hash;
    }
  }
  return [...winners].filter((_, bin) => least[bin] < Infinity).map((hash) =>
    hash.toString(16).padStart(8, "0")
  );
}

/** The text without markup, a headline or a footer. */
function storyOf(passages: readonly Passage[]): string {
  let text = passages.map(({ text }) => text).join("\n");
  if (text.includes("<")) text = text.replace(CODE, "\n").replace(BLOCK_TAG, "\n").replace(TAG, "");
  text = decodeHTML(text).trim();
  const first = text.indexOf("\n");
  const isHeadline = first > 0 && first <= MAX_HEADLINE &&
    !/\.["”’]?\s*$/.test(text.slice(0, first));
  if (isHeadline && text.length - first >= MIN_BODY) text = text.slice(first).trim();
  const last = text.lastIndexOf("\n");
  return last >= MIN_BODY && text.length - last <= MAX_FOOTER ? text.slice(0, last) : text;
}

/** FNV-1a of each word, whatever its case and accents. Short words are the same in all stories. */
function wordHashes(story: string): number[] {
  const text = story.normalize("NFKD").toLowerCase(), words: number[] = [];
  for (let i = 0, hash = 0, length = 0; i <= text.length; i++) {
    const code = i < text.length ? text.charCodeAt(i) : 0;
    if (code >= 0x300 && code < 0x370) continue;
    const isDigit = code >= 0x30 && code <= 0x39, isIdeograph = code >= 0x3040 && code < 0xd800;
    const isLetter = code >= 0x61 && code <= 0x7a || code >= 0xdf && code < 0x2000;
    if (isLetter || isDigit || isIdeograph) {
      hash = Math.imul(hash ^ code, 0x01000193);
      length += isLetter ? 1 : isDigit ? MIN_WORD : 2;
      if (!isIdeograph) continue;
    }
    if (length >= MIN_WORD) words.push(hash);
    if (!isIdeograph || length >= MIN_WORD) hash = length = 0;
  }
  return words;
}

/** MurmurHash3's finaliser. */
function mix(hash: number): number {
  hash = Math.imul(hash ^ hash >>> 16, 0x85ebca6b);
  hash = Math.imul(hash ^ hash >>> 13, 0xc2b2ae35);
  return hash ^ hash >>> 16;
}
