import { FileError } from "../../files/file_error.ts";
import { languageData } from "../../lang/languages.ts";
import type { Splitting } from "../../lang/splitting.ts";
import { languageOf } from "../../text/language.ts";
import { offsetConverter, type OffsetUnit } from "../../text/offsets.ts";
import { tokenise, type Tokeniser } from "../../text/tokenisers.ts";
import type { LabelledSentence } from "../corpus.ts";

export interface GoldSpan {
  start: number;
  end: number;
  type: string;
  /** What the file says stands there. It is checked. */
  text?: string;
  place: { path: string; line: number };
}

/** How a model splits raw text. One that names no languages splits it all as English. */
export interface Splitter {
  tokeniser: Tokeniser;
  languages?: string[];
}

export async function splittingFor(
  passages: readonly { text: string }[],
  { languages }: Splitter,
): Promise<Splitting> {
  return languageData(languages && (await languageOf(passages) ?? languages[0])).splitting;
}

/** Tools alter the quotes and spaces in their copy of a mention. */
const lettersOf = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, "");

/** Splits a text and lays spans on its tokens. One that cuts a token, or overlaps, is a misfit. */
export function sentencesWithSpans(
  text: string,
  spans: readonly GoldSpan[],
  { tokeniser, unit, lang }: { tokeniser: Tokeniser; unit: OffsetUnit; lang?: Splitting },
): LabelledSentence[] {
  const toUnit = offsetConverter(text, unit);
  // Downwards, so that an offset inside a surrogate pair gives way to the character's start.
  const fromUnit = new Map<number, number>();
  for (let offset = text.length; offset >= 0; offset--) fromUnit.set(toUnit(offset), offset);

  const sentences: LabelledSentence[] = [];
  const starts = new Map<number, [sentence: LabelledSentence, token: number]>();
  const ends: typeof starts = new Map();
  for (const tokens of tokenise(text, tokeniser, lang)) {
    const sentence = { forms: tokens.map(({ form }) => form), mentions: [] };
    tokens.forEach(({ start, end }, i) => {
      starts.set(start, [sentence, i]);
      ends.set(end, [sentence, i + 1]);
    });
    sentences.push(sentence);
  }

  for (const span of spans.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const [from, to] = [fromUnit.get(span.start), fromUnit.get(span.end)];
    if (from === undefined || to === undefined || to < from || sentences.length === 0) {
      throw new FileError(
        `the span ${span.start} to ${span.end} is not within the text`,
        span.place,
      );
    }
    const found = text.slice(from, to);
    if (span.text !== undefined && to > from && lettersOf(found) !== lettersOf(span.text)) {
      throw new FileError(
        `the span ${span.start} to ${span.end}, counted in ${unit}, is "${found}", not "${span.text}"`,
        span.place,
      );
    }
    // Annotation tools often take a space along.
    const [sentence, start = 0] = starts.get(to - found.trimStart().length) ?? [];
    const [last, end = 0] = ends.get(from + found.trimEnd().length) ?? [];
    if (
      sentence && sentence === last && start < end && start >= (sentence.mentions.at(-1)?.end ?? 0)
    ) {
      sentence.mentions.push({ start, end, type: span.type });
    } else (sentences[0].misfits ??= []).push(span.type);
  }
  return sentences;
}
