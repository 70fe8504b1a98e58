import { z } from "../deps/zod.ts";

/** The character table starts with rows for an unknown character and a word's start and end. */
export const RESERVED_CHARACTERS = 3;
/** The rows of the casing table. */
export const CASINGS = 8;

export const sizeSchema = z.int().positive();
export const rateSchema = z.number().min(0).lt(1);

export const networkSchema = z.strictObject({
  characterDims: sizeSchema,
  /** For each of `characterWidths`. */
  characterFilters: sizeSchema,
  characterWidths: z.array(sizeSchema).min(1),
  /** 0 leaves the casing feature out. */
  casingDims: z.int().nonnegative(),
  /** The widths of ReLU layers over those features. They run once for each word form. */
  formLayers: z.array(sizeSchema).optional(),
  /** Each way. */
  lstmUnits: sizeSchema,
  lstmLayers: sizeSchema,
  /** Stage 1's variational dropout, in training and in Monte Carlo samples. */
  inputDropout: rateSchema,
  recurrentDropout: rateSchema,
  outputDropout: rateSchema,
  /** Stage 2's width: even, and a multiple of `heads`. */
  width: sizeSchema,
  heads: sizeSchema,
  layers: sizeSchema,
  feedForward: sizeSchema,
  /** How many tokens stage 2 reads on each side of an uncertain one, within its sentence. */
  reach: sizeSchema.default(128),
  /** The paper's ablations: what stage 2 may read. */
  documentContext: z.boolean(),
  documentLabels: z.boolean(),
  sentenceLabels: z.boolean(),
  /** Which stage decodes with a CRF. `draft`, with no stage 2, is the BiLSTM-CRF baseline. */
  crf: z.enum(["none", "draft", "refine"]).default("none"),
});

export type NetworkConfig = z.infer<typeof networkSchema>;

/** A linear test on a word form's part of `x`: whether the form may be in a name. */
export const screenSchema = z.strictObject({
  weights: z.array(z.number()),
  bias: z.number(),
  /** How many tokens are labelled before a sentence's first form that passes, and after its last. */
  margin: z.int().min(0).max(128),
});

export type Screen = z.infer<typeof screenSchema>;

/** All that fixes the network's shapes. A model's manifest has these fields. */
export interface Architecture {
  types: string[];
  network: NetworkConfig;
  wordDims: number;
  contextDims?: number;
  characters: string[];
  frequentWords: string[];
}
