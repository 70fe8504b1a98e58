// Normal forms of names. Ids and stored knowledge bases are made of them, so they must not change.

import { wordSet } from "../lang/word_set.ts";

export { wordsOf } from "../names/words.ts";

const LEGAL_FORMS = wordSet(
  `inc incorporated corp corporation co cos company ltd limited plc llc llp
  lp ag sa nv bv ab asa se spa gmbh pty bhd oyj and`,
);

/** Last words that the short name of a company, a club or a party leaves out. */
export const DESCRIPTORS: ReadonlySet<string> = LEGAL_FORMS.union(
  wordSet(
    "group holding holdings motor motors airlines industries systems technologies fc afc party",
  ),
);

/** `words` without those of `endings` at their end. One word is always left. */
export function trimmed(words: string[], endings: ReadonlySet<string> = LEGAL_FORMS): string[] {
  let end = words.length;
  while (end > 1 && endings.has(words[end - 1])) end--;
  return end === words.length ? words : words.slice(0, end);
}

const SHORTENED = new Map([
  ["saint", "st"],
  ["mount", "mt"],
  ["fort", "ft"],
  ["organisation", "organization"],
  ["programme", "program"],
  ["defence", "defense"],
  ["centre", "center"],
]);

const HAS_SHORTENED = new RegExp([...SHORTENED.keys()].join("|"));

/** What a name is looked up by. An organisation's words are {@linkcode trimmed} first. */
export function keyOf(words: string[], joined: string = words.join(" ")): string {
  if (words.length === 1 || !HAS_SHORTENED.test(joined)) return joined;
  return words.map((word) => SHORTENED.get(word) ?? word).join(" ");
}

/** The id of an entry that is known only by its name. */
export function nameId(words: string[]): string {
  let id = `name:${words[0]}`;
  for (let i = 1; i < words.length; i++) id += `-${words[i]}`;
  return id;
}
