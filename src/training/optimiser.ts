import { floats } from "../network/ndarray.ts";
import type { Weights } from "../network/weights.ts";
import type { StageRecipe } from "./recipe.ts";

const [BETA1, BETA2, EPSILON] = [0.9, 0.999, 1e-8];
const LARGEST_GRADIENT_NORM = 1;
/** As a share of the stage. A small corpus may have fewer steps in all than `warmUpSteps`. */
const LONGEST_WARM_UP = 0.2;

/** The weights that have a column for each label. */
const LABEL_SCORES = /^\w+\.output\./;

export interface OptimiserState {
  steps: number;
  weights: Weights;
  firstMoments: Weights;
  secondMoments: Weights;
  /** The moving average of `weights`. */
  averages: Weights;
}

export function copyWeights(weights: Weights): Weights {
  return new Map(
    [...weights].map(([name, { shape, data }]) => [name, { shape, data: data.slice() }]),
  );
}

export function freshState(weights: Weights): OptimiserState {
  const zeros = (): Weights =>
    new Map([...weights].map(([name, { shape }]) => [name, floats(...shape)]));
  return {
    steps: 0,
    weights: copyWeights(weights),
    firstMoments: zeros(),
    secondMoments: zeros(),
    averages: copyWeights(weights),
  };
}

/**
 * One step of AdamW with clipping, in place. `progress` runs from 0 to 1 over the stage, and the last
 * `newLabels` labels are those of types that the base model lacks. A single loop over plain arrays
 * is quicker than the dozen tensor operations that each weight would take.
 */
export function takeStep(
  state: OptimiserState,
  gradients: ReadonlyMap<string, Float32Array>,
  { recipe, progress, newLabels = 0 }: {
    recipe: StageRecipe;
    progress: number;
    newLabels?: number;
  },
): void {
  const steps = ++state.steps;
  const norm = normOf(gradients.values());
  if (!Number.isFinite(norm)) {
    throw new Error(`training diverged at step ${steps}. Try a lower learningRate`);
  }
  const clip = Math.min(1, LARGEST_GRADIENT_NORM / norm);
  const warmth = Math.max(steps / recipe.warmUpSteps, progress / LONGEST_WARM_UP);
  const rate = recipe.learningRate * Math.min(warmth, Math.max(0, 1 - progress));
  const stepSize = rate * Math.sqrt(1 - BETA2 ** steps) / (1 - BETA1 ** steps);
  // At first the average follows closely, or it would be mostly the random start.
  const pull = Math.max(1 - recipe.averaging, 9 / (9 + steps));

  for (const [name, gradient] of gradients) {
    const { shape, data: weight } = state.weights.get(name)!;
    const first = state.firstMoments.get(name)!.data;
    const second = state.secondMoments.get(name)!.data;
    const average = state.averages.get(name)!.data;
    const kept = shape.length === 2 ? 1 - rate * recipe.weightDecay : 1;
    const width = shape.at(-1)!, firstNew = LABEL_SCORES.test(name) ? width - newLabels : width;
    for (
      let i = 0, column = 0;
      i < weight.length;
      i++, column = column + 1 < width ? column + 1 : 0
    ) {
      const size = column < firstNew ? stepSize : stepSize * recipe.newTypeBoost;
      const slope = gradient[i] * clip;
      const m = first[i] = BETA1 * first[i] + (1 - BETA1) * slope;
      const v = second[i] = BETA2 * second[i] + (1 - BETA2) * slope * slope;
      const value = weight[i] = kept * weight[i] - size * m / (Math.sqrt(v) + EPSILON);
      average[i] += pull * (value - average[i]);
    }
  }
}

function normOf(arrays: Iterable<Float32Array>): number {
  let squares = 0;
  for (const array of arrays) for (let i = 0; i < array.length; i++) squares += array[i] * array[i];
  return Math.sqrt(squares);
}
