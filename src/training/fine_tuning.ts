// A schedule that fits the amount of text, and gives a rare new type its share of the steps.
import { countTokens, type LabelledDocument, type LabelledSentence } from "./corpus.ts";
import type { Recipe } from "./recipe.ts";

/** A new type takes a number of steps to learn, however little text there is to take them on. */
const STEPS = 120;
const SMALLEST_BATCH = 200;
const LARGEST_BATCH = 700;
const FEWEST_EPOCHS = 5;
const MAX_EPOCHS = 30;
/** For that many steps. More steps take less, or the old types would drift. */
const [HIGHEST_RATE, LOWEST_RATE] = [3e-3, 1e-3];
const MAX_COPIES = 8;

const clamp = (value: number, least: number, most: number): number =>
  Math.min(most, Math.max(least, Math.ceil(value)));

/** Settings to lay over a preset's, for this much text. A stage that is reset keeps the preset's. */
export function fineTuningDefaults(
  documents: readonly LabelledDocument[],
  recipe: Recipe,
): unknown {
  const tokens = countTokens(documents);
  const batchTokens = clamp(tokens / 15, SMALLEST_BATCH, LARGEST_BATCH);
  const epochs = clamp(STEPS * batchTokens / tokens, FEWEST_EPOCHS, MAX_EPOCHS);
  const steps = epochs * tokens / batchTokens;
  const learningRate = Math.max(LOWEST_RATE, HIGHEST_RATE * Math.min(1, STEPS / steps));
  const shared = { epochs, patience: epochs, warmUpSteps: 10, averaging: 0.98, newTypeBoost: 30 };
  const draft = { ...shared, batchTokens, learningRate, newTypeShare: 0.4, swapping: 0.3 };
  // Stage 2 sees only the text around uncertain tokens.
  const refine = {
    ...shared,
    batchTokens: Math.ceil(batchTokens / 2),
    learningRate: learningRate / 3,
  };
  return {
    keepTypes: !recipe.draft.reset,
    draft: recipe.draft.reset ? undefined : draft,
    refine: recipe.refine.reset || recipe.refine.epochs === 0 ? undefined : refine,
  };
}

/** Repeats the sentences that have one of `types`, until they are `share` of all or near it. */
export function oversampled(
  sentences: LabelledSentence[],
  types: readonly string[],
  share: number,
): LabelledSentence[] {
  return sentences.concat(types.flatMap((wanted) => {
    const having = sentences.filter(({ mentions }) => mentions.some(({ type }) => type === wanted));
    const enough = sentences.length * share / (1 - share) / types.length;
    const copies = clamp(enough / having.length, 1, MAX_COPIES);
    return Array.from({ length: copies - 1 }, () => having).flat();
  }));
}
