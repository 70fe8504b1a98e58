import { confidenceOf, UNCALIBRATED } from "../labelling/confidence.ts";

export interface Outcome {
  features: number[];
  correct: boolean;
}

/** Pulls toward the uncalibrated weights, so that a tiny or flawless dev set gives sane ones. */
const PRIOR = 2;
/** A base's weights were fitted on far more entities than a few dev sentences have. */
const BASE_PRIOR = 100;
const SWEEPS = 300;
const BINS = 10;

/** Logistic regression by Newton steps on one weight at a time. */
export function fitCalibration(outcomes: readonly Outcome[], base?: readonly number[]): number[] {
  const start = base ?? UNCALIBRATED, pull = base ? BASE_PRIOR : PRIOR, weights = [...start];
  for (let step = 0; step < SWEEPS * weights.length; step++) {
    const i = step % weights.length;
    let slope = pull * (weights[i] - start[i]), curvature = pull;
    for (const { features, correct } of outcomes) {
      const confidence = confidenceOf(features, weights);
      slope += (confidence - Number(correct)) * features[i];
      curvature += confidence * (1 - confidence) * features[i] ** 2;
    }
    // Far from the optimum the curvature is nearly 0, and a full step would overshoot.
    weights[i] -= Math.max(-0.2, Math.min(0.2, slope / curvature));
  }
  return weights.map((weight) => Number(weight.toFixed(4)));
}

/** Expected calibration error: the gap between confidence and precision, over ten equal bins. */
export function calibrationError(
  outcomes: readonly Outcome[],
  calibration: readonly number[],
): number {
  const gaps = new Float64Array(BINS);
  for (const { features, correct } of outcomes) {
    const confidence = confidenceOf(features, calibration);
    gaps[Math.min(BINS - 1, Math.floor(confidence * BINS))] += confidence - Number(correct);
  }
  return gaps.reduce((sum, gap) => sum + Math.abs(gap), 0) / Math.max(1, outcomes.length);
}
