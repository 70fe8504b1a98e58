import { z } from "../deps/zod.ts";
import { UsageError } from "../errors.ts";
import { networkSchema, rateSchema } from "../network/architecture.ts";
import { sourceSchema } from "../model/manifest.ts";
import { TOKENISERS } from "../text/tokenisers.ts";

const stageSchema = z.strictObject({
  /** 0 leaves the stage's weights as they are. */
  epochs: z.int().nonnegative(),
  /** Stop after this many epochs without a better dev score. */
  patience: z.int().positive(),
  /** When fine-tuning, start this stage from random weights all the same. */
  reset: z.boolean(),
  batchTokens: z.int().positive(),
  /** The peak: it is reached after `warmUpSteps`, and falls linearly to 0. */
  learningRate: z.number().positive(),
  /** When fine-tuning, the weights that score a new type, which start from nothing, learn this much faster. */
  newTypeBoost: z.number().positive(),
  warmUpSteps: z.int().nonnegative(),
  weightDecay: z.number().nonnegative(),
  /** The decay, per step, of the moving average of weights that is scored and kept. */
  averaging: rateSchema,
  /** The share of words presented as if they had no vector. */
  hiddenWords: rateSchema,
  /** The share of sentences (stage 1) or documents (stage 2) put in upper, lower or title case. */
  recasing: rateSchema,
  /** The share of names replaced by another of their type. */
  swapping: rateSchema,
  /** The share of people who get a middle initial, or an honorific outside their name. */
  honorifics: rateSchema,
  /** Weights that stay as they are, by the start of their name within the stage. */
  frozen: z.array(z.string()),
  /** How often an epoch reads the text. */
  passes: z.int().positive(),
  /** When fine-tuning, the tokens of ordinary news that are rehearsed for each of the text's. */
  rehearsal: z.number().nonnegative(),
});

export type StageRecipe = z.infer<typeof stageSchema>;

const recipeSchema = z.strictObject({
  seed: z.int(),
  tokeniser: z.enum(TOKENISERS),
  /** Train both stages at once, on the sum of their losses and on `draft`'s schedule. */
  joint: z.boolean(),
  network: networkSchema.refine(
    ({ width, heads }) => width % 2 === 0 && width % heads === 0,
    "width must be even, and a multiple of heads",
  ),
  memory: z.int().nonnegative(),
  /** A word seen this often gets a learned offset to its vector. */
  frequentCount: z.int().positive(),
  /** `disagreement` also refines a word whose drafts give it two types in a document. */
  gate: z.enum(["entropy", "disagreement"]),
  /** When fine-tuning, the base model labels those of its types that the text never has. */
  keepTypes: z.boolean(),
  draft: stageSchema.extend({
    /** When fine-tuning, sentences with a new type are repeated up to this share of an epoch. */
    newTypeShare: rateSchema,
  }),
  refine: stageSchema.extend({
    dropout: rateSchema,
    /** The share of documents cut into short ones, where a name may have no fuller mention. */
    fragmenting: rateSchema,
    /** Stage 2 is trained on the text that a gate with this Γ would show it. */
    threshold: z.number().nonnegative(),
  }),
  encoder: z.strictObject({
    /** The layers whose outputs are averaged, from 1. The default is 7 to 11 of 12. */
    layers: z.array(z.int().positive()).min(1).optional(),
    /** The share of documents that get a second copy, varied once with `draft`'s settings. */
    variedCopies: z.number().min(0).max(1),
  }),
  /** Credits for the data, copied into the model's manifest. */
  sources: z.array(sourceSchema),
}).refine(
  ({ network, joint, refine }) => network.crf !== "draft" || (!joint && refine.epochs === 0),
  {
    path: ["network", "crf"],
    message: "a CRF in stage 1 leaves no drafts to refine; set refine.epochs to 0",
  },
);

export type Recipe = z.infer<typeof recipeSchema>;

export const COMPACT: Recipe = {
  seed: 1,
  tokeniser: "feed",
  joint: false,
  network: {
    characterDims: 32,
    characterFilters: 96,
    characterWidths: [3],
    casingDims: 12,
    lstmUnits: 160,
    lstmLayers: 1,
    inputDropout: 0.35,
    recurrentDropout: 0.35,
    outputDropout: 0.5,
    width: 128,
    heads: 4,
    layers: 3,
    feedForward: 256,
    reach: 2,
    documentContext: true,
    documentLabels: true,
    sentenceLabels: true,
    crf: "none",
  },
  memory: 10,
  frequentCount: 30,
  gate: "entropy",
  keepTypes: false,
  draft: {
    epochs: 70,
    patience: 25,
    reset: false,
    batchTokens: 700,
    learningRate: 4e-3,
    newTypeBoost: 1,
    warmUpSteps: 300,
    weightDecay: 0.01,
    averaging: 0.998,
    hiddenWords: 0.08,
    recasing: 0.12,
    swapping: 0.15,
    honorifics: 0.08,
    frozen: [],
    passes: 1,
    rehearsal: 0,
    newTypeShare: 0,
  },
  refine: {
    epochs: 4,
    patience: 5,
    reset: false,
    batchTokens: 800,
    learningRate: 1.5e-3,
    newTypeBoost: 1,
    warmUpSteps: 150,
    weightDecay: 0.01,
    averaging: 0.997,
    hiddenWords: 0.2,
    recasing: 0.1,
    swapping: 0,
    honorifics: 0.08,
    frozen: [],
    passes: 1,
    rehearsal: 0,
    dropout: 0.2,
    threshold: 0.15,
    fragmenting: 0.3,
  },
  encoder: { variedCopies: 0 },
  sources: [],
};

/** Lays `changes` over `base`, key by key at any depth, and checks the result. */
export function recipeWith(base: Recipe, ...changes: unknown[]): Recipe {
  const parsed = recipeSchema.safeParse(changes.reduce(merge, base));
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  throw new UsageError(`the recipe is wrong at "${z.core.toDotPath(path)}": ${message}`);
}

/** Each `a.b=1` gives `{ a: { b: 1 } }`. The items come cut at every comma, a list's too. */
export function parseSettings(items: string[] = []): unknown[] {
  return (items.join(",").match(/(?:\[[^\]]*\]|[^,])+/g) ?? []).map((setting) => {
    const [, key, text] = /^([\w.]+)=(.+)$/.exec(setting) ?? [];
    if (!key) {
      throw new UsageError(`--set takes KEY=VALUE, such as draft.epochs=20, not "${setting}"`);
    }
    return key.split(".").reduceRight((inner, name) => ({ [name]: inner }), jsonOrWord(text));
  });
}

function jsonOrWord(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function merge(base: unknown, change: unknown): unknown {
  if (!isRecord(base) || !isRecord(change)) return change === undefined ? base : change;
  const merged = Object.entries(change).map(([key, value]) => [key, merge(base[key], value)]);
  return { ...base, ...Object.fromEntries(merged) };
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
