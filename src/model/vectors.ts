import { decodeSafetensors, encodeSafetensors } from "./safetensors.ts";

/**
 * A file of pieces also has `classes`: after the rows' own words it lists more, each of which
 * points to one of the first 256 rows.
 */
const FORMATS = { words: "1", pieces: "2" };
const NEWLINE = 10;
/** Sets the words that have a class apart from the pieces. No form has a space. */
const CLASSIFIED = " ";
/** A value is `(code − MIDDLE) × scale`, with a 4-bit code and one scale a word. */
const MIDDLE = 7.5;
/** The share of the hash table that may be taken. */
const MAX_LOAD = 0.75;
const encoder = new TextEncoder(), decoder = new TextDecoder();

/**
 * Frozen word vectors. They stay packed, in the bytes that they were read from, so that Workers
 * share one copy; each keeps only a hash table of its own.
 */
export class WordVectors {
  readonly dims: number;
  readonly count: number;
  /** Whether the rows are word pieces, whose sum is a word's vector. */
  readonly hasPieces: boolean;
  /** UTF-8, each word followed by a newline. */
  readonly #words: Uint8Array;
  readonly #codes: Uint8Array;
  readonly #scales: Float32Array;
  readonly #classes: Uint8Array;
  readonly #starts: Uint32Array;
  /**
   * Open addressing: a word's row plus one, or 0 for a free place. The bits that are left have those
   * of its hash, which spare most other words a look at it.
   */
  readonly #table: Int32Array;
  readonly #query = new Uint8Array(256);
  /** Of each start of the query, by its length. */
  readonly #hashes = new Int32Array(257).fill(HASH_START);

  constructor(bytes: Uint8Array) {
    const { arrays, metadata } = decodeSafetensors(bytes);
    if (!Object.values(FORMATS).includes(metadata.format)) {
      throw new Error(`its vectors have the unknown format ${metadata.format}. Upgrade docl`);
    }
    this.hasPieces = metadata.format === FORMATS.pieces;
    this.#words = arrays.get("words")!.data as Uint8Array;
    this.#codes = arrays.get("codes")!.data as Uint8Array;
    this.#scales = arrays.get("scales")!.data as Float32Array;
    this.dims = Number(metadata.dims);
    this.count = this.#scales.length;
    this.#classes = arrays.get("classes")?.data as Uint8Array ?? new Uint8Array();
    const entries = this.count + this.#classes.length;
    this.#starts = new Uint32Array(entries + 1);
    this.#table = new Int32Array(2 ** Math.ceil(Math.log2(entries / MAX_LOAD + 1)));
    this.#index();
  }

  #index(): void {
    const words = this.#words, starts = this.#starts;
    // The hashes come first: with nothing else between them, the table's cache misses overlap.
    const hashes = new Int32Array(starts.length - 1);
    for (let row = 0, end = 0, value = HASH_START; end < words.length; end++) {
      if (words[end] !== NEWLINE) value = mix(value, words[end]);
      else {
        hashes[row] = finish(value);
        starts[++row] = end + 1;
        value = HASH_START;
      }
    }
    fillTable(this.#table, hashes);
  }

  /** The row of exactly this word form, or −1. */
  rowOf(word: string): number {
    const bytes = this.#ask(word);
    return bytes < 0 ? -1 : this.#rowOfFirst(bytes);
  }

  /** The longest word that a short text starts with. Its length is 0 if there is none. */
  longestPrefixOf(text: string): { row: number; length: number } {
    let { length } = text;
    for (let bytes = this.#ask(text); bytes > 0; bytes--) {
      const row = this.#rowOfFirst(bytes), last = this.#query[bytes - 1];
      if (row >= 0) return { row, length };
      // A character's first byte shows how many UTF-16 units it has.
      length -= last >= 0xf0 ? 2 : Number(last >> 6 !== 2);
    }
    return { row: -1, length: 0 };
  }

