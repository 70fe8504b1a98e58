import { MAX_DOCUMENT_LENGTH } from "../document/check_document.ts";
import type {
  DocumentInput,
  DocumentTagger,
  Entity,
  Passage,
  Span,
  TaggedDocument,
} from "../document/document.ts";
import type { MentionGroup } from "../document/group.ts";
import { analyseWith } from "../entities/analyser.ts";
import { rollMemory } from "./rolling_memory.ts";

const SLICE_LENGTH = 1_000_000;
const REMEMBERED_LENGTH = 20_000;

/** Where a text may be cut, the best first: after a paragraph, a sentence, a line or a word. */
const BREAKS = ["\n\n", ".\n", ". ", "\n", " "];

/** A stretch of a passage, and where in it that starts. */
type Piece = Passage & { start: number };

/**
 * Tags a document. One that is more than a tagger takes at once is tagged in slices, each of which
 * remembers the document's start, as a later part does. Their groups are joined by `id`.
 */
export function analyseAnyLength(
  tagger: DocumentTagger,
  document: DocumentInput,
): Promise<TaggedDocument> {
  const length = lengthOf(document.passages) + lengthOf(document.earlier ?? []);
  return (length <= MAX_DOCUMENT_LENGTH ? analyseWith : analyseInSlices)(tagger, document);
}

async function analyseInSlices(
  tagger: DocumentTagger,
  { passages, earlier = [] }: DocumentInput,
): Promise<TaggedDocument> {
  // Pieces are numbered anew, so that two of one passage can be told apart.
  const pieces = [...earlier, ...passages].flatMap(piecesOf);
  const numbered = pieces.map(({ start: _, ...piece }, seq) => ({ ...piece, seq }));
  function restore<T extends Span>(span: T): T {
    const { seq, start } = pieces[span.seq];
    return { ...span, seq, start: start + span.start, end: start + span.end };
  }

  const entities: Entity[] = [];
  const groups = new Map<string, MentionGroup>();
  for (let from = earlier.length, to = from; from < numbered.length; from = to) {
    for (let length = 0; to < numbered.length && length < SLICE_LENGTH; to++) {
      length += numbered[to].text.length;
    }
    const found = await analyseWith(tagger, {
      passages: numbered.slice(from, to),
      earlier: rollMemory([], numbered.slice(0, from), REMEMBERED_LENGTH),
    });
    for (const group of found.groups) {
      const mentions = group.mentions.map((index) => entities.length + index);
      const key = JSON.stringify([group.id, group.type, group.via]);
      const joined = groups.get(key) ?? { ...group, first: mentions[0], mentions: [] };
      joined.mentions = joined.mentions.concat(mentions).sort((a, b) => a - b);
      joined.count = joined.mentions.length;
      joined.salience = Math.max(joined.salience, group.salience);
      groups.set(key, joined);
    }
    for (const entity of found.entities) {
      const evidence = entity.evidence?.map(restore);
      entities.push({ ...restore(entity), ...evidence && { evidence } });
    }
  }
  return { entities, groups: [...groups.values()] };
}

function piecesOf(passage: Passage): Piece[] {
  const { text, tokens } = passage;
  const pieces: Piece[] = [];
  for (let start = 0, token = 0; start < text.length || pieces.length === 0;) {
    let end = start + SLICE_LENGTH;
    if (tokens) {
      const first = token;
      for (end = start; token < tokens.length && end - start < SLICE_LENGTH; token++) {
        end += tokens[token].length + 1;
      }
      pieces.push({
        ...passage,
        start,
        text: text.slice(start, end - 1),
        tokens: tokens.slice(first, token),
      });
    } else {
      if (end < text.length) end = breakBefore(text, end);
      pieces.push({ ...passage, start, text: text.slice(start, end) });
    }
    start = end;
  }
  return pieces;
}

function breakBefore(text: string, end: number): number {
  const from = end - SLICE_LENGTH / 10;
  const tail = text.slice(from, end);
  const mark = BREAKS.find((mark) => tail.includes(mark));
  if (mark) return from + tail.lastIndexOf(mark) + mark.length;
  return text.codePointAt(end - 1)! > 0xffff ? end - 1 : end;
}

function lengthOf(passages: Passage[]): number {
  return passages.reduce((sum, { text }) => sum + text.length, 0);
}
