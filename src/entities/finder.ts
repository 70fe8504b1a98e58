import { sentenceOfTokens, splitText } from "../text/split.ts";
import type { Sentence, Token } from "../text/token.ts";
import { tokenise, type Tokeniser } from "../text/tokenisers.ts";
import { confidenceFeatures, confidenceOf } from "../labelling/confidence.ts";
import type { DocumentInput, Entity, Evidence, Passage } from "../document/document.ts";
import type { Labeller, Labelling } from "../labelling/labeller.ts";
import { type Mention, OUTSIDE } from "../network/labels.ts";
import { sentencesRemembered } from "../labelling/memory.ts";
import { type NameList, NameMatcher } from "./gazetteer.ts";
import { type TokenRange, TokenTable } from "../labelling/tokens.ts";

export interface FinderSettings {
  tokeniser: Tokeniser;
  calibration: number[];
  names: NameList;
  explain: boolean;
}

/** A sentence, and the passage that its offsets point into. */
interface Placed {
  passage: Passage;
  tokens: Sentence;
}

const formsOf = ({ tokens }: Placed): string[] => tokens.map(({ form }) => form);
const round = (value: number): number => Math.round(value * 1e4) / 1e4;

/** From documents' text to their entities: split, label, and map labels back to offsets. */
export class EntityFinder {
  readonly #names: NameMatcher;

  constructor(private readonly labeller: Labeller, private readonly settings: FinderSettings) {
    this.#names = new NameMatcher(settings.names);
  }

  /** The documents share batches, but never a memory. */
  async find(documents: readonly DocumentInput[]): Promise<Entity[][]> {
    const split = documents.map(({ passages, earlier = [] }) => {
      const [before, own] = [this.#split(earlier), this.#split(passages)];
      const kept = sentencesRemembered(
        before.map(formsOf),
        own.map(formsOf),
        this.labeller.settings.memory,
      );
      return { own, all: [...kept.map((position) => before[position]), ...own] };
    });
    const sentences = split.flatMap(({ all }) => all);
    const given = sentences.flatMap(({ passage }) => passage.features ?? []);
    const table = new TokenTable(
      split.map(({ all }) => all.map(formsOf)),
      given.length === sentences.length ? given : undefined,
    );
    const ranges = new Map(sentences.map((sentence, i) => [sentence, table.sentences[i]]));
    const wanted = split.flatMap(({ own }) => own.map((sentence) => ranges.get(sentence)!));
    const labelling = await this.labeller.label(table, wanted);
    const explainer = this.settings.explain
      ? new Explainer(this.labeller, labelling, ranges)
      : undefined;

    const { tokeniser } = this.settings;
    return split.map(({ own }) =>
      [...Map.groupBy(own, ({ passage }) => passage)].flatMap(([passage, group]) => {
        const found = group.flatMap((sentence) =>
          this.#entitiesOf(sentence, ranges.get(sentence)!, labelling, explainer)
        );
        // Users' names are split as news, so the text that they are sought in has to be too.
        const asNews = tokeniser === "news" || passage.tokens;
        const words = asNews ? group.map(({ tokens }) => tokens) : splitText(passage.text);
        return this.#names.apply(passage, words, found);
      })
    );
  }

  #split(passages: Passage[]): Placed[] {
    return passages.flatMap((passage) => {
      const sentences = passage.tokens
        ? [sentenceOfTokens(passage.tokens)]
        : tokenise(passage.text, this.settings.tokeniser);
      return sentences.map((tokens) => ({ passage, tokens }));
    });
  }

  #entitiesOf(
    { passage, tokens }: Placed,
    range: TokenRange,
    labelling: Labelling,
    explainer?: Explainer,
  ): Entity[] {
    const { labeller } = this;
    const labels = labeller.decode(labelling, range);
    let draftLabels: Int32Array | undefined;
    return labeller.labels.mentions(labels).map((mention) => {
      const [from, to] = [range.start + mention.start, range.start + mention.end];
      const [start, end] = [tokens[mention.start].start, tokens[mention.end - 1].end];
      const features = confidenceFeatures(
        labelling,
        from,
        labels.subarray(mention.start, mention.end),
      );
      const uncertainty = labelling.drafts.uncertainty.subarray(from, to).reduce((a, b) =>
        Math.max(a, b)
      );
      const entity: Entity = {
        text: passage.text.slice(start, end),
        type: mention.type,
        seq: passage.seq,
        start,
        end,
        confidence: round(confidenceOf(features, this.settings.calibration)),
        uncertainty: round(uncertainty),
        stage: "draft",
      };
      for (let token = from; token < to; token++) {
        if (labelling.refined.has(token)) entity.stage = "refined";
      }
      if (labelling.escalated) entity.tier = labelling.escalated.has(range) ? "accurate" : "fast";
      if (entity.stage === "draft") return entity;
      draftLabels ??= labeller.decode(labelling, range, Infinity);
      const draftType = this.#draftTypeOf(mention, draftLabels);
      if (draftType !== mention.type) entity.draftType = draftType;
      if (explainer) entity.evidence = explainer.evidenceFor({ start: from, end: to });
      return entity;
    });
  }

  /** A draft that had other borders counts with the type of its last token in the entity. */
  #draftTypeOf({ start, end }: Mention, draftLabels: Int32Array): string {
    const label = draftLabels.subarray(start, end).findLast((label) => label !== 0);
    return label === undefined ? OUTSIDE : this.labeller.labels.typeOf(label);
  }
}

/** Says which occurrences the memory read for an entity. */
class Explainer {
  readonly #tokens: { seq: number; token: Token; draftType: string }[];

  constructor(
    labeller: Labeller,
    private readonly labelling: Labelling,
    ranges: Map<Placed, TokenRange>,
  ) {
    this.#tokens = [...ranges].flatMap(([{ passage: { seq }, tokens }, range]) => {
      const drafts = labeller.decode(labelling, range, Infinity);
      return tokens.map((token, i) => ({
        seq,
        token,
        draftType: labeller.labels.typeOf(drafts[i]),
      }));
    });
  }

  evidenceFor({ start, end }: TokenRange): Evidence[] {
    const weights = new Map<number, number>();
    for (let token = start; token < end; token++) {
      const attention = this.labelling.refined.get(token);
      if (!attention) continue;
      this.labelling.drafts.memory.read(token).forEach((other, i) => {
        if (other < start || other >= end) {
          weights.set(other, Math.max(weights.get(other) ?? 0, attention[i]));
        }
      });
    }
    return [...weights].sort(([a], [b]) => a - b).map(([other, weight]) => {
      const { seq, token: { start, end }, draftType } = this.#tokens[other];
      return { seq, start, end, draftType, weight: round(weight) };
    });
  }
}
