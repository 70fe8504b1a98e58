// What the model that is being fine-tuned makes of the new text.
import type { Backend } from "../engines/tfjs/ops.ts";
import { TfjsRunner } from "../engines/tfjs/runner.ts";
import { Labeller } from "../labelling/labeller.ts";
import type { Model } from "../model/model.ts";
import type { Mention } from "../network/labels.ts";
import type { LabelledDocument } from "./corpus.ts";
import { predict } from "./predict.ts";
import { type Score, Scorer } from "./score.ts";
import { LIMITS } from "./trainer.ts";

/** The base's entities, by document and sentence. */
export type BaseLabels = Mention[][][];

export async function baseLabels(
  documents: readonly LabelledDocument[],
  base: Model,
  backend: Backend,
): Promise<BaseLabels> {
  const { network, threshold, memory } = base.manifest;
  await using runner = new TfjsRunner(backend, network, base.weights, LIMITS);
  const labeller = new Labeller(base, runner, { threshold, memory, samples: 1, seed: 0 });
  const found: BaseLabels = documents.map(() => []);
  for await (const { document, labelling, range } of predict(labeller, documents)) {
    found[document].push(labeller.labels.mentions(labeller.decode(labelling, range)));
  }
  return found;
}

/**
 * Adds the base's entities of `types` wherever the text has no label. Otherwise a text that labels
 * only a new type would teach that people and places are none.
 */
export function withBaseLabels(
  documents: readonly LabelledDocument[],
  found: BaseLabels,
  types: readonly string[],
): LabelledDocument[] {
  return documents.map((sentences, document) =>
    sentences.map((sentence, i) => {
      const added = found[document][i].filter(({ start, end, type }) =>
        types.includes(type) &&
        sentence.mentions.every((own) => own.end <= start || end <= own.start)
      );
      const mentions = [...sentence.mentions, ...added].sort((a, b) => a.start - b.start);
      return { ...sentence, mentions };
    })
  );
}

export function baseScores(
  documents: readonly LabelledDocument[],
  found: BaseLabels,
): Record<string, Score> {
  const scorer = new Scorer();
  documents.forEach((sentences, document) =>
    sentences.forEach((sentence, i) => scorer.add(sentence, found[document][i]))
  );
  return scorer.byType;
}
