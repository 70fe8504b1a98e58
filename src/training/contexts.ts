// Gives labelled text its contextual features: from an encoder, or from a file of the user's.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { cacheDir } from "../cache_dir.ts";
import { Encoder } from "../engines/encoder/encoder.ts";
import type { ReadyEncoder } from "../engines/encoder/prepare.ts";
import { messageOf } from "../errors.ts";
import { writeAtomically } from "../files/atomic.ts";
import { FileError } from "../files/file_error.ts";
import type { SentenceContext } from "../labelling/context.ts";
import { sha256 } from "../model/folder.ts";
import type { NdArray } from "../network/ndarray.ts";
import { decodeSafetensors, encodeSafetensors } from "../model/safetensors.ts";
import { countTokens, type LabelledDocument, tableOf } from "./corpus.ts";

export function featureFolder({ key }: ReadyEncoder): string {
  return cacheDir("features", key);
}

/** Each document's features are computed once, and kept in a file of their own in the cache. */
export async function* withEncoderFeatures(
  documents: readonly LabelledDocument[],
  ready: ReadyEncoder,
): AsyncGenerator<LabelledDocument> {
  const folder = featureFolder(ready), dims = ready.config.hidden_size;
  await Deno.mkdir(folder, { recursive: true });
  await using encoder = await Encoder.open(ready);
  for (const document of documents) {
    const path = join(
      folder,
      `${sha256(JSON.stringify(document.map(({ forms }) => forms)))}.safetensors`,
    );
    if (!existsSync(path)) {
      const tokens = countTokens([document]), data = new Float16Array(tokens * dims);
      let at = 0;
      for (const context of await encoder.encode(tableOf([document]))) {
        data.set(context, at);
        at += context.length;
      }
      const arrays = new Map([["features", { shape: [tokens, dims], data }]]);
      await writeAtomically(path, encodeSafetensors({ arrays, metadata: {} }));
    }
    yield* await withFileFeatures([document], path, dims);
  }
}

/** The file holds one matrix, with a row for each token of the documents, in order. */
export async function withFileFeatures(
  documents: readonly LabelledDocument[],
  path: string,
  expectedDims?: number,
): Promise<LabelledDocument[]> {
  const { shape: [rows, dims], data } = await readMatrix(path), tokens = countTokens(documents);
  const refuse = (reason: string) => new FileError(reason, { path });
  if (rows !== tokens) {
    throw refuse(`it has features for ${rows} tokens, and the text has ${tokens}`);
  }
  if (dims !== (expectedDims ?? dims)) {
    throw refuse(`it has ${dims} features for a token, not ${expectedDims}`);
  }
  for (let at = 0; at < data.length; at++) {
    if (!Number.isFinite(data[at])) {
      throw refuse(`token ${Math.floor(at / dims) + 1} has the feature ${data[at]}`);
    }
  }
  let next = 0;
  return documents.map((sentences) =>
    sentences.map((sentence) => ({
      ...sentence,
      context: data.subarray(next, next += sentence.forms.length * dims),
    }))
  );
}

async function readMatrix(path: string): Promise<NdArray<SentenceContext>> {
  const bytes = await Deno.readFile(path).catch((error) =>
    Promise.reject(FileError.from(error, path))
  );
  try {
    const [matrix, ...others] = decodeSafetensors(bytes).arrays.values();
    if (
      matrix?.shape.length === 2 && matrix.shape[1] > 0 && others.length === 0 &&
      !(matrix.data instanceof Uint8Array)
    ) {
      return { shape: matrix.shape, data: matrix.data };
    }
    throw new Error("it does not hold just one matrix, in float32 or float16");
  } catch (error) {
    throw new FileError(
      `${messageOf(error)}. Features are a safetensors file of [tokens, dimensions]`,
      { path },
    );
  }
}

/** How many features each token has, if any. */
export function contextDimsOf(documents: readonly LabelledDocument[]): number | undefined {
  const sentence = documents.flat().find(({ forms }) => forms.length > 0);
  return sentence?.context && sentence.context.length / sentence.forms.length;
}
