// What the model that is being fine-tuned makes of the new text.
import { WasmRunner } from "../engines/wasm/runner.ts";
import { Labeller } from "../labelling/labeller.ts";
import type { Model } from "../model/model.ts";
import type { LabelledDocument } from "./corpus.ts";
import { predict } from "./predict.ts";
import { type Score, Scorer } from "./score.ts";

/** With no screen, so that it gives what its network does at every token. */
export async function baseLabeller(base: Model): Promise<Labeller> {
  const manifest = { ...base.manifest, screen: undefined }, { threshold, memory } = manifest;
  const settings = { threshold, memory, samples: 1, seed: 0 };
  return new Labeller({ ...base, manifest }, await WasmRunner.open("int8"), settings);
}

/** The documents, with the entities that `labeller` finds as their labels. */
export async function labelled(
  labeller: Labeller,
  documents: readonly LabelledDocument[],
  together = 1,
): Promise<LabelledDocument[]> {
  const found: LabelledDocument[] = documents.map(() => []);
  for await (const { gold, document, labelling, range } of predict(labeller, documents, together)) {
    const mentions = labeller.labels.mentions(labeller.decode(labelling, range));
    found[document].push({ ...gold, mentions, misfits: undefined });
  }
  return found;
}

/**
 * Adds the base's entities of `types` wherever the text has no label. Otherwise a text that labels
 * only a new type would teach that people and places are none.
 */
export function withBaseLabels(
  documents: readonly LabelledDocument[],
  found: readonly LabelledDocument[],
  types: readonly string[],
): LabelledDocument[] {
  return documents.map((sentences, document) =>
    sentences.map((sentence, i) => {
      const added = found[document][i].mentions.filter(({ start, end, type }) =>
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
  found: readonly LabelledDocument[],
): Record<string, Score> {
  const scorer = new Scorer();
  documents.forEach((sentences, document) =>
    sentences.forEach((sentence, i) => scorer.add(sentence, found[document][i].mentions))
  );
  return scorer.byType;
}