  /** Fills the query and its hashes. Returns the number of its bytes, or −1 if they do not fit. */
  #ask(text: string): number {
    const query = this.#query, bytes = encodeInto(text, query);
    for (let i = 0, hash = HASH_START; i < bytes; i++) {
      this.#hashes[i + 1] = hash = mix(hash, query[i]);
    }
    return bytes;
  }

  #rowOfFirst(bytes: number): number {
    const query = this.#query, mask = this.#table.length - 1, hash = finish(this.#hashes[bytes]);
    for (let place = hash & mask;; place = (place + 1) & mask) {
      const entry = this.#table[place], row = (entry & mask) - 1;
      if (row < 0) return -1;
      if ((entry ^ hash) & ~mask) continue;
      const start = this.#starts[row];
      if (this.#starts[row + 1] - 1 - start !== bytes) continue;
      let same = 0;
      while (same < bytes && this.#words[start + same] === query[same]) same++;
      if (same === bytes) return row;
    }
  }

  wordOf(row: number): string {
    return decoder.decode(this.#words.slice(this.#starts[row], this.#starts[row + 1] - 1));
  }

  /** The row that a word in lower case shares with others of its kind, such as towns, or −1. */
  classRowOf(word: string): number {
    return this.#classes[this.rowOf(CLASSIFIED + word) - this.count] ?? -1;
  }

  /** Two to a byte, the first in its low bits. */
  codesOf(row: number): Uint8Array {
    const width = Math.ceil(this.dims / 2);
    return this.#codes.subarray(row * width, (row + 1) * width);
  }

  /** Its scale in a sum of `count` rows. That is over the root of their number, which keeps its size. */
  scaleOf(row: number, count: number): number {
    return this.#scales[row] / Math.sqrt(count);
  }

  /** Writes the sum of some rows, or zeros if there are none. */
  unpack(rows: readonly number[], into: Float32Array, at: number): void {
    const { dims } = this;
    into.fill(0, at, at + dims);
    for (const row of rows) {
      const scale = this.scaleOf(row, rows.length), codes = this.codesOf(row);
      for (let i = 0; i < dims; i++) {
        into[at + i] += ((codes[i >> 1] >> 4 * (i & 1) & 15) - MIDDLE) * scale;
      }
    }
  }
}

/** Collects vectors, rounding each to 4 bits a value, into the file that `WordVectors` reads. */
export class VectorPacker {
  readonly #words: string[] = [];
  readonly #scales: number[] = [];
  readonly #classes = new Map<string, number>();
  #codes = new Uint8Array(1024);

  constructor(readonly dims: number, readonly holds: keyof typeof FORMATS = "words") {}

  get count(): number {
    return this.#words.length;
  }

  /** Keeps the direction only: the vector is scaled to a root mean square of 1. */
  add(word: string, vector: Float32Array): void {
    const width = Math.ceil(this.dims / 2), first = this.count * width;
    if (first + width > this.#codes.length) {
      this.#codes = new Uint8Array(this.#codes.buffer.transfer(2 * (first + width)));
    }
    const step = bestStep(vector);
    const rms = Math.hypot(...vector) / Math.sqrt(this.dims);
    vector.forEach((value, i) => {
      this.#codes[first + (i >> 1)] |= codeOf(value, step) << (4 * (i & 1));
    });
    this.#words.push(word);
    this.#scales.push(rms === 0 ? 0 : step / rms);
  }

  /** For a file of pieces. `row` is below 256. */
  classify(word: string, row: number): void {
    this.#classes.set(CLASSIFIED + word, row);
  }

  finish(): Uint8Array {
    const entries = [...this.#words, ...this.#classes.keys()];
    const words = encoder.encode(entries.map((word) => word + "\n").join(""));
    const width = Math.ceil(this.dims / 2);
    const codes = this.#codes.subarray(0, this.count * width);
    const arrays = new Map<string, { shape: number[]; data: Uint8Array | Float32Array }>([
      ["words", { shape: [words.length], data: words }],
      ["codes", { shape: [this.count, width], data: codes }],
      ["scales", { shape: [this.count], data: Float32Array.from(this.#scales) }],
    ]);
    const classes = Uint8Array.from(this.#classes.values());
    if (this.holds === "pieces") arrays.set("classes", { shape: [classes.length], data: classes });
    const metadata = { format: FORMATS[this.holds], dims: String(this.dims) };
    return encodeSafetensors({ metadata, arrays });
  }
}

function codeOf(value: number, step: number): number {
  return Math.max(0, Math.min(15, Math.round(value / step + MIDDLE)));
}

/** Clipping the few largest values a little leaves finer steps for all the others. */
function bestStep(vector: Float32Array): number {
  const widest = vector.reduce((most, value) => Math.max(most, Math.abs(value)), 0) / MIDDLE;
  let best = 1, least = Infinity;
  for (const step of [widest, widest * 0.88, widest * 0.76]) {
    let error = 0;
    for (const value of vector) error += ((codeOf(value, step) - MIDDLE) * step - value) ** 2;
    if (error < least) [best, least] = [step, error];
  }
  return best;
}

/** The number of UTF-8 bytes, or −1 if they do not fit. ASCII is spared a call into the runtime. */
function encodeInto(word: string, bytes: Uint8Array): number {
  if (word.length > bytes.length) return -1;
  for (let i = 0; i < word.length; i++) {
    if ((bytes[i] = Math.min(word.charCodeAt(i), 128)) < 128) continue;
    const { read, written } = encoder.encodeInto(word, bytes);
    return read < word.length ? -1 : written;
  }
  return word.length;
}

function fillTable(table: Int32Array, hashes: Int32Array): void {
  const mask = table.length - 1;
  for (let row = 0; row < hashes.length; row++) {
    let place = hashes[row] & mask;
    while (table[place] !== 0) place = (place + 1) & mask;
    table[place] = hashes[row] & ~mask | row + 1;
  }
}

// FNV-1a.
const HASH_START = 0x811c9dc5 | 0;
const mix = (hash: number, byte: number): number => Math.imul(hash ^ byte, 0x01000193);
const finish = (hash: number): number => hash ^ (hash >>> 15);
