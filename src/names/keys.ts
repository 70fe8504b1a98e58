// Keys under which the variants of a name meet. They are coarse: a hit is a candidate, which
// `compareNames` confirms or not. All start with `~`.

import { otherFormsOf } from "./known_names.ts";
import { MAX_WORDS, type ParsedName } from "./parsed_name.ts";
import { outlineOf, skeletonOf } from "./sounds.ts";

/** Changes whenever the keys of some name do, so that a stored index can tell. */
export const KEYS_VERSION = 1;

/** The keys to store a name under. A name of two words has one. */
export function indexKeys(name: ParsedName): string[] {
  const keys = name.role === "person" ? personKeys(name) : otherKeys(name);
  return keys.length > 1 ? [...new Set(keys)] : keys;
}

/** Those of `indexKeys` that can lead to a safe match, and so without a middle name as a surname. */
export function safeKeys(name: ParsedName): string[] {
  return name.role === "person" ? personKeys(name, name.hasTwoSurnames) : otherKeys(name);
}

/** The keys to look a mention up by. */
export function lookupKeys(name: ParsedName): string[] {
  const keys = indexKeys(name), { main, nominatives } = name;
  if (name.role === "person" && main.length > 1) {
    // The initial finds a stored `M. Okafor`.
    for (const given of [...otherFormsOf(main[0]), main[0][0]]) {
      keys.push(pair(given, main[main.length - 1]));
    }
  }
  if (nominatives) keys.push(...nominatives.flatMap(lookupKeys));
  return keys.length > 1 ? [...new Set(keys)] : keys;
}

/** The key of a person's surname alone, which is the only key of a name of one word. */
export function familyKey({ family }: ParsedName): string {
  return `~${skeletonOf(family[family.length - 1])}`;
}

/** Pairs of words, in no order, so that a family name may come first. */
function personKeys(name: ParsedName, mayHaveTwoSurnames = true): string[] {
  const { main, words, nickname } = name, [first] = main, last = main[main.length - 1];
  if (main.length === 1) return [familyKey(name)];
  const keys = [pair(first, last)];
  if (nickname) keys.push(pair(nickname, last));
  if (words.length === 2 || words.length > MAX_WORDS) return keys;
  // With and without spaces: `Kim Jong Un`, `Ron De Santis`, `Abdul Karim Nasrawi`.
  keys.push(pair(first, words.slice(words.indexOf(first) + 1).join("")));
  if (main.length === 2) return keys;
  keys.push(pair(main.slice(0, -1).join(""), last));
  if (!mayHaveTwoSurnames) return keys;
  // The first of two surnames, and the two without a given name.
  for (const word of main.slice(1, -1)) if (word.length > 1) keys.push(pair(first, word));
  if (main[main.length - 2].length > 1) keys.push(pair(main[main.length - 2], last));
  return keys;
}

function pair(a: string, b: string): string {
  const [x, y] = [skeletonOf(a), skeletonOf(b)];
  return x < y ? `~${x} ${y}` : `~${y} ${x}`;
}

/** Without spaces, so that `BrightHaven` meets `Bright Haven`. */
function otherKeys({ main, words, stem, tradingName }: ParsedName): string[] {
  const key = (some: string[]) => `~=${outlineOf(some.join(""))}`;
  const keys = [key(main)];
  if (tradingName < main.length) keys.push(key(main.slice(0, tradingName)));
  if (stem < tradingName) keys.push(key(main.slice(0, stem)));
  // `De Beers` and `DeBeers`, `Bio Tech` and `Biotech`.
  if (words.length === 2 && (main.length < 2 || main[1] !== words[1])) keys.push(key(words));
  return keys;
}
