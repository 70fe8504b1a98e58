import type { Random } from "../random.ts";
import type { Architecture } from "./architecture.ts";
import { type Floats, floats, rowOf } from "./ndarray.ts";
import type { Inputs } from "./network.ts";
import { DIRECTIONS, inputWidth, type Weights } from "./weights.ts";

/** Zeros at the given rate, and elsewhere the value that keeps the mean at 1. */
export function dropoutMask(random: Random, rate: number, ...shape: number[]): Floats {
  const mask = floats(...shape);
  for (let i = 0; i < mask.data.length; i++) {
    if (random.next() >= rate) mask.data[i] = 1 / (1 - rate);
  }
  return mask;
}

/**
 * One draw of stage 1's variational masks. With `rows` 1, all sentences of a batch share them. The
 * recurrent masks are always shared, because fused LSTMs can only take them as masked weights.
 */
export function variationalMasks(
  architecture: Architecture,
  random: Random,
  rows = 1,
): Inputs<Floats> {
  const { lstmLayers, lstmUnits, inputDropout, recurrentDropout, outputDropout } =
    architecture.network;
  const masks: Inputs<Floats> = {
    outputMask: dropoutMask(random, outputDropout, rows, 2 * lstmUnits),
  };
  for (let layer = 0; layer < lstmLayers; layer++) {
    const width = layer === 0 ? inputWidth(architecture) : 2 * lstmUnits;
    masks[`inputMask${layer}`] = dropoutMask(random, inputDropout, rows, width);
    masks[`recurrentMask${layer}`] = dropoutMask(random, recurrentDropout, 2, lstmUnits);
  }
  return masks;
}

/** Weights with which `draft` gives what `sample` does under masks that all rows share. */
export function withMasks(weights: Weights, masks: Inputs<Floats>, lstmLayers: number): Weights {
  const masked = new Map(weights);
  const scaleRows = (name: string, mask: Float32Array) => {
    const { shape, data } = weights.get(name)!, scaled = data.slice();
    for (let row = 0, at = 0; row < shape[0]; row++) {
      for (let column = 0; column < shape[1]; column++) scaled[at++] *= mask[row];
    }
    masked.set(name, { shape, data: scaled });
  };
  scaleRows("draft.output.weight", masks.outputMask.data);
  for (let layer = 0; layer < lstmLayers; layer++) {
    const { shape: [, units], data: recurrent } = masks[`recurrentMask${layer}`];
    DIRECTIONS.forEach((direction, i) => {
      scaleRows(`draft.lstm${layer}.${direction}.input`, masks[`inputMask${layer}`].data);
      scaleRows(`draft.lstm${layer}.${direction}.recurrent`, rowOf(recurrent, i, units));
    });
  }
  return masked;
}
