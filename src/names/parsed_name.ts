import type { Role } from "../document/roles.ts";

/** A name taken apart. All words are in lower case, without accents or punctuation. */
export interface ParsedName {
  role: Role;
  /**
   * The name itself, without titles, honours, a generation, a leading article or a legal form. A
   * register's `OKAFOR, Mara` is turned round, and each initial is a word.
   */
  words: string[];
  /**
   * The words that carry the name. A person's lack the particles. An organisation's lack the small
   * words, and have shortened words in full.
   */
  main: string[];
  /** A person's given names and initials, among `main`. Empty for a surname alone. */
  given: string[];
  /** The rest of a person's `main`: the last word, unless a comma, capitals or a hyphen show more. */
  family: string[];
  titles: string[];
  /** `jr`, `sr`, or a Roman numeral. */
  generation?: string;
  /** The `Tad` of `Thaddeus "Tad" Rennick`. */
  nickname?: string;
  /** Whether a person's last word may be a second surname, which is often left out. */
  hasTwoSurnames?: boolean;
  /** In its usual short form: `inc`, `ltd`, `plc`, `gmbh`, `sa`. */
  legalForm?: string;
  /** How many of an organisation's `main` are left without a closing `Holdings`, `Motors` or `(India)`. */
  stem: number;
  /** How many are left without a closing `Holdings` or `(India)`, which name no trade. */
  tradingName: number;
  /** The same name without what may be a case's endings, as in `Merkels` and `Deutschen Bank`. */
  nominatives?: ParsedName[];
}

/** Why two names may be of one bearer. */
export type NameReason =
  | "name"
  | "spelling"
  | "order"
  | "nickname"
  | "parts"
  | "generation"
  | "initials"
  | "surname"
  | "given"
  | "form"
  | "short"
  | "acronym";

/** How well two names agree. */
export interface NameMatch {
  /** 1 for the same words. From {@linkcode SAFE_SCORE} on, the names alone are evidence enough. */
  score: number;
  by: NameReason;
}

/** A lower score needs support from the document or from a knowledge base. */
export const SAFE_SCORE = 0.8;

/** Longer names are only ever equal or not, which keeps the cost of a comparison bounded. */
export const MAX_WORDS = 12;
