import { z } from "../deps/zod.ts";
import { DocumentError, type DocumentInput, type Passage, TooLargeError } from "./document.ts";

/**
 * In UTF-16 units. A Worker that runs out of heap ends the whole process, and on Kafka the same
 * message would then end the next one, so a document has to be refused before that.
 */
export const MAX_DOCUMENT_LENGTH = 20_000_000;

const passages = z.array(
  z.object({
    seq: z.number(),
    text: z.string(),
    field: z.string().optional(),
    endsPart: z.literal(true).optional(),
    tokens: z.array(z.string()).optional(),
    features: z.instanceof(Float32Array).optional(),
  }),
);
const documentSchema = z.object({
  passages,
  earlier: passages.default([]),
  language: z.string().optional(),
  languages: z.array(z.string()).optional(),
});

/**
 * A plain copy that is safe to send to a Worker, or a `DocumentError`. `featureDims` is the width of
 * the features that the model takes from its user, if it does.
 */
export function checkDocument(document: DocumentInput, featureDims?: number): DocumentInput {
  const { data, error } = documentSchema.safeParse(document);
  if (error) {
    const [{ path, message }] = error.issues;
    throw new DocumentError(`the document is wrong at "${z.core.toDotPath(path)}": ${message}`);
  }
  const all = [...data.passages, ...data.earlier];
  if (new Set(all.map(({ seq }) => seq)).size < all.length) {
    throw new DocumentError("two of the document's passages have the same seq");
  }
  checkPassages(all, featureDims);
  return data;
}

/** Throws a `DocumentError` unless a model can read them at once. */
export function checkPassages(passages: Passage[], featureDims?: number): void {
  for (const passage of passages) checkFeatures(passage, featureDims);
  const length = passages.reduce((sum, { text }) => sum + text.length, 0);
  if (length <= MAX_DOCUMENT_LENGTH) return;
  throw new TooLargeError(
    `the text has ${length} characters, and at most ${MAX_DOCUMENT_LENGTH} are tagged at once; ` +
      "send it as several messages",
  );
}

function checkFeatures({ seq, tokens, features }: Passage, dims?: number): void {
  if (
    dims
      ? tokens && features?.length === tokens.length * dims && features.every(Number.isFinite)
      : !features
  ) return;
  throw new DocumentError(
    dims
      ? `the model was trained with --features, so passage ${seq} needs tokens, and ${dims} finite features for each`
      : `passage ${seq} has features, and the model takes none`,
  );
}
