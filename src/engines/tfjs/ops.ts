import type { Tensor, Tfjs } from "../../deps/tfjs.ts";
import type { Floats, NdArray } from "../../network/ndarray.ts";
import { NORM_EPSILON, type Ops } from "../../network/ops.ts";
import { DIRECTIONS } from "../../network/weights.ts";
import type { Lstm } from "./lstm.ts";

/** A loaded TensorFlow.js, and the best LSTM that its backend has. */
export interface Backend {
  tf: Tfjs;
  lstm: Lstm;
  /** Puts a tensor on the device now, where that would wait for a batch that may find it full. */
  upload?(tensor: Tensor): void;
  /** Wraps each batch, on a device that does not throw its errors or free its memory unasked. */
  watch?: <T>(work: () => Promise<T>) => Promise<T>;
}

export function toTensor(tf: Tfjs, { shape, data }: NdArray): Tensor {
  return tf.tensor(data, shape, data instanceof Int32Array ? "int32" : "float32");
}

export function toTensors(tf: Tfjs, arrays: Record<string, NdArray>): Record<string, Tensor> {
  return Object.fromEntries(
    Object.entries(arrays).map(([name, array]) => [name, toTensor(tf, array)]),
  );
}

/** Adds each LSTM's two matrices as one, for weights that will not change. */
export function joinLstmKernels(tf: Tfjs, weights: Map<string, Tensor>): void {
  for (const [name, recurrent] of [...weights].filter(([name]) => name.endsWith(".recurrent"))) {
    const sibling = (part: string) => name.replace(/recurrent$/, part);
    weights.set(sibling("kernel"), tf.concat([weights.get(sibling("input"))!, recurrent]));
  }
}

/** Executes the network's operations at once. Use it inside `tf.tidy`. */
export class TfjsOps implements Ops<Tensor> {
  readonly #tf: Tfjs;
  readonly #lstm: Lstm;

  /** `drawMask` turns dropout on. */
  constructor(
    backend: Backend,
    private readonly weights: ReadonlyMap<string, Tensor>,
    private readonly drawMask?: (shape: number[]) => Floats,
  ) {
    this.#tf = backend.tf;
    this.#lstm = backend.lstm;
  }

  weight(name: string): Tensor {
    return this.weights.get(name)!;
  }

