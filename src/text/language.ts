// A text's language. English is known by its commonest words, which costs next to nothing. The
// n-gram detector is loaded by the first text that these leave in doubt.
import { type LanguageDetector, loadLanguageDetector } from "../deps/eld.ts";

const SAMPLE = { pieces: 3, length: 200 };

/** In letters, where a Chinese, Japanese or Korean one counts three. */
const SHORTEST = 32;
/** A text in ASCII that is shorter than this, and has no word of another language, may be names. */
const SHORTEST_WITHOUT_HINT = 80;

const WORDS: [score: number, words: string][] = [
  [
    2,
    `the and that with from which were been said says this their they its after his she who would
    than into about when where during between against over other there these those while but not
    you your our what how why being could should because more new people up out least`,
  ],
  // English, but also words of other languages.
  [1, "of to in is was for on at as by it an are has have had will be he her or we"],
  [
    -2,
    `de la le les des du et un une el los las del y en que por con para una se il di che per della
    da dos das em um uma com der die und den ist mit von zu im auf ein eine het een van op te
    och og att av med til er det som ja ei na nie je ve bir bu dan yang ang ng sa ya wa kwa`,
  ],
];

/** By a word's hash, so that no string is made for it. */
const SCORES = new Map(
  WORDS.flatMap(([score, words]) =>
    words.split(/\s+/).map((
      word,
    ) => [[...word].reduce((hash, letter) => mix(hash, letter.charCodeAt(0)), 0), score])
  ),
);

/** Scripts that one language has nearly to itself, and that the detector lacks. */
const SCRIPTS = { si: "Sinhala", km: "Khmer", my: "Myanmar", bo: "Tibetan", dv: "Thaana" };

/** The detector takes Indonesian for Malay. Each of these is spelt or said otherwise there. */
const MALAY = /\b(?:kerana|bahawa|iaitu|kerajaan|berkenaan|selepas|semalam|wang|polis|mahu)\b/i;

const NOT_PROSE = /<[^<>]*>|^[^<>]*"\s*\/?>|<[^<>]*$|&#?\w{1,8};|\b(?:https?:\/\/|www\.)\S+/g;

let detector: Promise<LanguageDetector> | undefined;

/** In ISO 639-1, or nothing if the text does not tell. Gives no promise for plain English. */
export function languageOf(
  passages: readonly { text: string }[],
): string | undefined | Promise<string | undefined> {
  let sample = sampleOf(passages, SAMPLE.length);
  // Markup can fill a piece, so a longer one is cleaned.
  if (/[<>]|:\/\//.test(sample)) sample = sampleOf(passages, 5 * SAMPLE.length, withoutTags);
  const { letters, words, english, foreign, nonAscii } = countWords(sample);
  if (letters < SHORTEST) return undefined;
  const score = english - foreign - 2 * nonAscii;
  // The second case is English that quotes another script.
  const isEnough = (score >= 2 && score >= words / 10) || english >= Math.max(8, words / 4);
  if (isEnough && english > 3 * foreign) return "en";
  if (letters < SHORTEST_WITHOUT_HINT && foreign + nonAscii === 0) return undefined;
  return detect(sample, nonAscii > words / 2);
}

async function detect(sample: string, isOtherScript: boolean): Promise<string | undefined> {
  for (const [language, script] of isOtherScript ? Object.entries(SCRIPTS) : []) {
    if (RegExp(`\\p{sc=${script}}{4}`, "u").test(sample)) return language;
  }
  const result = (await (detector ??= loadLanguageDetector())).detect(sample);
  // A doubtful guess for Latin letters may be a list of names in English.
  if (!result.language || !(isOtherScript || result.isReliable())) return undefined;
  return result.language === "ms" && !MALAY.test(sample) ? "id" : result.language;
}

/** Pieces from all through the text, since a headline or a credit may be in another language. */
function sampleOf(
  passages: readonly { text: string }[],
  length: number,
  clean: (piece: string) => string = String,
): string {
  const total = passages.reduce((sum, { text }) => sum + text.length, 0);
  if (total <= SAMPLE.pieces * length) return passages.map(({ text }) => clean(text)).join(" ");
  const pieces: string[] = [];
  // The detector reads only the start of a sample, so the middle comes first.
  for (const share of [0.5, 0.1, 0.9]) {
    let from = Math.floor(share * (total - length));
    let left = length;
    for (let i = 0; left > 0; i++) {
      const piece = passages[i].text.slice(from, from + left);
      if (piece) pieces.push(clean(piece));
      from = Math.max(0, from - passages[i].text.length);
      left -= piece.length;
    }
  }
  return pieces.join(" ");
}

function withoutTags(piece: string): string {
  return piece.replace(NOT_PROSE, " ");
}

function countWords(text: string) {
  const counts = { letters: 0, words: 0, english: 0, foreign: 0, nonAscii: 0 };
  for (let i = 0, hash = 0, length = 0, isAscii = true, isName = false; i <= text.length; i++) {
    const code = i < text.length ? text.charCodeAt(i) : 0;
    const lower = code | 0x20;
    if (lower >= 0x61 && lower <= 0x7a) {
      if (length === 0) isName = code !== lower;
      hash = mix(hash, lower);
      length++;
    } else if (isOtherLetter(code)) {
      if (length === 0) isName = code < 0x250 && text[i] !== text[i].toLowerCase();
      isAscii = false;
      length += code >= 0x3040 ? 3 : 1;
    } else if (length > 0) {
      // Scripts without spaces have many words in one run.
      const words = isAscii ? 1 : Math.ceil(length / 12);
      const score = isAscii && length <= 7 ? SCORES.get(hash) ?? 0 : 0;
      counts.letters += length;
      counts.words += words;
      // "José De La Cruz" says nothing of the sentence around it.
      if (score > 0) counts.english += score;
      else if (isAscii && !isName) counts.foreign -= score;
      else if (!isName || length > 24) counts.nonAscii += isAscii ? 0 : words;
      hash = length = 0;
      isAscii = true;
      isName = false;
    }
  }
  return counts;
}

/** Roughly: all above Latin-1's signs, but for punctuation, symbols and emoji. */
function isOtherLetter(code: number): boolean {
  return code >= 0xc0 && (code < 0x2000 || (code >= 0x3040 && code < 0xd800));
}

/** Stays a small integer. */
function mix(hash: number, letter: number): number {
  return (Math.imul(hash, 31) + letter) & 0x3fffffff;
}
