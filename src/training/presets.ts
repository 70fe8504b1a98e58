import { COMPACT, type Recipe, recipeWith } from "./recipe.ts";

const NO_AUGMENTATION = { hiddenWords: 0, recasing: 0, swapping: 0, honorifics: 0 };

/**
 * What the paper's three settings share. It gives no optimiser or schedule, so those are ours; the
 * Transformer's 7 heads of 120 are the width that its authors' code has.
 */
const PAPER = {
  joint: true,
  frequentCount: 1,
  network: {
    characterFilters: 32,
    casingDims: 0,
    lstmUnits: 200,
    inputDropout: 0.5,
    recurrentDropout: 0.5,
    outputDropout: 0.5,
    width: 840,
    heads: 7,
    feedForward: 2048,
    reach: 128,
  },
  draft: { ...NO_AUGMENTATION, epochs: 100, learningRate: 5e-4, warmUpSteps: 1000 },
  refine: { ...NO_AUGMENTATION, fragmenting: 0 },
};

export const PRESETS: Record<string, Recipe> = {
  "compact": COMPACT,
  "compact-chemical": recipeWith(COMPACT, {
    tokeniser: "chemical",
    frequentCount: 3,
    network: {
      characterWidths: [3, 5],
      characterFilters: 64,
      inputDropout: 0.25,
      recurrentDropout: 0.2,
      reach: 6,
    },
    draft: { ...NO_AUGMENTATION, hiddenWords: 0.15, epochs: 6, batchTokens: 1000 },
    refine: { ...NO_AUGMENTATION, hiddenWords: 0.35, fragmenting: 0, epochs: 2 },
  }),
  "compact-encoder": recipeWith(COMPACT, {
    encoder: { variedCopies: 0.15 },
    network: { inputDropout: 0.4, recurrentDropout: 0.2 },
    draft: {
      epochs: 14,
      learningRate: 2e-3,
      batchTokens: 800,
      recasing: 0.6,
      swapping: 0.3,
      honorifics: 0.3,
    },
    refine: { epochs: 3, learningRate: 1e-3, threshold: 0.05 },
  }),
  "bilstm-crf": recipeWith(COMPACT, { network: { crf: "draft" }, refine: { epochs: 0 } }),
  "paper-conll2003": recipeWith(COMPACT, PAPER),
  "paper-ontonotes": recipeWith(COMPACT, PAPER, {
    tokeniser: "feed-split",
    network: { lstmLayers: 2, layers: 4 },
  }),
  "paper-chemdner": recipeWith(COMPACT, PAPER, {
    tokeniser: "chemical",
    network: {
      characterDims: 128,
      characterFilters: 128,
      characterWidths: [2, 3, 4],
      lstmLayers: 2,
      layers: 4,
    },
  }),
};
