import type { NameWords } from "./name_words.ts";
import type { Cues } from "./cues.ts";
import type { SalienceCues } from "./salience_cues.ts";
import type { Splitting } from "./splitting.ts";

/** What the rules need to know of a language. It is data: the rules take it as an argument. */
export interface Language {
  /** ISO 639-1. */
  code: string;
  /** Its most frequent words, but none that English and another language share. */
  commonWords: ReadonlySet<string>;
  splitting: Splitting;
  names: NameWords;
  cues?: Cues;
  /** Without them, salience goes by places and counts alone. */
  salience?: SalienceCues;
}
