import { type Labels, OUTSIDE } from "../network/labels.ts";
import { weakestProbability } from "./confidence.ts";
import type { Labelling, ScoredSpan } from "./inference.ts";
import type { TokenRange } from "./tokens.ts";

export interface Decoder {
  labels: Labels;
  /** A threshold of `Infinity` gives the drafts. */
  decode(labelling: Labelling, sentence: TokenRange, threshold?: number): Int32Array;
}

/** Reads a labelling's mentions, with their scores and what the memory read for them. */
export class SpanReader {
  readonly #draftLabels: Int32Array[] = [];
  #sentenceOf?: Int32Array;

  constructor(private readonly decoder: Decoder, private readonly labelling: Labelling) {}

  spansOf(sentence: number, explain: boolean): ScoredSpan[] {
    const { decoder, labelling } = this, { drafts, refined, escalated } = labelling;
    const range = drafts.table.sentences[sentence], { count } = decoder.labels;
    const labels = decoder.decode(labelling, range);
    return decoder.labels.mentions(labels).map(({ start, end, type }) => {
      const [from, to] = [range.start + start, range.start + end],
        own = labels.subarray(start, end);
      const isRefined = own.some((_, i) => refined.has(from + i));
      return {
        sentence,
        start,
        end,
        type,
        draftType: isRefined ? this.#draftTypeOf(sentence, start, end) : undefined,
        weakest: weakestProbability(labelling.probabilities, count, from, own),
        weakestDraft: weakestProbability(drafts.probabilities.data, count, from, own),
        uncertainty: drafts.uncertainty.subarray(from, to).reduce((a, b) => Math.max(a, b)),
        ...escalated && { isEscalated: escalated.has(range) },
        ...explain && isRefined && { reads: this.#readsOf(from, to) },
      };
    });
  }

  /** A draft that had other borders counts with the type of its last token in the mention. */
  #draftTypeOf(sentence: number, start: number, end: number): string {
    const { decoder, labelling } = this, range = labelling.drafts.table.sentences[sentence];
    const labels = this.#draftLabels[sentence] ??= decoder.decode(labelling, range, Infinity);
    const label = labels.subarray(start, end).findLast((label) => label !== 0);
    return label === undefined ? OUTSIDE : decoder.labels.typeOf(label);
  }

  #readsOf(from: number, to: number): ScoredSpan["reads"] {
    const { refined, drafts: { memory, table } } = this.labelling;
    const weights = new Map<number, number>();
    for (let token = from; token < to; token++) {
      const attention = refined.get(token);
      if (!attention) continue;
      memory.read(token).forEach((other, i) => {
        if (other < from || other >= to) {
          weights.set(other, Math.max(weights.get(other) ?? 0, attention[i]));
        }
      });
    }
    const sentenceOf = this.#sentenceOf ??= table.sentenceOfTokens();
    return [...weights].sort(([a], [b]) => a - b).map(([other, weight]) => {
      const sentence = sentenceOf[other], position = other - table.sentences[sentence].start;
      const draftType = this.#draftTypeOf(sentence, position, position + 1);
      return { sentence, position, draftType, weight };
    });
  }
}
