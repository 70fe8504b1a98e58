// Browsers load this file too, so it imports nothing.

/** A hue in OKLCH. All share a lightness, so that any is as legible as any other. */
export interface Colour {
  hue: number;
  /** A share of the full chroma. */
  vivid: number;
}

/** Types that name much the same have the same hue in both bundled label sets. */
const NAME_HUES = {
  PER: 335,
  PERSON: 335,
  ORG: 255,
  LOC: 155,
  GPE: 130,
  FAC: 190,
  MISC: 75,
  NORP: 75,
  LANGUAGE: 100,
  PRODUCT: 220,
  WORK_OF_ART: 300,
  EVENT: 20,
  LAW: 48,
};

/** Eighteen hues cannot be told apart, so times and amounts are muted and names stand out. */
const AMOUNT_HUES = {
  DATE: 280,
  TIME: 320,
  MONEY: 140,
  PERCENT: 185,
  QUANTITY: 70,
  CARDINAL: 235,
  ORDINAL: 15,
};
const MUTED = 0.35;

/** Stepping by this angle keeps any number of hues apart. */
const GOLDEN_ANGLE = 137.5;

/** Fixed colours for the bundled models' types, and one for each other type as it first comes. */
export class Palette {
  readonly #colours = new Map([...coloursOf(NAME_HUES, 1), ...coloursOf(AMOUNT_HUES, MUTED)]);
  #others = 0;

  colourOf(type: string): Colour {
    let colour = this.#colours.get(type);
    if (!colour) {
      colour = { hue: (210 + this.#others++ * GOLDEN_ANGLE) % 360, vivid: 1 };
      this.#colours.set(type, colour);
    }
    return colour;
  }
}

function coloursOf(hues: Record<string, number>, vivid: number): [string, Colour][] {
  return Object.entries(hues).map(([type, hue]) => [type, { hue, vivid }]);
}
