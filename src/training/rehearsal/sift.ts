// The sample may have the new type in it, and to rehearse that would teach that it is none.

import { typeIndexOf } from "../../network/labels.ts";
import type { Weights } from "../../network/weights.ts";
import { type LabelledDocument, tableOf } from "../corpus.ts";
import type { TrainingSet } from "../examples.ts";
import { recipeWith } from "../recipe.ts";
import { Trainer } from "../trainer.ts";

/** A sentence is left out where a token is of a new type with this probability. */
const SUSPECT = 0.7;

/**
 * The rehearsed news without such sentences. Each half of it is judged by a model that had one epoch
 * with the other half.
 */
export async function siftedNews(set: TrainingSet, start: Weights): Promise<LabelledDocument[]> {
  const { rehearsal, architecture: { types }, newTypes = [] } = set, { news } = rehearsal!;
  const recipe = recipeWith(set.recipe, { draft: { epochs: 1 } });
  const half = (which: number) => news.filter((_, i) => i % 2 === which);
  const isNew = (label: number) => typeIndexOf(label) >= types.length - newTypes.length;
  const sifted: LabelledDocument[] = [];
  for (const which of [0, 1]) {
    const trainer = new Trainer(
      { ...set, recipe, rehearsal: rehearsal!.on(half(1 - which)) },
      [],
      {},
    );
    await using model = trainer.open(await trainer.firstEpoch(start), Infinity);
    for (const document of half(which)) {
      const table = tableOf([document]);
      const { shape: [, labels], data } = (await model.labeller.draft(table, 0)).probabilities;
      const isSuspect = (token: number) =>
        data.subarray(token * labels, (token + 1) * labels)
          .reduce((sum, share, label) => isNew(label) ? sum + share : sum, 0) > SUSPECT;
      sifted.push(
        document.filter(({ forms }, i) =>
          !forms.some((_, at) => isSuspect(table.sentences[i].start + at))
        ),
      );
    }
  }
  return sifted.filter(({ length }) => length > 0);
}
