// A schedule that fits the amount of text, and gives a rare new type its share of the steps.
import { countTokens, type LabelledDocument, type LabelledSentence, typesOf } from "./corpus.ts";
import type { Recipe } from "./recipe.ts";

/** The tokens of the text that an epoch reads at least, and of news that it rehearses beside them. */
const [EPOCH_TOKENS, REHEARSED_TOKENS] = [12_000, 60_000];
/** A large text gets fewer epochs, for about that many tokens in all. */
const [MIN_EPOCHS, MAX_EPOCHS, ALL_TOKENS] = [4, 8, 200_000];
/** This many tokens can teach spellings. If they label every type, there is nothing to rehearse. */
const CORPUS_TOKENS = 50_000;
const SPELLING_WEIGHTS = ["wordOffsets", "characters", "filters", "casings"];
const MAX_COPIES = 8;

const clamp = (value: number, least: number, most: number): number =>
  Math.min(most, Math.max(least, Math.ceil(value)));

/** Settings to lay over a preset's, for this much text. A stage that is reset keeps the preset's. */
export function fineTuningDefaults(
  documents: readonly LabelledDocument[],
  recipe: Recipe,
  baseTypes: readonly string[],
): unknown {
  const tokens = countTokens(documents), passes = Math.ceil(EPOCH_TOKENS / tokens);
  const isCorpus = tokens >= CORPUS_TOKENS, keepTypes = !recipe.draft.reset;
  const rehearses = keepTypes &&
    !(isCorpus && new Set(baseTypes).isSubsetOf(new Set(typesOf(documents))));
  const shared = { warmUpSteps: 10, averaging: 0.98 };
  const draft = {
    ...shared,
    epochs: clamp(ALL_TOKENS / tokens, MIN_EPOCHS, MAX_EPOCHS),
    passes,
    batchTokens: 1000,
    learningRate: 1e-3,
    newTypeBoost: 30,
    newTypeShare: 0.4,
  };
  // Stage 2 sees only the text around uncertain tokens.
  const refine = {
    ...shared,
    epochs: 3,
    passes: Math.ceil(passes / 2.5),
    batchTokens: 500,
    learningRate: isCorpus ? 4e-4 : 1.5e-3,
    newTypeBoost: 10,
  };
  // Whatever disturbs the network would move it away from the base, which gives its targets.
  const calm = { weightDecay: 0, hiddenWords: 0, honorifics: 0, swapping: 0.5 };
  if (rehearses) {
    Object.assign(draft, calm, {
      rehearsal: Math.ceil(REHEARSED_TOKENS / passes / tokens),
      recasing: 0.03,
      frozen: isCorpus ? [] : SPELLING_WEIGHTS,
    });
    Object.assign(refine, calm, {
      rehearsal: 1,
      recasing: 0,
      dropout: 0,
      fragmenting: 0,
      threshold: 0.2,
    });
  }
  return {
    keepTypes,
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