  constant(value: Floats): Tensor {
    return toTensor(this.#tf, value);
  }

  gather(table: Tensor, indices: Tensor): Tensor {
    const tf = this.#tf;
    if (indices.rank === 1) return tf.gather(table, indices);
    // The built-in gradient takes only one axis of indices.
    const rows = tf.gather(table, tf.reshape(indices, [-1]));
    return tf.reshape(rows, [...indices.shape, table.shape[1]!]);
  }

  project(x: Tensor, matrix: Tensor): Tensor {
    const tf = this.#tf, [inputs, outputs] = matrix.shape;
    if (x.rank === 2) return tf.matMul(x, matrix);
    const flat = tf.matMul(tf.reshape(x, [-1, inputs]), matrix);
    return tf.reshape(flat, [...x.shape.slice(0, -1), outputs]);
  }

  matmul(a: Tensor, b: Tensor, transposeB = false): Tensor {
    return this.#tf.matMul(a, b, false, transposeB);
  }

  add(a: Tensor, b: Tensor): Tensor {
    return this.#tf.add(a, b);
  }

  mul(a: Tensor, b: Tensor): Tensor {
    return this.#tf.mul(a, b);
  }

  scale(x: Tensor, factor: number): Tensor {
    return this.#tf.mul(x, factor);
  }

  relu(x: Tensor): Tensor {
    return this.#tf.relu(x);
  }

  concat(parts: Tensor[]): Tensor {
    return this.#tf.concat(parts, parts[0].rank - 1);
  }

  softmax(x: Tensor): Tensor {
    return this.#tf.softmax(x);
  }

  layerNorm(x: Tensor, gain: Tensor, bias: Tensor): Tensor {
    const tf = this.#tf;
    const mean = (values: Tensor) => tf.mean(values, -1, true);
    // The closed-form gradient takes a third of the operations that differentiating this would.
    const normalised = tf.customGrad((_, save) => {
      const centred = tf.sub(x, mean(x));
      const inverse = tf.rsqrt(tf.add(mean(tf.square(centred)), NORM_EPSILON));
      const value = tf.mul(centred, inverse);
      (save as (tensors: Tensor[]) => void)([value, inverse]);
      const gradFunc = (dy: Tensor, [y, inverse]: Tensor[]) =>
        tf.mul(tf.sub(tf.sub(dy, mean(dy)), tf.mul(y, mean(tf.mul(dy, y)))), inverse);
      return { value, gradFunc };
    })(x);
    return tf.add(tf.mul(normalised, gain), bias);
  }

  max(x: Tensor, axis: number): Tensor {
    const tf = this.#tf;
    // The built-in gradient gives each of several equal maxima the whole of it, and short words
    // repeat a window. Here they share it.
    return tf.customGrad((_, save) => {
      const value = tf.max(x, axis);
      (save as (tensors: Tensor[]) => void)([x, value]);
      const gradFunc = (dy: Tensor, [x, value]: Tensor[]) => {
        const wins = tf.cast(tf.equal(x, tf.expandDims(value, axis)), "float32");
        return tf.mul(wins, tf.expandDims(tf.div(dy, tf.sum(wins, axis)), axis));
      };
      return { value, gradFunc };
    })(x);
  }

  transpose(x: Tensor, order: number[]): Tensor {
    return this.#tf.transpose(x, order);
  }

  reshape(x: Tensor, shape: number[]): Tensor {
    return this.#tf.reshape(x, shape.map((length, axis) => length === 0 ? x.shape[axis] : length));
  }

  relativeShift(scores: Tensor): Tensor {
    const tf = this.#tf, heads = scores.shape[0], n = scores.shape[2]! / 2;
    // Read as rows one shorter, each row starts one place further left than the one above.
    const skewed = tf.slice(tf.reshape(scores, [-1, 2 * n * n]), [0, n]);
    const square = tf.slice(tf.reshape(skewed, [-1, 2 * n - 1]), [0, 0], [-1, n]);
    return tf.reshape(square, [heads, -1, n, n]);
  }

  /** `recurrentMask` may also be [2, samples, units], for rows that `packSamples` has laid out. */
  bilstm(x: Tensor, lengths: Tensor, name: string, recurrentMask?: Tensor): Tensor {
    const tf = this.#tf;
    // No kernel ever reads `lengths`, so it stays on the host and this waits for no device.
    const order = toTensor(tf, reversal(lengths.dataSync() as Int32Array, x.shape[0]));
    const reverse = (steps: Tensor) => this.gather(tf.reshape(steps, [-1, steps.shape[2]!]), order);
    const masks = recurrentMask && tf.unstack(recurrentMask);
    const isPacked = recurrentMask?.rank === 3;

    return this.concat(DIRECTIONS.map((direction, i) => {
      const weight = (part: string) => this.weight(`${name}.${direction}.${part}`);
      const joined = (recurrent: Tensor) => tf.concat([weight("input"), recurrent]);
      const kernel = masks && !isPacked
        ? joined(tf.mul(weight("recurrent"), tf.expandDims(masks[i], 1)))
        : this.weights.get(`${name}.${direction}.kernel`) ?? joined(weight("recurrent"));
      const run = (steps: Tensor) =>
        this.#lstm(steps, kernel, weight("bias"), isPacked ? masks![i] : undefined);
      return direction === "forward" ? run(x) : reverse(run(reverse(x)));
    }));
  }

  dropout(x: Tensor): Tensor {
    return this.drawMask ? this.mul(x, this.constant(this.drawMask(x.shape))) : x;
  }
}

/** Indices [time, rows] that reverse each row within its own length, leaving padding last. */
function reversal(lengths: Int32Array, time: number): NdArray {
  const rows = lengths.length;
  const data = Int32Array.from({ length: time * rows }, (_, place) => {
    const row = place % rows, step = (place - row) / rows;
    return step < lengths[row] ? (lengths[row] - 1 - step) * rows + row : place;
  });
  return { shape: [time, rows], data };
}
