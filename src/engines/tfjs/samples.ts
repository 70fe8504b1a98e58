import { type Floats, floats, ints, type NdArray } from "../../network/ndarray.ts";
import type { Inputs } from "../../network/network.ts";

/**
 * The inputs of `sample`, other than `x`, for several samples of one batch at once. Row `s × B + b`
 * is row `b` under sample `s`, so `x` has to be repeated along its rows in the same way.
 */
export function packSamples(lengths: NdArray, samples: readonly Inputs<Floats>[]): Inputs<NdArray> {
  if (samples.length === 1) return { lengths, ...samples[0] };
  const [rows] = lengths.shape;
  const packed: Inputs<NdArray> = { lengths: ints(samples.length * rows) };
  samples.forEach((_, sample) => packed.lengths.data.set(lengths.data, sample * rows));
  for (const name of Object.keys(samples[0])) {
    const masks = samples.map((sample) => sample[name]);
    packed[name] = name.startsWith("recurrentMask") ? byDirection(masks) : byRow(masks, rows);
  }
  return packed;
}

/** S masks of [1 or B, width] to [S × B, width]. */
function byRow(masks: Floats[], rows: number): Floats {
  const width = masks[0].shape[1];
  const packed = floats(masks.length * rows, width);
  masks.forEach(({ data }, sample) => {
    for (let at = 0; at < rows * width; at += data.length) {
      packed.data.set(data, sample * rows * width + at);
    }
  });
  return packed;
}

/** S masks of [directions, units] to [directions, S, units]. */
function byDirection(masks: Floats[]): Floats {
  const [directions, units] = masks[0].shape;
  const packed = floats(directions, masks.length, units);
  masks.forEach(({ data }, sample) => {
    for (let direction = 0; direction < directions; direction++) {
      const mask = data.subarray(direction * units, (direction + 1) * units);
      packed.data.set(mask, (direction * masks.length + sample) * units);
    }
  });
  return packed;
}
