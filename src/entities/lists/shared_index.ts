// A read-only multimap in shared memory. It is built once, and Workers use it as it is.
//
// In 32-bit words: the numbers of buckets, pairs and rows; where each bucket's pairs start; each
// pair's hash; each pair's row; where each row's text starts. Then the rows, as JSON in UTF-8.

import { Buffer } from "node:buffer";

const HEADER = 3;
const NO_ROWS: readonly number[] = [];

/** FNV-1a. Given the hash of what comes before `text`, it is the hash of both together. */
export function hashOf(text: string, hash: number = 0x811c9dc5): number {
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash >>> 0;
}

function bucketOf(hash: number, buckets: number): number {
  return (hash ^ hash >>> 15) & buckets - 1;
}

export class SharedIndexBuilder<Row> {
  readonly #hashes: number[] = [];
  readonly #rows: number[] = [];

  add(hash: number, row: number): void {
    this.#hashes.push(hash);
    this.#rows.push(row);
  }

  build(rows: Row[]): SharedArrayBuffer {
    const pairs = this.#hashes.length, buckets = 2 ** Math.ceil(Math.log2(pairs + 1));
    const texts = rows.map((row) => JSON.stringify(row)), whole = texts.join("");
    const words = HEADER + buckets + 1 + 2 * pairs + rows.length + 1;
    const buffer = new SharedArrayBuffer(4 * words + Buffer.byteLength(whole));
    new Uint32Array(buffer, 0, HEADER).set([buckets, pairs, rows.length]);
    const { starts, hashes, values, textStarts, text } = columnsOf(buffer);

    // A counting sort by bucket, which keeps the rows of one key in their order.
    for (const hash of this.#hashes) starts[bucketOf(hash, buckets) + 1]++;
    for (let i = 1; i <= buckets; i++) starts[i] += starts[i - 1];
    const next = Uint32Array.from(starts);
    this.#hashes.forEach((hash, i) => {
      const at = next[bucketOf(hash, buckets)]++;
      hashes[at] = hash;
      values[at] = this.#rows[i];
    });
    text.set(new TextEncoder().encode(whole));
    texts.forEach((each, i) => textStarts[i + 1] = textStarts[i] + Buffer.byteLength(each));
    return buffer;
  }
}

const decoder = new TextDecoder();

/** Keys are known by their hashes alone, so a row that is found has to be checked. */
export class SharedIndex<Row> {
  readonly #columns: Columns;

  constructor(buffer: SharedArrayBuffer) {
    this.#columns = columnsOf(buffer);
  }

  find(hash: number): readonly number[] {
    const { starts, hashes, values } = this.#columns, bucket = bucketOf(hash, starts.length - 1);
    let found: number[] | undefined;
    for (let i = starts[bucket]; i < starts[bucket + 1]; i++) {
      if (hashes[i] === hash) (found ??= []).push(values[i]);
    }
    return found ?? NO_ROWS;
  }

  row(index: number): Row {
    const { text, textStarts } = this.#columns;
    return JSON.parse(decoder.decode(text.slice(textStarts[index], textStarts[index + 1])));
  }
}

interface Columns {
  starts: Uint32Array;
  hashes: Uint32Array;
  values: Uint32Array;
  textStarts: Uint32Array;
  text: Uint8Array;
}

function columnsOf(buffer: SharedArrayBuffer): Columns {
  const [buckets, pairs, rows] = new Uint32Array(buffer, 0, HEADER);
  let at = 4 * HEADER;
  const [starts, hashes, values, textStarts] = [buckets + 1, pairs, pairs, rows + 1].map(
    (length) => {
      const column = new Uint32Array(buffer, at, length);
      at += column.byteLength;
      return column;
    },
  );
  return { starts, hashes, values, textStarts, text: new Uint8Array(buffer, at) };
}
