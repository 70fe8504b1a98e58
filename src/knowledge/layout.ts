// The file of a knowledge base is little-endian arrays, one after another, that are used where they
// lie. Names are stored as 48-bit hashes alone: 16 bits choose a bucket, and 32 are compared.

export const BUCKETS = 2 ** 16;
/** Positions are in hundredths of a degree, about a kilometre. */
export const PER_DEGREE = 100;
export const NO_POSITION = -32768;
export const PER_RANK = 20;
/** A name's target is `thing * FORMS + form`. */
export const FORMS = 8;
/** A thing's text has these, separated by tabs. Empty ones at its end are left out. */
export const TEXT_FIELDS = ["name", "wikidata", "country", "admin", "cik", "ticker", "id"] as const;

export interface Counts {
  things: number;
  names: number;
  textBytes: number;
}

export interface Columns {
  /** Where each bucket's names start, and where the last one's end. */
  buckets: Uint32Array;
  /** By name, sorted within a bucket. Of equal names, the best-known thing's comes first. */
  fingerprints: Uint32Array;
  targets: Uint32Array;
  /** By thing: the area that it lies in, or -1. */
  parents: Int32Array;
  geonames: Uint32Array;
  /** Where each thing's text starts, and where the last one's ends. */
  textStarts: Uint32Array;
  lats: Int16Array;
  lons: Int16Array;
  /** Indices into the manifest's `kinds`. */
  kinds: Uint8Array;
  ranks: Uint8Array;
  text: Uint8Array;
}

export function sizeOf({ things, names, textBytes }: Counts): number {
  return 4 * (BUCKETS + 1) + 8 * names + 18 * things + 4 + textBytes;
}

export function columnsOf(buffer: ArrayBufferLike, { things, names, textBytes }: Counts): Columns {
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
    textStarts: next<Uint32Array>(Uint32Array, things + 1),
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
