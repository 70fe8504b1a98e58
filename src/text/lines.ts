// Tells a line break that an editor meant from one that a fixed width forced.
import type { Splitting } from "../lang/splitting.ts";
import { Gap, hasSmallLetter, isCapitalised, isLowerCase, type Word } from "./words.ts";

/** Text is wrapped at a width between these, in characters. */
const NARROWEST_WRAP = 24;
const WIDEST_WRAP = 140;
/** How much of the width a wrapped line fills, with the word that did not fit. Fonts vary. */
const FULL = 0.8;
/** How many lines on to look for the width, and for running text. */
const LINES_AHEAD = 6;

interface Line {
  words: Word[];
  width: number;
  opensText: boolean;
  /** Whether it has a stop or starts in lower case, as the lines of a paragraph do. */
  isRunningText: boolean;
}

/** Raises the gap after each headline, list item or other line that stands alone to a paragraph. */
export function markMeantBreaks(words: Word[], lang: Splitting): void {
  if (!words.some((word) => word.gap === Gap.line)) return;
  let paragraph: Line[] = [];
  for (let first = 0, next = 1; next <= words.length; next++) {
    const gap = words[next]?.gap ?? Gap.paragraph;
    if (gap < Gap.line) continue;
    const isOnlyLine = gap === Gap.paragraph && paragraph.length === 0;
    if (!isOnlyLine) paragraph.push(lineOf(words.slice(first, next), first === 0));
    first = next;
    if (gap === Gap.line) continue;
    for (let i = 1; i < paragraph.length; i++) {
      if (standsAlone(paragraph, i - 1, lang)) paragraph[i].words[0].gap = Gap.paragraph;
    }
    paragraph = [];
  }
}

function lineOf(words: Word[], opensText: boolean): Line {
  const last = words.at(-1)!;
  return {
    words,
    width: last.end - words[0].start,
    opensText,
    isRunningText: isLowerCase(words[0]) || last.signs.endsWith(".") || words.some(isStop),
  };
}

function standsAlone(paragraph: Line[], index: number, lang: Splitting): boolean {
  const line = paragraph[index];
  const ahead = paragraph.slice(index + 1, index + 1 + LINES_AHEAD);
  const [next] = ahead;
  const [first, second] = next.words;
  if (isRule(line) || isRule(next)) return true;
  if (dangles(line.words.at(-1)!, lang) || /^[,.;:!?)&%—]/.test(first.signs)) return false;

  const width = Math.max(line.width, ...ahead.map((line) => line.width));
  if (isLowerCase(first)) {
    const isNarrowList = width < NARROWEST_WRAP && paragraph.length > 2;
    return isNarrowList && !ahead.some(({ words }) => words.some(isStop));
  }
  const isFull = width >= NARROWEST_WRAP && width <= WIDEST_WRAP &&
    line.width + 1 + first.signs.length >= FULL * width;
  if (!startsSentence(paragraph, index)) {
    return line.width > WIDEST_WRAP || (isStarter(first, lang) && !isFull);
  }
  if (isStarter(first, lang) || opensWithDateline(next) || isHeadlineOver(line, next)) return true;
  // Headlines do without pronouns and articles, and no sentence has a single word.
  if (readsAsProse(line, lang) || (second && isStop(second) && !/^\d/.test(first.signs))) {
    return false;
  }
  // Lines of a list have no stops and are of like width. A wrapped headline ends in a short one.
  const endsShort = ahead.length === 1 && next.width * 2 < line.width;
  return !isFull || !(endsShort || ahead.some((line) => line.isRunningText));
}

function isStarter(word: Word, { starters }: Splitting): boolean {
  return /^(?:A$|[A-Z][a-z])/.test(word.signs) && starters.has(word.signs.toLowerCase());
}

/** Whether a line is a headline even if it fills the width. */
function isHeadlineOver(line: Line, story: Line): boolean {
  if (line.words.length < 3) return false;
  if (!line.words.some(hasSmallLetter)) return story.words.some(isLowerCase);
  // Further down, a line full of capitals is more often a long title and the start of a name.
  if (!line.opensText) return false;
  const [subject] = story.words;
  return (isHeadingCase(line) && !isHeadingCase(story)) ||
    (isCapitalised(subject) && line.words.some((word) => word.signs === subject.signs));
}

function isStop(word: Word): boolean {
  return /^[.!?]/.test(word.signs);
}

/** A row of signs that underlines a heading or parts two sections. */
function isRule({ words }: Line): boolean {
  return words.length === 1 && /^[-=_*—]{3}/.test(words[0].signs);
}

function dangles({ signs }: Word, lang: Splitting): boolean {
  const key = signs.toLowerCase();
  if (key.endsWith(".")) return lang.leadingAbbreviations.has(key.slice(0, -1));
  return signs !== "A" && lang.dangling.has(key);
}

/** Whether a sentence starts with the line and is still open at its end, as a headline would be. */
function startsSentence(paragraph: Line[], index: number): boolean {
  const { words } = paragraph[index];
  if (words.some(isStop)) return false;
  return words[0].gap === Gap.paragraph || paragraph[index - 1].words.slice(-2).some(isStop);
}

/** Capitals or title case, in which only short words are left in lower case. */
function isHeadingCase({ words }: Line): boolean {
  const small = words.filter(isLowerCase);
  return small.every((word) => word.signs.length <= 3) && small.length * 3 <= words.length;
}

function readsAsProse(line: Line, { prose }: Splitting): boolean {
  if (!prose) return false;
  const { signs } = line.words[0];
  return /^[A-Z][a-z]*$/.test(signs) && prose.first.has(signs.toLowerCase()) &&
      !isHeadingCase(line) ||
    line.words.some((word) => prose.anywhere.has(word.signs));
}

function opensWithDateline({ words }: Line): boolean {
  return /^[A-Z]{3,}$/.test(words[0].signs) &&
    words.slice(1, 8).some((word) => /^[-–—]+$/.test(word.signs));
}
