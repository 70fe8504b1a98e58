// The file of a knowledge base is little-endian arrays, one after another, that are used where they
// lie. Names are stored as 48-bit hashes alone: 16 bits choose a bucket, and 32 are compared.

export const BUCKETS = 2 ** 16;
/** Positions are in hundredths of a degree, about a kilometre. */
export const PER_DEGREE = 100;
export const NO_POSITION = -32768;
export const PER_RANK = 20;
/** A name's target is `entry * FORMS + form`. */
export const FORMS = 8;

/**
 * By format, the fields of an entry's text, which tabs separate. Empty ones at its end are left out.
 * A `description` is the base-36 index of a shared one. In `wikipedia`, `=` stands for the name.
 */
export const TEXT_FIELDS = {
  1: ["name", "wikidata", "country", "admin", "cik", "ticker", "id"],
  2: ["name", "description", "country", "wikipedia", "wikidata", "ticker", "cik", "admin", "id"],
} as const;
export type Format = keyof typeof TEXT_FIELDS;
export const FORMAT = 2;

export interface Counts {
  /** The number of entries. */
  things: number;
  names: number;
  textBytes: number;
  /** Format 1 has none. */
  descriptions?: number;
}

export interface Columns {
  /** Where each bucket's names start, and where the last one's end. */
  buckets: Uint32Array;
  /** By name, sorted within a bucket. Of equal names, the best-known entry's comes first. */
  fingerprints: Uint32Array;
  targets: Uint32Array;
  /** By entry: the area that it lies in, or -1. */
  parents: Int32Array;
  geonames: Uint32Array;
  /** Where each entry's text starts, then each description's, and where the last one ends. */
  textStarts: Uint32Array;
  lats: Int16Array;
  lons: Int16Array;
  /** Indices into the manifest's `kinds`. */
  kinds: Uint8Array;
  ranks: Uint8Array;
  text: Uint8Array;
}

export function sizeOf({ things, names, textBytes, descriptions = 0 }: Counts): number {
  return 4 * (BUCKETS + 1) + 8 * names + 18 * things + 4 * (descriptions + 1) + textBytes;
}

export function columnsOf(buffer: ArrayBufferLike, counts: Counts): Columns {
  const { things, names, textBytes, descriptions = 0 } = counts;
  let offset = 0;
  function next<T extends ArrayBufferView>(
    View: new (buffer: ArrayBufferLike, offset: number, length: number) => T,
    length: number,
  ): T {
    const view = new View(buffer, offset, length);
    offset += view.byteLength;
    return view;
  }
  return {
    buckets: next<Uint32Array>(Uint32Array, BUCKETS + 1),
    fingerprints: next<Uint32Array>(Uint32Array, names),
    targets: next<Uint32Array>(Uint32Array, names),
    parents: next<Int32Array>(Int32Array, things),
    geonames: next<Uint32Array>(Uint32Array, things),
    textStarts: next<Uint32Array>(Uint32Array, things + descriptions + 1),
    lats: next<Int16Array>(Int16Array, things),
    lons: next<Int16Array>(Int16Array, things),
    kinds: next<Uint8Array>(Uint8Array, things),
    ranks: next<Uint8Array>(Uint8Array, things),
    text: next<Uint8Array>(Uint8Array, textBytes),
  };
}

/** Two multiplicative hashes, as `bucket * 2 ** 32 + fingerprint`. */
export function hashOf(key: string): number {
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (let i = 0; i < key.length; i++) {
    const code = key.charCodeAt(i);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul((high ^ (high >>> 15)) + code, 0x85ebca6b);
  }
  return (high >>> 16) * 2 ** 32 + (low >>> 0);
}
