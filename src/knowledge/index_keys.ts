// The keys that an entry is stored under. No name has the signs that set their kinds apart.

import { familyKey, indexKeys } from "../names/keys.ts";
import { parseName } from "../names/parse.ts";
import { Form, roleOfKind, type SourceEntry } from "./entry.ts";
import { DESCRIPTORS, keyOf, trimmed, wordsOf } from "./name_key.ts";

/** From these ranks on, a name is found in other spellings, and a person by the surname alone. */
const [MIN_SPELLED_RANK, MIN_SURNAME_RANK] = [4.25, 5.8];

const AREA_WORDS = new RegExp(
  "^(?:(?:state|province|county|region|republic|city|municipality|borough) of |county )|" +
    " (?:province|state|region|oblast|krai|governorate|prefecture|department|county|parish|district)$",
);

export const tickerKey = (ticker: string): string => `#${ticker}`;
/** Only countries are stored under an identifier. */
export const idKey = (identifier: string): string => `@${identifier}`;
export const nationalityKey = (key: string): string => `~${key}`;
/** A name in one language is never found in the text of another. */
export const foreignKey = (language: string, key: string): string => `${language}:${key}`;

export function wordsOfName(name: string, kind: string): string[] {
  return roleOfKind(kind) === "organisation" ? trimmed(wordsOf(name)) : wordsOf(name);
}

export function* keysOf(entry: SourceEntry): Generator<[string, Form]> {
  const { name, names = [], kind, ticker, rank } = entry, role = roleOfKind(kind);
  const ownKey = keyOf(wordsOfName(name, kind));
  if (ticker) yield [tickerKey(ticker), Form.ticker];
  if (entry.admin?.length === 2) yield [idKey(`admin:${entry.admin}`), Form.ticker];
  for (const [text, given, language] of [[name, Form.name, undefined] as const, ...names]) {
    const words = wordsOfName(text, kind), key = keyOf(words);
    const isAcronym = given <= Form.alias && text !== name && /^(?:[A-Z]\.?){2,5}$/.test(text);
    // Without its legal form, a former name such as `Facebook, Inc.` may be that of something else.
    const isFormer = given <= Form.alias && words.length === 1 && wordsOf(text).length > 1 &&
      key !== ownKey;
    const form = isAcronym ? Form.acronym : isFormer ? Form.variant : given;
    // Apart from the plain name, since an entry has each key in one form only.
    if (form === Form.nationality) yield [nationalityKey(key), form];
    else yield [language ? foreignKey(language, key) : key, form];
    if (form > Form.alias || language) continue;
    const bare = role === "organisation" ? parseName(text, role).words : words;
    if (bare.length < words.length) yield [keyOf(bare), form];
    const short = kind === "province" || kind === "county"
      ? key.replace(AREA_WORDS, "")
      : kind === "company"
      ? keyOf(trimmed(bare.length < words.length ? bare : words, DESCRIPTORS))
      : key;
    if (short !== key) yield [short, Form.short];
  }
  if (role !== "person" || rank < MIN_SPELLED_RANK) return;
  const parsed = parseName(name, role);
  for (const key of indexKeys(parsed)) yield [key, Form.variant];
  if (rank < MIN_SURNAME_RANK) return;
  yield [familyKey(parsed), Form.short];
  // The surname as its other names spell it: `Zelensky`.
  for (const [text, form, language] of names) {
    const other = form === Form.alias && parseName(text, role);
    if (!other || other.given.length === 0 || familyKey(other) !== familyKey(parsed)) continue;
    const key = other.family[other.family.length - 1];
    yield [language ? foreignKey(language, key) : key, Form.short];
  }
}
