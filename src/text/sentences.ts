import type { Splitting } from "../lang/splitting.ts";
import { SYMBOL } from "./characters.ts";
import { markMeantBreaks } from "./lines.ts";
import { Gap, hasSmallLetter, isCapitalised, isLowerCase, Kind, type Word } from "./words.ts";

const CLOSER = /^(?:["')\]]|''|[.!?]+)$/;
const OPENER = /^(?:["'`(\[]|``)$/;
const LINE_BULLET = new RegExp(`^[-–*+#${SYMBOL}]+$`);
const DASH = /^[-–—]+$/;
/** The most words in a dateline, as in `NEW YORK, March 3 (Wire) -`. */
const LONGEST_DATELINE = 12;

/** Gathers words into sentences. Each word is in exactly one. */
export function splitSentences(words: Word[], lang: Splitting): Word[][] {
  markMeantBreaks(words, lang);
  if (lang.spacedQuotes) closeUpQuotes(words);
  const sentences: Word[][] = [];
  for (let first = 0; first < words.length;) {
    const end = endOfDateline(words, first) ?? endOfSentence(words, first, lang);
    sentences.push(detachStop(words.slice(first, end), lang));
    first = end;
  }
  return sentences;
}

/** Takes the space from before each second quotation mark of a paragraph, which closes. */
function closeUpQuotes(words: Word[]): void {
  let isOpen = false;
  for (const word of words) {
    if (word.gap === Gap.paragraph) isOpen = false;
    if (word.signs !== '"') continue;
    if (isOpen && word.gap === Gap.space) word.gap = Gap.none;
    isOpen = !isOpen;
  }
}

function endOfSentence(words: Word[], first: number, lang: Splitting): number {
  const item = listMarker(words, words[first].signs === "•" ? first + 1 : first);
  // In title case and in capitals, a capital says nothing about where a sentence starts.
  let isProse = false;
  const body = item?.end ?? first;
  for (let at = body; at < words.length; at++) {
    const { signs, gap, kind } = words[at];
    if (at > first) {
      if (gap === Gap.paragraph || (kind !== Kind.simple && signs === "•")) return at;
      if ((item || gap === Gap.line) && startsItem(words, at, item)) return at;
    }
    isProse ||= signs.length > 3 && isLowerCase(words[at]) && !signs.endsWith(".");
    if (kind === Kind.simple) {
      if (isProse && !item) at = lastSimple(words, at);
      continue;
    }
    const last = signs[signs.length - 1];
    if ((last !== "." && last !== "!" && last !== "?" && last !== "…") || at === first) continue;
    if (lang.invertedMarks && opens(words, at)) continue;

    let end = at + 1;
    while (end < words.length && closes(words, end)) end++;
    if (end === words.length || isBoundary(words, { first, stop: at, end, isProse }, lang)) {
      return end;
    }
    at = end - 1;
  }
  return words.length;
}

/** The last of the simple words that follow on the same line. */
function lastSimple(words: Word[], at: number): number {
  while (++at < words.length && words[at].kind === Kind.simple && words[at].gap < Gap.line);
  return at - 1;
}

/** A text's shape has `?` for `¿` too, which stands directly before a word. */
function opens(words: Word[], at: number): boolean {
  const next = words[at + 1];
  return /^[!?]/.test(words[at].signs) && next?.gap === Gap.none && /^[\p{L}\d]/u.test(next.signs);
}

/** Whether the word is a quote or a bracket that still belongs to the stop before it. */
function closes(words: Word[], at: number): boolean {
  const { signs, gap } = words[at];
  if (gap > Gap.space || !CLOSER.test(signs)) return false;
  return gap === Gap.none || /^[)\]]/.test(signs) || (words[at + 1]?.gap ?? Gap.line) >= Gap.line;
}

interface Candidate {
  /** The sentence's first word. */
  first: number;
  /** The word that ends in a stop. */
  stop: number;
  /** The word after the stop's quotes and brackets. */
  end: number;
  isProse: boolean;
}

function isBoundary(
  words: Word[],
  { first, stop, end, isProse }: Candidate,
  lang: Splitting,
): boolean {
  if (words[end].gap === Gap.paragraph) return true;
  if (/^[,;:]/.test(words[end].signs)) return false;
  const ahead = OPENER.test(words[end].signs) && end + 1 < words.length ? end + 1 : end;
  const next = words[ahead];
  const { signs } = words[stop];
  const isStarter = isCapitalised(next) && lang.starters.has(next.signs.toLowerCase());

  if (/^[^.!?…]/.test(signs)) {
    if (words.slice(stop + 1, end).some((word) => /^[.!?]/.test(word.signs))) return true;
    const key = signs.slice(0, -1).toLowerCase();
    if (!isStarter || words[end].gap === Gap.none || lang.neverLast.has(key)) return false;
    return isLowerCase(words[ahead + 1]) || (isProse && !lang.leadingAbbreviations.has(key));
  }
  if (signs === "." || /^[!?]/.test(signs)) {
    if (!isLowerCase(next)) return true;
    // A bare full stop is trusted. Other stops are, in a text that has no capitals.
    return end === stop + 1 && (signs === "." || isLowerCase(words[first]));
  }
  // An ellipsis, which a fourth dot makes a full stop too.
  return signs.replaceAll(" ", "").length > 3
    ? isCapitalised(next)
    : isStarter && next.signs !== "I";
}

/** The number or letter of a list item: `2.`, `2)`, `2.)`, `b.` or `b)`. */
interface ListMarker {
  /** The number, or the letter's place in the alphabet. */
  count: number;
  /** The marker without its count, to tell one list from another. */
  style: string;
  /** The word after the marker. */
  end: number;
}

function listMarker(words: Word[], at: number): ListMarker | undefined {
  if (at >= words.length || words[at].signs.length > 2) return;
  let marker = words[at].signs;
  let end = at + 1;
  while (end < at + 3 && words[end]?.gap === Gap.none) marker += words[end++].signs;
  const [, number, letter, stop] = /^(?:(\d\d?)|([a-h]))(\.\)?|\))$/.exec(marker) ?? [];
  if (!stop || words[end]?.gap !== Gap.space) return;
  return number
    ? { count: Number(number), style: `1${stop}`, end }
    : { count: parseInt(letter, 36) - 9, style: `a${stop}`, end };
}

