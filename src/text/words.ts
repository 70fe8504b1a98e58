// Cuts a text's shape into words and signs the way CoNLL-2003 does, since the model learnt from it.
import { BLOCK, CASELESS, LOWER, SEAM, SYMBOL, UPPER } from "./characters.ts";
import {
  ABBREVIATIONS,
  BEFORE_NUMBER,
  CAPITALISED_ABBREVIATIONS,
  EXCLAIMED_NAMES,
  LEADING_ABBREVIATIONS,
} from "./lexicon.ts";

/** What lies between a word and the one before it, from the least to the most. */
export const Gap = { none: 0, space: 1, line: 2, paragraph: 3 } as const;

/** A stretch of a shape. */
export interface Word {
  start: number;
  end: number;
  signs: string;
  gap: number;
  /** A web or mail address. */
  link: boolean;
}

const CAPITAL = `[A-Z${UPPER}]`;
const SMALL = `[a-z${LOWER}]`;
const LETTER = `[A-Za-z${UPPER}${LOWER}]`;
const ALPHANUMERIC = `[A-Za-z\\d${UPPER}${LOWER}]`;
const ADDRESS = `[!#-&(-;=?-Z\\\\^_a-~${UPPER}${LOWER}${CASELESS}]`;

const anyOf = (...patterns: string[]) => new RegExp(patterns.join("|"), "y");

/** What holds two runs of letters and digits together in one word. */
const JOINT = anyOf(
  `[-_](?=${ALPHANUMERIC})`,
  `(?<=${LETTER})['\`&](?=${LETTER})`,
  `(?<=\\d)[.,:/–](?=\\d)`,
  `(?<=${LETTER})\\.-(?=${ALPHANUMERIC})`, // U.S.-led
  `(?<=${LETTER})- ?\\n {0,16}(?=${LETTER})`, // broken at the end of a line
  `\\.(?=${SMALL})`, // a.m, example.com
  `(?<=${CAPITAL}|\\bPh)\\.(?=${CAPITAL}(?!${SMALL}))`, // U.S, but not J.Okafor
);

const LINK = anyOf(
  `(?:[a-zA-Z]{2,12}://|mailto:|[wW]{3}\\.)${ADDRESS}+`,
  `[\\w.+-]{1,64}@[\\w-]{1,63}(?:\\.[\\w-]{1,63}){1,8}`,
  `(?:[\\w-]{1,63}\\.){1,4}[a-z]{2,6}/${ADDRESS}+`,
);

/** Whatever starts with neither a cased letter nor a digit. */
const SIGN = anyOf(
  `['\`](?:[sSdm]|re|ve|ll)(?!${ALPHANUMERIC}|')`,
  "\\.(?: \\.){2,64}(?!\\w)",
  "[.…]+",
  "[!?]+",
  "-+",
  "—+",
  "\\*+",
  "=+",
  "_+",
  "``|''",
  `${SYMBOL}+`,
  `${CASELESS}+`,
  "[^]",
);

