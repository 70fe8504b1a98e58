import type { Labelling } from "./labeller.ts";

/** With these weights, confidence is the probability of the entity's weakest token. */
export const UNCALIBRATED: readonly number[] = [0, 1, 0];

/**
 * What an entity's confidence is computed from: a constant, then the log-odds of its weakest token's
 * label after the gate and in the draft. `labels` are the entity's own, from token `start` on.
 */
export function confidenceFeatures(
  labelling: Labelling,
  start: number,
  labels: Int32Array,
): number[] {
  const { shape: [, count], data: drafts } = labelling.drafts.probabilities;
  const weakest = (probabilities: Float32Array) => {
    let least = 1 - 1e-6;
    labels.forEach((label, i) =>
      least = Math.min(least, probabilities[(start + i) * count + label])
    );
    return Math.log(Math.max(least, 1e-6) / (1 - least));
  };
  return [1, weakest(labelling.probabilities), weakest(drafts)];
}

export function confidenceOf(features: readonly number[], calibration: readonly number[]): number {
  const logOdds = calibration.reduce((sum, weight, i) => sum + weight * features[i], 0);
  return 1 / (1 + Math.exp(-logOdds));
}
