import { LRUCache } from "../deps/lru_cache.ts";
import { type Entity, TooLargeError } from "../document/document.ts";
import type { DocSentence } from "../document/sentences.ts";
import { confidenceOf, featuresOf } from "../labelling/confidence.ts";
import type { Labeller } from "../labelling/labeller.ts";
import { sentencesRemembered } from "../labelling/memory.ts";
import type { ScoredSpan, SentenceToLabel } from "../labelling/inference.ts";
import type { Doc } from "./doc.ts";

export interface FinderSettings {
  calibration: number[];
  explain: boolean;
}

/** Sentences to label, and those before them that the memory may read. */
interface Slice {
  before: DocSentence[];
  own: DocSentence[];
}

/** A longer document is labelled in slices, each of which remembers the document's start. */
const MAX_SLICE_TOKENS = 250_000, REMEMBERED_TOKENS = 4000;
/** Twice what the longest message has, if it is news. */
const MAX_ENTITIES = 500_000;
/** How much text of earlier parts is cached with its entities, in characters. */
const MAX_CACHED = 500_000;
/** Counted for each cached passage, so that a flood of tiny ones is bounded as well. */
const PASSAGE_COST = 100;

const formsOf = ({ tokens }: DocSentence): string[] => tokens.map(({ form }) => form);
const round = (value: number): number => Math.round(value * 1e4) / 1e4;

/** The model's step: from documents' sentences to their entities. */
export class EntityFinder {
  readonly #earlier = new LRUCache<string, Entity[]>({
    maxSize: MAX_CACHED,
    sizeCalculation: (_, key) => key.length + PASSAGE_COST,
  });

  constructor(private readonly labeller: Labeller, private readonly settings: FinderSettings) {}

  /** Fills in `entities`. The documents may share batches, but never a memory. */
  async find(docs: readonly Doc[]): Promise<void> {
    const slices = docs.map(slicesOf), firsts = await this.#label(slices.map(([first]) => first));
    for (const [i, doc] of docs.entries()) {
      doc.entities = firsts[i];
      for (const slice of slices[i].slice(1)) {
        doc.entities = doc.entities.concat(...await this.#label([slice]));
        if (doc.entities.length <= MAX_ENTITIES) continue;
        throw new TooLargeError(`the text has over ${MAX_ENTITIES} entities`);
      }
      if (!doc.earlier) continue;
      doc.earlier.entities = await this.#entitiesOfEarlier(doc.earlier);
      doc.entities = doc.earlier.entities.concat(doc.entities);
    }
  }

  /** Each passage is labelled by itself, so that what was found for one part holds for the next. */
  async #entitiesOfEarlier({ sentences, lang }: Doc): Promise<Entity[]> {
    const passages = Array.from(
      Map.groupBy(sentences, ({ passage }) => passage),
      ([passage, own]) => {
        const { seq, text, tokens, features } = passage;
        const key = features ? undefined : JSON.stringify([lang.code, seq, tokens ?? text]);
        return { key, own, before: [], entities: key ? this.#earlier.get(key) : undefined };
      },
    );
    const unknown = passages.filter(({ entities }) => !entities);
    (await this.#label(unknown)).forEach((entities, i) => {
      unknown[i].entities = entities;
      if (unknown[i].key) this.#earlier.set(unknown[i].key, entities);
    });
    return passages.flatMap(({ entities }) => entities!);
  }

  async #label(slices: Slice[]): Promise<Entity[][]> {
    const sentences: (DocSentence & SentenceToLabel)[] = [], { memory } = this.labeller.settings;
    slices.forEach(({ before, own }, document) => {
      const add = ({ passage, tokens }: DocSentence, isWanted: boolean) =>
        sentences.push({ passage, tokens, document, isWanted, context: passage.features });
      if (before.length > 0) {
        const kept = sentencesRemembered(before.map(formsOf), own.map(formsOf), memory);
        for (const position of kept) add(before[position], false);
      }
      for (const sentence of own) add(sentence, true);
    });
    const found = slices.map((): Entity[] => []);
    if (sentences.length === 0) return found;
    for (const span of await this.labeller.spans(sentences, this.settings.explain)) {
      const { document, isWanted } = sentences[span.sentence];
      if (isWanted) found[document].push(this.#entityOf(span, sentences));
    }
    return found;
  }

  #entityOf(span: ScoredSpan, sentences: DocSentence[]): Entity {
    const { passage, tokens } = sentences[span.sentence], { type, draftType } = span;
    const { start } = tokens[span.start], { end } = tokens[span.end - 1];
    const features = featuresOf(span.weakest, span.weakestDraft);
    const entity: Entity = {
      text: passage.text.slice(start, end),
      type,
      seq: passage.seq,
      start,
      end,
      confidence: round(confidenceOf(features, this.settings.calibration)),
      uncertainty: round(span.uncertainty),
      stage: draftType === undefined ? "draft" : "refined",
    };
    if (span.isEscalated !== undefined) entity.tier = span.isEscalated ? "accurate" : "fast";
    if (draftType !== undefined && draftType !== type) entity.draftType = draftType;
    if (span.reads) {
      entity.evidence = span.reads.map(({ sentence, position, draftType, weight }) => {
        const { passage: { seq }, tokens } = sentences[sentence], { start, end } = tokens[position];
        return { seq, start, end, draftType, weight: round(weight) };
      });
    }
    return entity;
  }
}

/** At least one. */
function slicesOf(doc: Doc): Slice[] {
  const slices: Slice[] = [{ before: doc.earlier?.sentences ?? [], own: [] }];
  let size = 0;
  for (const sentence of doc.ownSentences) {
    if (size > 0 && size + sentence.tokens.length > MAX_SLICE_TOKENS) {
      let left = REMEMBERED_TOKENS;
      const all = doc.sentences, end = all.findIndex(({ tokens }) => (left -= tokens.length) < 0);
      slices.push({ before: all.slice(0, end), own: [] });
      size = 0;
    }
    slices.at(-1)!.own.push(sentence);
    size += sentence.tokens.length;
  }
  return slices;
}
