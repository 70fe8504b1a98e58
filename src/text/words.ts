// Cuts a text's shape into words and signs the way CoNLL-2003 does, since the model learnt from it.
import type { Splitting } from "../lang/splitting.ts";
import { wordSet } from "../lang/word_set.ts";
import { BLOCK, CASELESS, LOWER, SEAM, SYMBOL, UPPER } from "./characters.ts";

/** What lies between a word and the one before it, from the least to the most. */
export const Gap = { none: 0, space: 1, line: 2, paragraph: 3 } as const;

/** A `simple` word is letters and digits alone, or one common sign. A `link` may be a mail address. */
export const Kind = { simple: 0, other: 1, link: 2 } as const;

/** A stretch of a shape. */
export interface Word {
  start: number;
  end: number;
  signs: string;
  gap: number;
  kind: number;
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
/** Names that are written with an exclamation mark. */
const EXCLAIMED_NAMES = wordSet("yahoo yum jeopardy wham");
const CLITIC = /(?<=.)(?:n['`]t|['`](?:s|d|m|re|ve|ll))$/i;
const INITIALS = new RegExp(`(?:^|-)(?:${LETTER}\\.)*${LETTER}$`);
const ORDINAL = new RegExp(`\\d{1,3}\\. (${LETTER}*)`, "y");
const NUMBER_FOLLOWS = /\.\s?\d/y;
const SENTENCE_GOES_ON = /\.(?:[,;)]|\s[a-z\d(])/y;
/** No abbreviation is longer, so longer words are spared the look-ups. */
const LONGEST_ABBREVIATION = 24;

/** By character code, so that the commonest words and signs need no regular expression. */
function tableOf(signs: string): Uint8Array {
  const pattern = new RegExp(signs);
  return Uint8Array.from({ length: 256 }, (_, code) => +pattern.test(String.fromCharCode(code)));
}
const IS_ALPHANUMERIC = tableOf(ALPHANUMERIC);
const IS_LONE_SIGN = tableOf(`[,;:"()]`);
/** No word or link goes on through these. */
const ENDS_WORD = tableOf(`[ \\n${BLOCK}${SEAM};"()]`);
const [SPACE, COMMA] = [" ", ","].map((sign) => sign.charCodeAt(0));

/** With `signsInNames`, "Canal+" and "E*Trade" are one word each. */
export function splitWords(signs: string, lang: Splitting, signsInNames = false): Word[] {
  const words: Word[] = [];
  let gap: number = Gap.paragraph;
  let lineIsBlank = false;
  for (let at = 0; at < signs.length;) {
    const code = codeAt(signs, at);
    if (code === SPACE) {
      gap ||= Gap.space;
      at++;
      continue;
    }
    if (code < SPACE) {
      const sign = signs[at++];
      if (sign !== SEAM) {
        gap = Math.max(gap, sign === BLOCK || lineIsBlank ? Gap.paragraph : Gap.line);
      }
      lineIsBlank = sign === "\n";
      continue;
    }
    const end = takeSimple(words, signs, at, gap);
    at = end > at
      ? end
      : takeOther(words, signs, { at, runEnd: endOfRun(signs, at), gap, signsInNames }, lang);
    gap = Gap.none;
    lineIsBlank = false;
  }
  return words;
}

/**
 * Adds the simple words from `start` on that at most a space parts, and says where the last ends.
 * Nine words in ten pass through this loop, which is apart so that it is quick to compile.
 */
function takeSimple(words: Word[], signs: string, start: number, gap: number): number {
  for (let taken = start;;) {
    const runEnd = endOfRun(signs, start), next = codeAt(signs, runEnd);
    const isSimple = runEnd === start
      ? IS_LONE_SIGN[next]
      : ENDS_WORD[next] || (next === COMMA && codeAt(signs, runEnd + 1) === SPACE);
    if (!isSimple) return taken;
    const end = taken = Math.max(runEnd, start + 1);
    words.push({ start, end, signs: signs.slice(start, end), gap, kind: Kind.simple });
    gap = codeAt(signs, end) === SPACE ? Gap.space : Gap.none;
    start = gap === Gap.space ? end + 1 : end;
  }
}

interface Position {
  at: number;
  /** Where the letters and digits from `at` end. */
  runEnd: number;
  gap: number;
  signsInNames: boolean;
}

/** Adds the sign, link or word (with any clitic) at a position, and says where it ends. */
function takeOther(words: Word[], signs: string, position: Position, lang: Splitting): number {
  let { at, gap } = position;
  const take = (end: number, kind: number = Kind.other) => {
    words.push({ start: at, end, signs: signs.slice(at, end), gap, kind });
    gap = Gap.none;
    return at = end;
  };
  if (position.runEnd === at) {
    if (matches(LEADING_SIGN, signs, at)) {
      return take(endOfWord(signs, at, endOfRun(signs, at + 1), lang));
    }
    matches(SIGN, signs, at);
    return take(SIGN.lastIndex);
  }
  const { runEnd } = position;
  if (signs[runEnd] === "'" && lang.elisions?.has(signs.slice(at, runEnd).toLowerCase())) {
    return take(runEnd + 1);
  }
  if (lang.ordinals && isOrdinal(words.at(-1), signs, at, lang.ordinals)) return take(runEnd + 1);
  const goesOn = codeAt(signs, runEnd + 1) > SPACE;
  if (goesOn && matches(LINK, signs, at)) {
    return take(endOfLink(signs, at, LINK.lastIndex), Kind.link);
  }
  let end = endOfWord(signs, at, runEnd, lang);
  if (position.signsInNames) end = endOfSignedName(signs, at, end, lang);
  if (end === runEnd) return take(end, Kind.simple);
  const clitic = CLITIC.exec(signs.slice(Math.max(at, end - 4), end));
  if (clitic && !/^n.t$/i.test(signs.slice(at, end))) take(end - clitic[0].length);
  return take(end);
}

/** Stays within the tables: the end counts as a space, and a sign beyond Latin-1 as `ÿ`. */
function codeAt(signs: string, at: number): number {
  return at < signs.length ? Math.min(signs.charCodeAt(at), 0xff) : SPACE;
}

function matches(pattern: RegExp, signs: string, at: number): boolean {
  pattern.lastIndex = at;
  return pattern.test(signs);
}

function endOfRun(signs: string, at: number): number {
  while (IS_ALPHANUMERIC[codeAt(signs, at)]) at++;
  return at;
}

/** Where the word ends whose first run of letters and digits goes from `start` to `end`. */
function endOfWord(signs: string, start: number, end: number, lang: Splitting): number {
  while (matches(JOINT, signs, end)) end = endOfRun(signs, JOINT.lastIndex);
  if (end - start > LONGEST_ABBREVIATION) return end;
  if (signs[end] === "$") return /^[A-Z]{1,3}$/.test(signs.slice(start, end)) ? end + 1 : end;
  if (signs[end] !== "." || signs.startsWith("...", end)) return end;
  return isAbbreviation(signs, start, end, lang) ? end + 1 : end;
}

/** Takes in the sign after the word from `start` to `end`, if it is part of a name. */
function endOfSignedName(signs: string, start: number, end: number, lang: Splitting): number {
  if (!"+#!*$".includes(signs[end] ?? " ")) return end;
  const word = signs.slice(start, end);
  if (!HAS_CAPITAL.test(word)) return end;
  if (matches(SIGN_INSIDE_NAME, signs, end)) {
    return endOfWord(signs, start, endOfRun(signs, end + 1), lang);
  }
  if (matches(SIGN_AFTER_NAME, signs, end)) return SIGN_AFTER_NAME.lastIndex;
  return signs[end] === "!" && EXCLAIMED_NAMES.has(word.toLowerCase()) ? end + 1 : end;
}

function isAbbreviation(signs: string, start: number, stop: number, lang: Splitting): boolean {
  const word = signs.slice(start, stop);
  if (INITIALS.test(word)) return true;
  const last = word.slice(word.lastIndexOf("-") + 1); // ex-Gov.
  const key = last.toLowerCase();
  return lang.leadingAbbreviations.has(key) || lang.abbreviations.has(key) ||
    (lang.beforeNumber.has(key) && matches(NUMBER_FOLLOWS, signs, stop)) ||
    (key !== last && lang.capitalisedAbbreviations?.has(key) === true &&
      matches(SENTENCE_GOES_ON, signs, stop));
}

function isOrdinal(
  previous: Word | undefined,
  signs: string,
  at: number,
  { after, before }: NonNullable<Splitting["ordinals"]>,
): boolean {
  ORDINAL.lastIndex = at;
  const next = ORDINAL.exec(signs)?.[1].toLowerCase();
  return next !== undefined && (before.has(next) || after.has(previous?.signs.toLowerCase() ?? ""));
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
