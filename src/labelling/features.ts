import { withoutAccents } from "../text/normalise.ts";
import { type Architecture, RESERVED_CHARACTERS } from "../network/architecture.ts";
import { floats, ints, type NdArray } from "../network/ndarray.ts";
import { pieceRows } from "../model/pieces.ts";
import type { WordVectors } from "../model/vectors.ts";

const [UNKNOWN, WORD_START, WORD_END] = [0, 1, 2];
/** Of a longer word, the character CNN reads this many, half from each end. */
const MAX_CHARACTERS = 32;
const MAX_ACRONYM_LENGTH = 4;

/** One for each row of the casing table. The first that matches counts. */
const CASING_PATTERNS = [
  /^[^\p{L}\p{N}]*$/u, // punctuation
  /^\P{L}*$/u, // a number
  /\p{N}/u, // letters and digits
  /^\P{Lu}*$/u, // lower case
  /^\P{Ll}*$/u, // capitals
  /^\p{Lu}\P{Lu}*$/u, // Title
  /^\p{Lu}/u, // McAdam
  /^/, // iPod
];
const [LOWER_CASE, CAPITALS, TITLE] = [3, 4, 5];

export function casingOf(form: string): number {
  // Nearly all forms are of these two kinds, and Unicode's classes are slow to compile and to run.
  if (/^[A-Z]?[a-z]+$/.test(form)) return form.charCodeAt(0) < 97 ? TITLE : LOWER_CASE;
  return CASING_PATTERNS.findIndex((pattern) => pattern.test(form));
}

/** What makes two tokens the same word, for the memory: lower case, digits as 0. */
export function wordKey(form: string): string {
  const lower = form.toLowerCase();
  return /[1-9]/.test(lower) ? lower.replace(/[1-9]/g, "0") : lower;
}

export function titleCase(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1).toLowerCase();
}

/** How many positions the character CNN has for a form, roughly. */
export function characterPositions(form: string): number {
  return Math.min(form.length, MAX_CHARACTERS);
}

/** Turns word forms into the inputs of `embed` in `network.ts`. */
export class Features {
  readonly #characters: Map<number, number>;
  readonly #frequentWords: Map<string, number>;
  readonly #widths: readonly number[];

  constructor(architecture: Architecture, readonly vectors: WordVectors) {
    this.#characters = new Map(
      architecture.characters.map((char, i) => [char.codePointAt(0)!, RESERVED_CHARACTERS + i]),
    );
    this.#frequentWords = new Map(architecture.frequentWords.map((word, i) => [word, i + 1]));
    this.#widths = architecture.network.characterWidths;
  }

  /** `isHidden` lets training present a known word as an unknown one. */
  of(forms: readonly string[], isHidden?: (form: string) => boolean): Record<string, NdArray> {
    const vectors = floats(forms.length, this.vectors.dims);
    const frequentWords = ints(forms.length);
    const casings = ints(forms.length);
    forms.forEach((form, i) => {
      casings.data[i] = casingOf(form);
      if (isHidden?.(form)) return;
      frequentWords.data[i] = this.frequentWord(wordKey(form));
      this.vectors.unpack(this.vectorRows(form), vectors.data, i * this.vectors.dims);
    });
    const inputs: Record<string, NdArray> = { vectors, frequentWords, casings };
    const spellings = forms.map((form) => {
      const ids: number[] = [];
      this.spell(form, ids, 0);
      return ids;
    });
    for (const width of this.#widths) inputs[`windows${width}`] = windowsOf(spellings, width);
    return inputs;
  }

  /** The row of a `wordKey` in the table of offsets. */
  frequentWord(key: string): number {
    return this.#frequentWords.get(key) ?? 0;
  }

  /** The rows whose sum is a form's vector. An unknown word has none. */
  vectorRows(form: string): number[] {
    if (!this.vectors.hasPieces) return [this.#vectorRow(form)].filter((row) => row >= 0);
    const rows = this.#pieceRows(form), classRow = this.vectors.classRowOf(form.toLowerCase());
    if (classRow >= 0) rows.push(classRow);
    return rows;
  }

  #pieceRows(form: string): number[] {
    const row = this.#rowInAnyCasing(form);
    if (row >= 0) return [row];
    // A vocabulary has few pieces in capitals, and "MADRID" would fall apart into letters.
    const isShouted = form.length > MAX_ACRONYM_LENGTH && casingOf(form) === CAPITALS;
    return pieceRows(isShouted ? form.replace(/\p{L}+/gu, titleCase) : form, this.vectors);
  }

  #rowInAnyCasing(form: string): number {
    let row = this.vectors.rowOf(form);
    if (row < 0) row = this.vectors.rowOf(titleCase(form));
    if (row < 0) row = this.vectors.rowOf(form.toLowerCase());
    if (row < 0) row = this.vectors.rowOf(form.toUpperCase());
    return row;
  }

  /** Falls back on other casings, on no accents, and on the last part of a compound. */
  #vectorRow(form: string): number {
    const row = this.#rowInAnyCasing(form);
    if (row >= 0) return row;
    const plain = withoutAccents(form);
    if (plain !== form) return this.#vectorRow(plain);
    const parts = form.split("-").filter((part) => /\p{L}/u.test(part));
    // In "Lisbon-based" and "anti-NATO" it is the capitalised part that carries the name.
    const head = parts.findLast((part) => /\p{Lu}/u.test(part)) ?? parts.at(-1);
    return head === undefined || head === form ? -1 : this.#vectorRow(head);
  }

  /** Writes the ids of its characters, between a start and an end, and returns their number. */
  spell(form: string, into: Int32Array | number[], at: number): number {
    const half = MAX_CHARACTERS / 2;
    const read = form.length > MAX_CHARACTERS ? form.slice(0, half) + form.slice(-half) : form;
    let next = at;
    into[next++] = WORD_START;
    for (let i = 0; i < read.length; i++) {
      const code = read.codePointAt(i)!, id = this.#characters.get(code);
      if (code > 0xffff) i++;
      if (id !== undefined) into[next++] = id;
      else {
        for (const plain of withoutAccents(String.fromCodePoint(code))) {
          into[next++] = this.#characters.get(plain.codePointAt(0)!) ?? UNKNOWN;
        }
      }
    }
    into[next++] = WORD_END;
    return next - at;
  }
}

/**
 * Each word's runs of `width` characters, [words, positions, width]. A short word repeats its last
 * run: that cannot change a maximum, so the pooling needs no mask.
 */
function windowsOf(spellings: number[][], width: number): NdArray {
  const longest = spellings.reduce((most, ids) => Math.max(most, ids.length), width);
  const positions = longest - width + 1;
  const windows = ints(spellings.length, positions, width);
  let at = 0;
  for (const ids of spellings) {
    const last = Math.max(0, ids.length - width);
    for (let position = 0; position < positions; position++) {
      const first = Math.min(position, last);
      for (let i = first; i < first + width; i++) {
        windows.data[at++] = i < ids.length ? ids[i] : WORD_END;
      }
    }
  }
  return windows;
}
