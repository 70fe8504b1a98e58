import { z } from "../deps/zod.ts";
import { ROLES } from "../document/roles.ts";
import { networkSchema, screenSchema, sizeSchema } from "../network/architecture.ts";
import { TOKENISERS } from "../text/tokenisers.ts";

export const MODEL_FORMAT = 1;

export const sourceSchema = z.object({ name: z.string(), licence: z.string() });

const fileSchema = z.object({ bytes: z.int(), sha256: z.string() });

const encoderSchema = z.object({
  /** On the Hugging Face hub, or a folder. */
  name: z.string().min(1),
  /** The layers whose outputs are averaged, from 1. */
  layers: z.array(sizeSchema).min(1),
  sha256: z.object({ config: z.string(), tokenizer: z.string(), weights: z.string() }),
});

export type EncoderSpec = z.infer<typeof encoderSchema>;

export const manifestSchema = z.object({
  format: z.literal(MODEL_FORMAT),
  name: z.string().min(1),
  types: z.array(z.string().min(1)).min(1),
  /** What each type stands for, where its name does not say. */
  roles: z.record(z.string(), z.enum(ROLES)).optional(),
  /** Those that it reads, in ISO 639-1. Without them, it reads any. */
  languages: z.array(z.string().regex(/^[a-z]{2}$/)).min(1).optional(),
  tokeniser: z.enum(TOKENISERS).default("news"),
  network: networkSchema,
  wordDims: sizeSchema,
  /** The width of a token's contextual features, if the model reads any. */
  contextDims: sizeSchema.optional(),
  /** What computes them. Without it, the user gives them with the text. */
  encoder: encoderSchema.optional(),
  /** The gate's Γ. */
  threshold: z.number().nonnegative(),
  /** `disagreement` also opens the gate where a word's drafts give it two types in a document. */
  gate: z.enum(["entropy", "disagreement"]).optional(),
  /** Spares stage 1 the stretches that cannot hold a name. */
  screen: screenSchema.optional(),
  /** How many other occurrences a token reads. */
  memory: z.int().nonnegative(),
  /** Weights of the logistic regression in `confidence.ts`. */
  calibration: z.array(z.number()),
  sources: z.array(sourceSchema),
  scores: z.record(z.string(), z.number()),
  /** How the model was made; nothing reads it back. */
  recipe: z.unknown(),
  files: z.object({
    weights: fileSchema,
    /** `sharedWith` names the folder beside this one that holds the file. */
    vectors: fileSchema.extend({ sharedWith: z.string().regex(/^[\w-]+$/).optional() }),
  }),
  characters: z.array(z.string()),
  /** The words that have a learned offset to their vector, as `wordKey` spells them. */
  frequentWords: z.array(z.string()),
});

export type Manifest = z.infer<typeof manifestSchema>;

/** The width of the features that the model's user has to give with each token, if any. */
export function givenFeatureDims({ contextDims, encoder }: Manifest): number | undefined {
  return encoder ? undefined : contextDims;
}