/** Whether a list item starts here: a first or further one on a new line, or the next in line. */
function startsItem(words: Word[], at: number, current: ListMarker | undefined): boolean {
  const { signs, gap } = words[at];
  if (gap === Gap.none) return false;
  if (gap === Gap.line && LINE_BULLET.test(signs) && words[at + 1]?.gap === Gap.space) return true;
  const marker = listMarker(words, at);
  if (!marker) return false;
  return marker.style === current?.style
    ? gap === Gap.line || marker.count === current.count + 1
    : gap === Gap.line && marker.count === 1;
}

/** The corpus has a story's dateline as a sentence of its own. */
function endOfDateline(words: Word[], first: number): number | undefined {
  const place = words[first];
  if (place.gap < Gap.line || !isCapitalised(place) || hasSmallLetter(place)) return;
  const limit = Math.min(first + LONGEST_DATELINE, words.length - 1);
  for (
    let at = first + 1;
    at < limit && words[at].gap < Gap.line && !isLowerCase(words[at]);
    at++
  ) {
    if (!DASH.test(words[at].signs)) continue;
    const story = words.slice(at + 1, at + 9);
    return !isLowerCase(story[0]) && story.some(isLowerCase) ? at + 1 : undefined;
  }
}

/** At the end of a sentence, `plan B.` has no initial after all, and `Ravi Sen.` no title. */
function detachStop(sentence: Word[], lang: Splitting): Word[] {
  const last = sentence[sentence.length - 1];
  if (!/^[^.…]+\.$/.test(last.signs)) return sentence;
  const signs = last.signs.slice(0, -1);
  if (signs.length > 1 && !lang.leadingAbbreviations.has(signs.toLowerCase())) return sentence;
  const stop = last.end - 1;
  return [
    ...sentence.slice(0, -1),
    { ...last, end: stop, signs },
    { ...last, start: stop, signs: ".", gap: Gap.none },
  ];
}
