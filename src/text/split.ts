import { splitting as english } from "../lang/en/splitting.ts";
import type { Splitting } from "../lang/splitting.ts";
import { shapeCharacters } from "./characters.ts";
import { type Cutter, mayBeCut, partsOf } from "./compounds.ts";
import { decodeReferences } from "./markup.ts";
import { NEUTRAL_FORM, normalise } from "./normalise.ts";
import { splitSentences } from "./sentences.ts";
import { type Shape, shapeText } from "./shape.ts";
import type { Sentence, Token } from "./token.ts";
import { Kind, splitWords, type Word } from "./words.ts";

/** A longer word, in UTF-16 code units once normalised, is one token with the neutral form. */
export const MAX_WORD_LENGTH = 256;

/** ASCII signs that the training corpus spells otherwise, or does not have. */
const ASCII_FORMS = new Map([
  ...Array.from("#<>\\^_{|}~", (sign) => [sign, NEUTRAL_FORM] as const),
  ["``", '"'],
  ["''", '"'],
  ["`", "'"],
  ["`s", "'s"],
]);

/** What a tokeniser does beyond CoNLL-2003's splitting. */
export interface SplitRules {
  /** English by default. */
  lang?: Splitting;
  /** Whether "Canal+" is one word. */
  signsInNames?: boolean;
  cutter?: Cutter;
}

/**
 * Finds the sentences and tokens of raw text, plain or HTML, in linear time. Each visible character
 * outside markup is in exactly one token.
 */
export function splitText(text: string, rules: SplitRules = {}): Sentence[] {
  const { signsInNames, cutter } = rules, lang = shaped(rules.lang ?? english);
  const shape = shapeText(text);
  const toToken = (word: Word) => tokenOf(word, text, shape, lang);
  const formOfWord = (word: Word) => toToken(word).form;
  return splitSentences(splitWords(shape.signs, lang, signsInNames), lang).map((words) => {
    const tokens: Sentence = [];
    words.forEach((word, i) => {
      const cuts = cutter && mayBeCut(word) ? cutter(words, i, formOfWord) : undefined;
      if (!cuts?.length) tokens.push(toToken(word));
      else for (const part of partsOf(word, cuts)) tokens.push(toToken(part));
    });
    return tokens;
  });
}

const shapedWords = new WeakMap<Splitting, Splitting>();

/** A language's words as the rules see them, with one sign for any accented letter. */
function shaped(lang: Splitting): Splitting {
  const shape = (value: unknown): unknown => {
    if (value instanceof Set) return new Set([...value].map(shapeCharacters));
    if (typeof value !== "object") return value;
    return Object.fromEntries(Object.entries(value!).map(([key, each]) => [key, shape(each)]));
  };
  if (!shapedWords.has(lang)) shapedWords.set(lang, shape(lang) as Splitting);
  return shapedWords.get(lang)!;
}

function tokenOf(word: Word, text: string, { places }: Shape, lang: Splitting): Token {
  const start = places ? places.starts[word.start] : word.start;
  const end = places ? places.ends[word.end - 1] : word.end;
  if (word.kind === Kind.link) return { start, end, form: NEUTRAL_FORM };
  if (word.kind === Kind.simple && standsAt(word.signs, text, start, end)) {
    return { start, end, form: limited(word.signs) };
  }
  const written = text.slice(start, end);
  const isPlain = /^[A-Za-z\d,.'À-ÖØ-öø-ÿ-]+$/.test(written) && written !== "''";
  return { start, end, form: limited(isPlain ? written : formOf(written, word, lang)) };
}

/** Compares in place, where a slice would allocate for every word. */
function standsAt(signs: string, text: string, start: number, end: number): boolean {
  if (signs.length !== end - start) return false;
  for (let i = 0; i < signs.length; i++) {
    if (signs.charCodeAt(i) !== text.charCodeAt(start + i)) return false;
  }
  return true;
}

/** Most words that are not plain are curly quotes, dashes and `’s`. */
const COMMON_FORMS = new Map(
  [..."‘’“”–—…€£", "’s"].map((written) => [written, normalise(written)]),
);

function formOf(written: string, { signs }: Word, lang: Splitting): string {
  if (/^[•¤]/.test(signs)) return NEUTRAL_FORM;
  const form = COMMON_FORMS.get(written) ??
    normalise(joinBrokenWord(decodeReferences(written), lang));
  return ASCII_FORMS.get(form) ?? form;
}

/** Drops the hyphen of a word that a line break cut in two, unless it is a compound's own. */
function joinBrokenWord(word: string, { compoundTails }: Splitting): string {
  return word.replace(
    /[-‐]\s+(\p{Ll}+)/gu,
    (broken, tail) => compoundTails?.has(tail) ? broken : tail,
  );
}

function limited(form: string): string {
  return form.length > MAX_WORD_LENGTH ? NEUTRAL_FORM : form;
}

/**
 * Takes ready-made tokens as one sentence, with offsets into the tokens joined by single spaces.
 * White space around a token is left out of its span.
 */
export function sentenceOfTokens(tokens: string[]): Sentence {
  let offset = 0;
  return tokens.map((token) => {
    const start = offset + token.length - token.trimStart().length;
    offset += token.length + 1;
    return { start, end: start + token.trim().length, form: limited(normalise(token)) };
  });
}
