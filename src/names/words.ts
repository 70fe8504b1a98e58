// Stored knowledge bases are keyed by these words, so they must not change.

import { normalise, withoutAccents } from "../text/normalise.ts";

const PLAIN = /^[A-Za-z\d]+(?: [A-Za-z\d]+)*$/;
const ASCII = /^[ -~]*$/;

/** A name's words in lower case, without accents, punctuation, a leading `the` or a possessive. */
export function wordsOf(name: string): string[] {
  const words = PLAIN.test(name) ? name.toLowerCase().split(" ") : punctuatedWords(name);
  return words[0] === "the" && words.length > 1 ? words.slice(1) : words;
}

function punctuatedWords(name: string): string[] {
  const plain = ASCII.test(name)
    ? name
    : name.split(/\s+/).map((word) => withoutAccents(normalise(word))).join(" ");
  return plain.toLowerCase()
    .replace(/ ?'s$|'|(?<=\b[a-z])\.(?=[a-z]\b)/g, "") // u.s. is us
    .replaceAll(" & ", " and ")
    .match(/[\p{L}\p{N}\p{M}+$]+/gu) ?? [name];
}
