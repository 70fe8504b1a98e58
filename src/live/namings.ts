// A store holds millions of these, and every view counts over them, so they are packed.

/** How an article names one entry. */
export interface Naming {
  /** The entry's place in `Entries.slots`. */
  slot: number;
  count: number;
  salience: number;
  watched: boolean;
}

/** Rows of a naming's four fields, in that order. */
export type PackedNamings = Int32Array;

const WIDTH = 4;
const SALIENCE_UNIT = 1_000_000;

export function pack(namings: Naming[]): PackedNamings {
  const packed = new Int32Array(WIDTH * namings.length);
  for (const [i, { slot, count, salience, watched }] of namings.entries()) {
    packed.set([slot, count, Math.round(salience * SALIENCE_UNIT), Number(watched)], WIDTH * i);
  }
  return packed;
}

export function unpack(packed: PackedNamings): Naming[] {
  const namings: Naming[] = [];
  for (let at = 0; at < packed.length; at += WIDTH) {
    const salience = packed[at + 2] / SALIENCE_UNIT;
    namings.push({
      slot: packed[at],
      count: packed[at + 1],
      salience,
      watched: packed[at + 3] > 0,
    });
  }
  return namings;
}

export function forEachNaming(
  packed: PackedNamings,
  visit: (slot: number, count: number) => void,
): void {
  for (let at = 0; at < packed.length; at += WIDTH) visit(packed[at], packed[at + 1]);
}

/** Undefined if the entry is not named. */
export function salienceIn(packed: PackedNamings, slot: number | undefined): number | undefined {
  for (let at = 0; at < packed.length; at += WIDTH) {
    if (packed[at] === slot) return packed[at + 2] / SALIENCE_UNIT;
  }
}

/** One for each entry. An article has more when it comes in pieces, or has "Kenya" and "Kenyan". */
export function merged(namings: Naming[]): Naming[] {
  const bySlot = new Map<number, Naming>();
  for (const naming of namings) {
    const other = bySlot.get(naming.slot);
    bySlot.set(
      naming.slot,
      !other ? naming : {
        slot: naming.slot,
        count: naming.count + other.count,
        salience: Math.max(naming.salience, other.salience),
        watched: naming.watched || other.watched,
      },
    );
  }
  return [...bySlot.values()];
}
