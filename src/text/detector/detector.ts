// Tells 60 languages apart by their n-grams. The table is eld's, packed: as that package's objects
// it would cost each Worker 70 MiB and a third of a second.

import about from "./languages.json" with { type: "json" };
import { ngramsOf } from "./ngrams.ts";

export interface Detection {
  /** Empty if the table has none of the text's n-grams. */
  language: string;
  isReliable: boolean;
}

/** Each with the confidence that text in it usually gets. */
const LANGUAGES = Object.entries(about.languages);
/** The table has each score less this. */
const LEAST_SCORE = 53;
/** The mean score of an n-gram at which confidence is a half. */
const HALF_SURE = 25;
/** A reliable answer has this share of the usual confidence, this lead, and this many n-grams. */
const [MIN_SHARE, MIN_LEAD, MIN_NGRAMS] = [0.75, 0.01, 3];

export class LanguageDetector {
  /** A row for each n-gram and each language that has it, in the order of `hashes`. */
  readonly #hashes: Int32Array;
  readonly #scores: Uint8Array;
  readonly #languages: Uint8Array;

  private constructor(table: ArrayBuffer) {
    const rows = table.byteLength / 6;
    this.#hashes = new Int32Array(table, 0, rows);
    this.#scores = new Uint8Array(table, 4 * rows, rows);
    this.#languages = new Uint8Array(table, 5 * rows, rows);
  }

  static async load(): Promise<LanguageDetector> {
    const response = await fetch(new URL("./ngrams.bin", import.meta.url));
    if (!response.ok) throw new Error(`the server answered ${response.status} for ngrams.bin`);
    return new LanguageDetector(await response.arrayBuffer());
  }

  /** It reads about the first 350 bytes. */
  detect(text: string): Detection {
    const ngrams = ngramsOf(text), totals = new Int32Array(LANGUAGES.length);
    for (const hash of ngrams) this.#addScores(hash, totals);
    const [second, most] = totals.toSorted().subarray(-2);
    if (most === 0) return { language: "", isReliable: false };
    const [language, usual] = LANGUAGES[totals.indexOf(most)];
    const confidence = (total: number) => total / (total + HALF_SURE * ngrams.size);
    const isReliable = ngrams.size >= MIN_NGRAMS && confidence(most) >= MIN_SHARE * usual &&
      confidence(most) - confidence(second) >= MIN_LEAD;
    return { language, isReliable };
  }

  #addScores(hash: number, totals: Int32Array): void {
    const hashes = this.#hashes;
    let row = 0;
    for (let end = hashes.length; row < end;) {
      const middle = (row + end) >>> 1;
      if (hashes[middle] < hash) row = middle + 1;
      else end = middle;
    }
    for (; hashes[row] === hash; row++) {
      totals[this.#languages[row]] += LEAST_SCORE + this.#scores[row];
    }
  }
}
