// The splitter's rules read a text's *shape*: one sign from a small alphabet for each character
// that a reader sees. They cannot split a character, since each is a single sign to them.
// Printable ASCII stands for itself.
import { NEUTRAL_FORM, normalise } from "./normalise.ts";

/** Any other capital. */
export const UPPER = "É";
/** Any other small letter. */
export const LOWER = "é";
/** A letter of a script that has no capitals. */
export const CASELESS = "ª";
/** An emoji, or another sign that news wires have no spelling for. */
export const SYMBOL = "¤";
/** Ends a paragraph. */
export const BLOCK = "\f";
/** Parts two words without being a space, as an inline tag does. */
export const SEAM = "\x01";
/** A code unit that belongs to the sign before it. */
export const CONTINUED = "\x02";
/** A code unit that belongs to no sign. */
export const UNSEEN = "\x03";

/** Tried in order, before the shape is taken from the normalised word form. */
const SHAPES: [RegExp, string][] = [
  [/[\f\u2029]/, BLOCK],
  [/[\n\v\r\x85\u2028]/, "\n"],
  [/[\p{White_Space}\p{Cc}]/u, " "],
  [/^[\p{Default_Ignorable_Code_Point}\p{Cf}]+$/u, UNSEEN],
  [/^[\p{Extended_Pictographic}℠]|\u20e3/u, SYMBOL],
  [/^[•‣⁃◦▪●■►∙]/, "•"],
  [/^[‒–]/, "–"],
  [/^[—―⸺⸻]/, "—"],
  [/^…/, "…"],
  // A raised digit is a footnote mark far more often than part of a name.
  [/^[¹²³⁰⁴-⁹]/, SYMBOL],
];

const MAX_CACHED = 8192;
const LONGEST_CACHED = 12;
const cachedShapes = new Map<string, string>();

/** The sign for one user-perceived character. */
export function shapeOf(character: string): string {
  let shape = cachedShapes.get(character);
  if (shape !== undefined) return shape;
  shape = classify(character);
  if (cachedShapes.size >= MAX_CACHED) cachedShapes.clear();
  if (character.length <= LONGEST_CACHED) cachedShapes.set(character, shape);
  return shape;
}

function classify(character: string): string {
  for (const [pattern, shape] of SHAPES) if (pattern.test(character)) return shape;
  const form = normalise(character);
  if (form === NEUTRAL_FORM) return SYMBOL;
  if (/^[!-~]$/.test(form)) return form;
  if (/^[\p{Lu}\p{Lt}]/u.test(form)) return UPPER;
  if (/^\p{Ll}/u.test(form)) return LOWER;
  if (/^\p{N}/u.test(form)) return "0";
  return /^\p{L}/u.test(form) ? CASELESS : SYMBOL;
}

/** Code units that never join one another: Latin, Greek, Cyrillic, signs, Han, whole Hangul. */
const SOLITARY =
  /[\0-\u02ff\u0370-\u0482\u2000-\u200b\u200e-\u20cf\u2100-\u2bff\u4e00-\u9fff\uac00-\ud7a3]/;
/** A Windows line end's first half, and a soft hyphen at which a line was broken. */
const SKIPPED = /\r(?=\n)|\xad\r?\n(?=\p{Ll})/uy;
let segmenter: Intl.Segmenter | undefined;

/** Overwrites each character with its sign, padded so that the text keeps its length. */
export function shapeCharacters(text: string): string {
  const unusual = /[^\n -~]/g;
  let shape = "";
  for (let found; (found = unusual.exec(text)); unusual.lastIndex = shape.length) {
    const at = found.index;
    SKIPPED.lastIndex = at;
    if (SKIPPED.test(text)) {
      shape += text.slice(shape.length, at) + UNSEEN.repeat(SKIPPED.lastIndex - at);
    } else if (SOLITARY.test(found[0]) && SOLITARY.test(text[at + 1] ?? " ")) {
      shape += text.slice(shape.length, at) + shapeOf(found[0]);
    } else {
      // An accent belongs to the ASCII letter before it.
      const start = Math.max(shape.length, at - 1);
      shape += text.slice(shape.length, start);
      for (const character of charactersFrom(text, start)) {
        const sign = shapeOf(character);
        shape += sign.padEnd(character.length, sign === UNSEEN ? UNSEEN : CONTINUED);
        if (shape.length > at && character.length === 1 && SOLITARY.test(character)) break;
      }
    }
  }
  return shape + text.slice(shape.length);
}

/** The grapheme clusters from `start` on, which has to be the start of one. */
function* charactersFrom(text: string, start: number): Generator<string> {
  segmenter ??= new Intl.Segmenter("en");
  // Segmenting costs time for the whole string that it is given, so it gets short stretches.
  const STRETCH = 64;
  for (let size = STRETCH; start < text.length;) {
    const from = start;
    const stretch = text.slice(from, from + size);
    // A cluster that reaches the edge, or half a surrogate pair at the edge, may go on beyond it.
    const safeEnd = from + size >= text.length ? text.length : from + size - 2;
    for (const { segment } of segmenter.segment(stretch)) {
      if (start + segment.length > safeEnd) break;
      start += segment.length;
      yield segment;
      if (size > STRETCH) break;
    }
    size = start === from ? size * 2 : STRETCH;
  }
}
