// A labelled file as both sides read it: with its own tokens, and as running text.

import { readConll } from "../../src/files/conll.ts";
import { FileError } from "../../src/files/file_error.ts";
import { readColumns } from "../../src/training/corpora/columns.ts";
import { type Score, scoreOf } from "../../src/training/score.ts";

const SCORED_TYPES = ["PER", "ORG", "LOC"];
/** A file that marks no documents is cut into documents of this many sentences. */
const SENTENCES_PER_DOCUMENT = 12;

const CLINGS_LEFT = /^(?:[,.;:!?%)\]»”…]|\.\.\.)$/;
const CLINGS_RIGHT = /^(?:[(\[«“„¿¡]|\p{L}+['’])$/u;

/** In code points, from the start of a document's text. */
export interface Span {
  start: number;
  end: number;
  type: string;
}

export interface Rendering {
  text: string;
  gold: Span[];
}

export interface SampleDocument {
  sentences: string[][];
  /** All tokens, with a space between each two. */
  spaced: Rendering;
  /** With signs and elisions set against their words. */
  raw: Rendering;
}

interface Sentence {
  words: string[];
  mentions: readonly Span[];
}

export const lengthOf = (text: string): number => Array.from(text).length;

function render(sentences: Sentence[], gapsOf: (words: string[]) => string[]): Rendering {
  const gold: Span[] = [];
  let text = "", at = 0;
  for (const { words, mentions } of sentences) {
    const gaps = gapsOf(words), starts: number[] = [];
    words.forEach((word, i) => {
      starts.push(at);
      text += word + gaps[i];
      at += lengthOf(word) + gaps[i].length;
    });
    for (const { start, end, type } of mentions) {
      gold.push({ start: starts[start], end: starts[end - 1] + lengthOf(words[end - 1]), type });
    }
  }
  return { text: text.trimEnd(), gold };
}

/** What follows each word. A sentence without a stop, such as a headline, ends its paragraph. */
function rawGaps(words: string[]): string[] {
  const gaps = words.map((): string => " ");
  let isQuoting = false;
  words.forEach((word, i) => {
    if (word === '"') isQuoting = !isQuoting;
    if (i > 0 && (CLINGS_LEFT.test(word) || word === '"' && !isQuoting)) gaps[i - 1] = "";
    if (CLINGS_RIGHT.test(word) || word === '"' && isQuoting) gaps[i] = "";
  });
  return gaps.with(-1, /^[.!?]$/.test(words.at(-1)!) ? " " : "\n\n");
}

export async function readSample(path: string): Promise<SampleDocument[]> {
  const labelled = await readColumns(path, {});
  if (labelled.length === 0) throw new FileError("there is no labelled text in it", { path });
  // The labelled reader normalises words for docl, and spaCy should have them as they were written.
  let documents: Sentence[][] = (await Array.fromAsync(readConll(path))).map(({ sentences }, d) =>
    sentences.map(({ rows }, s) => ({
      words: rows.map(({ fields }) => fields[0]),
      mentions: labelled[d][s].mentions,
    }))
  );
  if (documents.length === 1) {
    const cut = Map.groupBy(documents[0], (_, s) => Math.floor(s / SENTENCES_PER_DOCUMENT));
    documents = [...cut.values()];
  }
  return documents.map((sentences) => ({
    sentences: sentences.map(({ words }) => words),
    spaced: render(sentences, (words) => words.map(() => " ")),
    raw: render(sentences, rawGaps),
  }));
}

/** Exact matches of people, organisations and places. Both are by document. */
export function score(gold: Span[][], found: Span[][]): Score {
  const [wanted, given] = [gold, found].map((documents) =>
    new Set(documents.flatMap((spans, d) =>
      spans.filter(({ type }) => SCORED_TYPES.includes(type))
        .map(({ start, end, type }) => `${d} ${start} ${end} ${type}`)
    ))
  );
  const correct = wanted.intersection(given).size;
  return scoreOf({ gold: wanted.size, found: given.size, correct });
}
