import type { Role } from "../document/roles.ts";
import type { ParsedName } from "../names/parsed_name.ts";

/** What follows from a mention's text and type alone. Mentions that are written alike share one. */
export interface Name {
  /** On one line, and without markup. */
  text: string;
  type: string;
  role: Role;
  /** Its parts, for `compareNames`. */
  parsed: ParsedName;
  /** An amount or a time, which has signs among its words and no other forms. */
  isAmount: boolean;
  /** In lower case, without accents, punctuation or a title. */
  words: string[];
  /** The words as one string. */
  plain: string;
  /** What a knowledge base has it under. */
  key: string;
  /** Written with capitals and no small letters. */
  inCapitals: boolean;
  /** The `Acme` of `Acme-backed` or `anti-Acme`. */
  base?: string;
  /** The id of a group of this name that has no link. */
  id: string;
  /** For {@linkcode cachedByName}. */
  cache: unknown[];
}
