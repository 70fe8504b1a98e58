// Contextual features: what an encoder such as BERT makes of each token, as part of its `x`.

import type { SentenceContext, TokenTable } from "./tokens.ts";
import { CONTEXT_MEAN, CONTEXT_SCALE, type Weights } from "../network/weights.ts";

export type { SentenceContext };

export interface ContextEncoder {
  encode(table: TokenTable): Promise<SentenceContext[]>;
}

/**
 * Writes one token's features with each dimension standardised. An encoder has a few dimensions
 * that are many times the size of the rest, which dropout would turn into noise.
 */
export type ContextWriter = (
  context: SentenceContext,
  token: number,
  into: Float32Array,
  at: number,
) => void;

export function contextWriter(weights: Weights): ContextWriter {
  const mean = weights.get(CONTEXT_MEAN)!.data, scale = weights.get(CONTEXT_SCALE)!.data;
  return (context, token, into, at) => {
    for (let i = 0, from = token * mean.length; i < mean.length; i++) {
      into[at + i] = (context[from + i] - mean[i]) * scale[i];
    }
  };
}

/** The two weights that `contextWriter` reads, from the training text's features. */
export function contextStatistics(contexts: Iterable<SentenceContext>, dims: number): Weights {
  const sums = new Float64Array(dims), squares = new Float64Array(dims);
  let count = 0;
  for (const context of contexts) {
    for (let at = 0; at < context.length; count++) {
      for (let i = 0; i < dims; i++, at++) {
        sums[i] += context[at];
        squares[i] += context[at] ** 2;
      }
    }
  }
  const mean = Float32Array.from(sums, (sum) => sum / count);
  const scale = mean.map((mean, i) => Math.max(squares[i] / count - mean ** 2, 1e-6) ** -0.5);
  return new Map([
    [CONTEXT_MEAN, { shape: [dims], data: mean }],
    [CONTEXT_SCALE, { shape: [dims], data: scale }],
  ]);
}
