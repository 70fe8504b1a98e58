// A model in memory: as it is sent to a Worker, and as it is used there.

import { type Weights, weightSpecs } from "../network/weights.ts";
import type { Manifest } from "./manifest.ts";
import { decodeSafetensors } from "./safetensors.ts";
import { WordVectors } from "./vectors.ts";

/** A model's files. Their bytes are shared, so sending this to a Worker copies little. */
export interface StoredModel {
  /** The name and a hash of all that decides its results, such as `news-en@1f3a9c`. */
  id: string;
  manifest: Manifest;
  weights: Uint8Array;
  vectors: Uint8Array;
}

export interface Model {
  manifest: Manifest;
  weights: Weights;
  vectors: WordVectors;
}

/** Its weights stay in shared memory, which only the wasm engine takes. */
export function viewModel({ manifest, weights, vectors }: StoredModel): Model {
  return { manifest, weights: weightsOf(weights, manifest), vectors: new WordVectors(vectors) };
}

export function openModel(stored: StoredModel): Model {
  return withOwnWeights(viewModel(stored));
}

export function withOwnWeights<M extends { weights: Weights }>(model: M): M {
  const copies = [...model.weights].map(([name, { shape, data }]) =>
    [name, { shape, data: data.slice() }] as const
  );
  return { ...model, weights: new Map(copies) };
}

export function weightsOf(bytes: Uint8Array, manifest: Manifest): Weights {
  const { arrays } = decodeSafetensors(bytes);
  const weights: Weights = new Map();
  for (const [name, { shape }] of weightSpecs(manifest)) {
    const array = arrays.get(name);
    if (!(array?.data instanceof Float32Array) || String(array.shape) !== String(shape)) {
      throw new Error(`weights.safetensors has no "${name}" of shape [${shape}]`);
    }
    weights.set(name, { shape, data: array.data });
  }
  return weights;
}
