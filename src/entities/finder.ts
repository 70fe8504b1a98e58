import type { DocumentInput, Entity, Passage } from "../document/document.ts";
import { confidenceOf, featuresOf } from "../labelling/confidence.ts";
import type { Labeller } from "../labelling/labeller.ts";
import { sentencesRemembered } from "../labelling/memory.ts";
import type { ScoredSpan, SentenceToLabel } from "../labelling/stages.ts";
import { sentenceOfTokens } from "../text/split.ts";
import type { Sentence } from "../text/token.ts";
import { tokenise, type Tokeniser, wordTokeniser } from "../text/tokenisers.ts";
import { type NameList, NameMatcher } from "./gazetteer.ts";

export interface FinderSettings {
  tokeniser: Tokeniser;
  calibration: number[];
  names: NameList;
  explain: boolean;
}

/** A sentence, and the passage that its offsets point into. */
interface Placed extends SentenceToLabel {
  passage: Passage;
  tokens: Sentence;
}

const formsOf = ({ tokens }: Placed): string[] => tokens.map(({ form }) => form);
const round = (value: number): number => Math.round(value * 1e4) / 1e4;

/** From documents' text to their entities: split, label, and map labels back to offsets. */
export class EntityFinder {
  readonly #names: NameMatcher;

  constructor(private readonly labeller: Labeller, private readonly settings: FinderSettings) {
    this.#names = new NameMatcher(settings.names, wordTokeniser(settings.tokeniser));
  }

  /** The documents may share batches, but never a memory. */
  async find(documents: readonly DocumentInput[]): Promise<Entity[][]> {
    const sentences = documents.flatMap((document, i) => this.#sentencesOf(document, i));
    const spans = await this.labeller.spans(sentences, this.settings.explain);
    const found = documents.map((): Entity[] => []);
    // One passage at a time: its sentences are those from `first` up to `end`.
    for (let first = 0, end = 0, next = 0; first < sentences.length; first = end) {
      const { passage, document, isWanted } = sentences[first], entities: Entity[] = [];
      while (sentences[end]?.passage === passage && sentences[end].document === document) end++;
      while (next < spans.length && spans[next].sentence < end) {
        entities.push(this.#entityOf(spans[next++], sentences));
      }
      if (!isWanted) continue;
      const all = this.#withNames(passage, sentences.slice(first, end), entities);
      for (const entity of all) found[document].push(entity);
    }
    return found;
  }

  /** Its own, after those of its earlier parts that the memory can read. */
  #sentencesOf({ passages, earlier }: DocumentInput, document: number): Placed[] {
    const own = this.#split(passages, document, true);
    if (!earlier?.length) return own;
    const before = this.#split(earlier, document, false), { memory } = this.labeller.settings;
    const kept = sentencesRemembered(before.map(formsOf), own.map(formsOf), memory);
    return kept.map((position) => before[position]).concat(own);
  }

  #split(passages: Passage[], document: number, isWanted: boolean): Placed[] {
    const placed: Placed[] = [];
    for (const passage of passages) {
      const sentences = passage.tokens
        ? [sentenceOfTokens(passage.tokens)]
        : tokenise(passage.text, this.settings.tokeniser);
      for (const tokens of sentences) {
        placed.push({ passage, tokens, document, isWanted, context: passage.features });
      }
    }
    return placed;
  }

  #withNames(passage: Passage, sentences: Placed[], entities: Entity[]): Entity[] {
    if (this.#names.isEmpty) return entities;
    // Users' names are sought among whole words, which some tokenisers cut up.
    const { tokeniser } = this.settings, ofWords = wordTokeniser(tokeniser);
    const words = ofWords === tokeniser || passage.tokens
      ? sentences.map(({ tokens }) => tokens)
      : tokenise(passage.text, ofWords);
    return this.#names.apply(passage, words, entities);
  }

  #entityOf(span: ScoredSpan, sentences: Placed[]): Entity {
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
