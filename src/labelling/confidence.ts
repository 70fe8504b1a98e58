import type { Labelling } from "./inference.ts";

/** With these weights, confidence is the probability of the entity's weakest token. */
export const UNCALIBRATED: readonly number[] = [0, 1, 0];

/** The least probability, in [tokens, count], of `labels`, which are those from token `start` on. */
export function weakestProbability(
  probabilities: Float32Array,
  count: number,
  start: number,
  labels: Int32Array,
): number {
  return labels.reduce(
    (least, label, i) => Math.min(least, probabilities[(start + i) * count + label]),
    1,
  );
}

function logOdds(probability: number): number {
  const capped = Math.min(probability, 1 - 1e-6);
  return Math.log(Math.max(capped, 1e-6) / (1 - capped));
}

/**
 * What an entity's confidence is computed from: a constant, then the log-odds of its weakest token's
 * label after the gate and in the draft.
 */
export function featuresOf(weakest: number, weakestDraft: number): number[] {
  return [1, logOdds(weakest), logOdds(weakestDraft)];
}

/** `featuresOf` the entity that has `labels`, from token `start` on. */
export function confidenceFeatures(
  labelling: Labelling,
  start: number,
  labels: Int32Array,
): number[] {
  const { shape: [, count], data: drafts } = labelling.drafts.probabilities;
  return featuresOf(
    weakestProbability(labelling.probabilities, count, start, labels),
    weakestProbability(drafts, count, start, labels),
  );
}

export function confidenceOf(features: readonly number[], calibration: readonly number[]): number {
  const logOdds = calibration.reduce((sum, weight, i) => sum + weight * features[i], 0);
  return 1 / (1 + Math.exp(-logOdds));
}
