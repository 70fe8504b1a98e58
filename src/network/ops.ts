import type { Floats } from "./ndarray.ts";

/**
 * The tensor operations that the network is written in. TensorFlow.js executes them, and the ONNX
 * builder records them. No operation reveals a shape, because a recorded graph has none yet.
 */
export interface Ops<T> {
  weight(name: string): T;
  constant(value: Floats): T;
  /** Rows of `table`: [rows, width] and indices [...] give [..., width]. */
  gather(table: T, indices: T): T;
  /** [..., inputs] by [inputs, outputs]. */
  project(x: T, matrix: T): T;
  /** Over the last two axes; the axes before them are equal on both sides. */
  matmul(a: T, b: T, transposeB?: boolean): T;
  /** `add` and `mul` broadcast. */
  add(a: T, b: T): T;
  mul(a: T, b: T): T;
  scale(x: T, factor: number): T;
  relu(x: T): T;
  /** `concat`, `softmax` and `layerNorm` work along the last axis. */
  concat(parts: T[]): T;
  softmax(x: T): T;
  layerNorm(x: T, gain: T, bias: T): T;
  /** Drops the axis. */
  max(x: T, axis: number): T;
  transpose(x: T, order: number[]): T;
  /** 0 keeps that axis's length, and one −1 takes what is left. */
  reshape(x: T, shape: number[]): T;
  /**
   * Scores by distance to scores by position: [heads, rows × n, 2n] to [heads, rows, n, n], where
   * `out[i, j] = in[i, n + j − i]`.
   */
  relativeShift(scores: T): T;
  /**
   * One bidirectional LSTM layer with the weights under `name`: [time, rows, inputs] to [time, rows,
   * 2 × units]. What it gives past a row's length is unspecified. `recurrentMask`, [2, units],
   * scales the state that each direction feeds back.
   */
  bilstm(x: T, lengths: T, name: string, recurrentMask?: T): T;
  /** Ordinary dropout, which does nothing outside training. */
  dropout(x: T): T;
}

export const NORM_EPSILON = 1e-5;
