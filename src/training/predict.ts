import { confidenceFeatures } from "../labelling/confidence.ts";
import type { Labeller, Labelling } from "../labelling/labeller.ts";
import type { Mention } from "../network/labels.ts";

import type { TokenRange } from "../labelling/tokens.ts";
import { inChunks, type LabelledDocument, type LabelledSentence, tableOf } from "./corpus.ts";
import { Scorer } from "./score.ts";

/** A gold sentence beside the model's work on it. */
export interface Prediction {
  gold: LabelledSentence;
  /** The document's place in the corpus. */
  document: number;
  labelling: Labelling;
  range: TokenRange;
}

/** `together` documents share batches; with 1, results are exactly those of tagging. */
export async function* predict(
  labeller: Labeller,
  documents: readonly LabelledDocument[],
  together = 1,
): AsyncGenerator<Prediction> {
  let document = 0;
  for (const chunk of inChunks(documents, together)) {
    const table = tableOf(chunk);
    const labelling = await labeller.label(table);
    let sentence = 0;
    for (const sentences of chunk) {
      for (const gold of sentences) {
        yield { gold, document, labelling, range: table.sentences[sentence++] };
      }
      document++;
    }
  }
}

/** The entities after the gate, each with what its confidence is computed from. */
export function foundMentions(
  labeller: Labeller,
  { labelling, range }: Prediction,
): (Mention & { features: number[] })[] {
  const labels = labeller.decode(labelling, range);
  return labeller.labels.mentions(labels).map((mention) => {
    const own = labels.subarray(mention.start, mention.end);
    return {
      ...mention,
      features: confidenceFeatures(labelling, range.start + mention.start, own),
    };
  });
}

/**
 * F1 at each Γ, from one run of a labeller whose own Γ is no higher than any of them. The `stressed`
 * types make up half of it, however rare they are.
 */
export async function f1ByThreshold(
  labeller: Labeller,
  predictions: AsyncIterable<Prediction>,
  thresholds: readonly number[],
  stressed: readonly string[] = [],
): Promise<number[]> {
  const scorers = thresholds.map(() => new Scorer());
  for await (const { gold, labelling, range } of predictions) {
    thresholds.forEach((threshold, i) => {
      scorers[i].add(gold, labeller.labels.mentions(labeller.decode(labelling, range, threshold)));
    });
  }
  return scorers.map(({ overall, byType }) => {
    const own = stressed.flatMap((type) => byType[type]?.gold ? byType[type].f1 : []);
    return own.length === 0
      ? overall.f1
      : (overall.f1 + own.reduce((a, b) => a + b) / own.length) / 2;
  });
}