/** A sign that starts a word: -3, +44, .5, .com. */
const LEADING_SIGN = /(?<![^\s($])(?:[-+.]\d|\.(?:[a-z]{2}|[A-Z]{2}))/y;
const HAS_CAPITAL = new RegExp(CAPITAL);
/** E*Trade, Ke$ha, P!nk. */
const SIGN_INSIDE_NAME = anyOf(
  `(?<=\\b[A-Z])(?:\\*(?=[A-Z]{2}|[A-Z][a-z])|!(?=[a-z]))`,
  `(?<=[a-z])\\$(?=[a-z])`,
);
/** Canal+, C++, C#, and an exclamation mark after which the sentence plainly goes on. */
const SIGN_AFTER_NAME = anyOf(
  `\\+\\+?(?!\\+|${ALPHANUMERIC})`,
  `(?<=\\b[A-Z])#(?!#|${ALPHANUMERIC})`,
  `!(?=,|'s\\b)`,
);
const CLITIC = /(?<=.)(?:n['`]t|['`](?:s|d|m|re|ve|ll))$/i;
const INITIALS = new RegExp(`(?:^|-)(?:${LETTER}\\.)*${LETTER}$`);
const NUMBER_FOLLOWS = /\.\s?\d/y;
const SENTENCE_GOES_ON = /\.(?:[,;)]|\s[a-z\d(])/y;
/** No abbreviation is longer, so longer words are spared the look-ups. */
const LONGEST_ABBREVIATION = 24;

const IS_ALPHANUMERIC = Uint8Array.from(
  { length: 256 },
  (_, code) => Number(new RegExp(ALPHANUMERIC).test(String.fromCharCode(code))),
);

/** With `signsInNames`, "Canal+" and "E*Trade" are one word each. */
export function splitWords(signs: string, signsInNames = false): Word[] {
  const words: Word[] = [];
  let gap: number = Gap.paragraph;
  let lineIsBlank = false;
  let at = 0;
  const take = (end: number, link = false) => {
    words.push({ start: at, end, signs: signs.slice(at, end), gap, link });
    at = end;
    gap = Gap.none;
    lineIsBlank = false;
  };

  while (at < signs.length) {
    const sign = signs[at];
    if (sign === " ") {
      gap ||= Gap.space;
      at++;
    } else if (isAlphanumeric(signs, at)) {
      const plainEnd = endOfRun(signs, at);
      if (signs[plainEnd] === " ") take(plainEnd);
      else if (matches(LINK, signs, at)) take(endOfLink(signs, at, LINK.lastIndex), true);
      else {
        let end = endOfWord(signs, at, plainEnd);
        if (signsInNames) end = endOfSignedName(signs, at, end);
        const clitic = CLITIC.exec(signs.slice(Math.max(at, end - 4), end));
        if (clitic && !/^n.t$/i.test(signs.slice(at, end))) take(end - clitic[0].length);
        take(end);
      }
    } else if (sign === "\n" || sign === BLOCK || sign === SEAM) {
      if (sign !== SEAM) {
        gap = Math.max(gap, sign === BLOCK || lineIsBlank ? Gap.paragraph : Gap.line);
      }
      lineIsBlank = sign === "\n";
      at++;
    } else if (matches(LEADING_SIGN, signs, at)) {
      take(endOfWord(signs, at, endOfRun(signs, at + 1)));
    } else {
      matches(SIGN, signs, at);
      take(SIGN.lastIndex);
    }
  }
  return words;
}

function matches(pattern: RegExp, signs: string, at: number): boolean {
  pattern.lastIndex = at;
  return pattern.test(signs);
}

function isAlphanumeric(signs: string, at: number): boolean {
  if (at >= signs.length) return false;
  const code = signs.charCodeAt(at);
  return code < IS_ALPHANUMERIC.length && IS_ALPHANUMERIC[code] === 1;
}

function endOfRun(signs: string, at: number): number {
  while (isAlphanumeric(signs, at)) at++;
  return at;
}

/** Where the word ends whose first run of letters and digits goes from `start` to `end`. */
function endOfWord(signs: string, start: number, end: number): number {
  while (matches(JOINT, signs, end)) end = endOfRun(signs, JOINT.lastIndex);
  if (end - start > LONGEST_ABBREVIATION) return end;
  if (signs[end] === "$") return /^[A-Z]{1,3}$/.test(signs.slice(start, end)) ? end + 1 : end;
  if (signs[end] !== "." || signs.startsWith("...", end)) return end;
  return isAbbreviation(signs, start, end) ? end + 1 : end;
}

/** Takes in the sign after the word from `start` to `end`, if it is part of a name. */
function endOfSignedName(signs: string, start: number, end: number): number {
  if (!"+#!*$".includes(signs[end] ?? " ")) return end;
  const word = signs.slice(start, end);
  if (!HAS_CAPITAL.test(word)) return end;
  if (matches(SIGN_INSIDE_NAME, signs, end)) {
    return endOfWord(signs, start, endOfRun(signs, end + 1));
  }
  if (matches(SIGN_AFTER_NAME, signs, end)) return SIGN_AFTER_NAME.lastIndex;
  return signs[end] === "!" && EXCLAIMED_NAMES.has(word.toLowerCase()) ? end + 1 : end;
}

function isAbbreviation(signs: string, start: number, stop: number): boolean {
  const word = signs.slice(start, stop);
  if (INITIALS.test(word)) return true;
  const last = word.slice(word.lastIndexOf("-") + 1); // ex-Gov.
  const key = last.toLowerCase();
  return LEADING_ABBREVIATIONS.has(key) || ABBREVIATIONS.has(key) ||
    (BEFORE_NUMBER.has(key) && matches(NUMBER_FOLLOWS, signs, stop)) ||
    (CAPITALISED_ABBREVIATIONS.has(key) && key !== last && matches(SENTENCE_GOES_ON, signs, stop));
}

/** Gives the punctuation after a link back to the sentence, but not a bracket that it opened. */
function endOfLink(signs: string, start: number, end: number): number {
  const trailing = signs.slice(start, end).includes("(") ? ".,;:!?" : ".,;:!?)";
  while (trailing.includes(signs[end - 1])) end--;
  return end;
}

export const isCapitalised = tester(`^${CAPITAL}`);
export const isLowerCase = tester(`^${SMALL}`);
export const hasSmallLetter = tester(SMALL);

function tester(source: string): (word: Word | undefined) => boolean {
  const pattern = new RegExp(source);
  return (word) => word !== undefined && pattern.test(word.signs);
}
