// @ts-nocheck: AssemblyScript, which its own compiler checks.
// A product whose input comes out of a ReLU, so that about seven values in ten are zeros. It skips
// those, and gives the same bits as `Linear`.

import { Linear, roundChunk, stepOf } from "./linear.ts";
import { Matrix, zeros } from "./matrix.ts";
import { multiplyAdd } from "./vectors.ts";

/** Columns: eight vectors of sums, which stay in registers. The outputs have to fill whole tiles. */
const TILE = 32, TILE_BYTES: usize = 64;

export class SparseLinear extends Linear {
  /** For each tile, a row of 16-bit weights for each input. */
  private rows: usize;
  /** One row's rounded inputs that are not zero, and where in a tile their weights are. */
  private values: usize;
  private places: usize;

  constructor(weight: Matrix, inputs: i32, bias: usize) {
    super(weight, inputs, bias, false);
    this.rows = zeros(usize(inputs) * weight.bytes >> 1);
    this.values = zeros(usize(inputs + 8) << 1);
    this.places = zeros(usize(inputs + 8) << 2);
    for (let tile = 0, at = this.rows; tile < i32(weight.bytes >> 2); tile += TILE) {
      for (let input = 0; input < inputs; input++) {
        for (let i = 0; i < TILE; i++, at += 2) store<i16>(at, this.codeAt(input, tile + i));
      }
    }
  }

  apply(input: Matrix, output: Matrix, count: i32): void {
    for (let i = 0; i < count; i++) {
      const step = stepOf(input.row(i), this.inputBytes);
      roundChunk(input.row(i), this.inputBytes, step, this.values);
      this.multiply(this.dropZeros(), f32x4.splat(step), output.row(i));
    }
  }

  /** Returns the bytes of the values that are left. A zero follows them, to complete the last pair. */
  private dropZeros(): usize {
    const values = this.values, places = this.places, bytes = this.inputBytes >> 1;
    let kept: usize = 0;
    for (let i: usize = 0; i < bytes; i += 2) {
      const value = load<i16>(values + i);
      store<i16>(values + kept, value);
      store<usize>(places + 2 * kept, i * (TILE_BYTES / 2));
      kept += usize(value != 0) << 1;
    }
    store<i16>(values + kept, 0);
    return kept;
  }

  private multiply(kept: usize, step: v128, into: usize): void {
    const values = this.values, places = this.places;
    for (let column: usize = 0; column < this.outputBytes; column += 2 * TILE_BYTES) {
      const tile = this.rows + column * (this.inputBytes >> 3);
      let a = i32x4.splat(0), b = a, c = a, d = a, e = a, f = a, g = a, h = a;
      for (let i: usize = 0; i < kept; i += 4) {
        const pair = v128.load32_splat(values + i), both = load<u64>(places + 2 * i);
        let first = tile + usize(both), second = tile + usize(both >> 32);
        let one = v128.load(first), other = v128.load(second);
        a = addLow(a, pair, one, other), b = addHigh(b, pair, one, other);
        one = v128.load(first += 16), other = v128.load(second += 16);
        c = addLow(c, pair, one, other), d = addHigh(d, pair, one, other);
        one = v128.load(first += 16), other = v128.load(second += 16);
        e = addLow(e, pair, one, other), f = addHigh(f, pair, one, other);
        one = v128.load(first + 16), other = v128.load(second + 16);
        g = addLow(g, pair, one, other), h = addHigh(h, pair, one, other);
      }
      this.scaleBack(a, b, step, into, column), this.scaleBack(c, d, step, into, column + 32);
      this.scaleBack(e, f, step, into, column + 64), this.scaleBack(g, h, step, into, column + 96);
    }
  }

  private scaleBack(left: v128, right: v128, step: v128, row: usize, column: usize): void {
    const scales = this.scales + column, bias = this.bias + column;
    left = f32x4.mul(f32x4.convert_i32x4_s(left), step);
    right = f32x4.mul(f32x4.convert_i32x4_s(right), step);
    v128.store(row + column, multiplyAdd(left, v128.load(scales), v128.load(bias)));
    v128.store(row + column, multiplyAdd(right, v128.load(scales, 16), v128.load(bias, 16)), 16);
  }
}

function addLow(sums: v128, pair: v128, one: v128, other: v128): v128 {
  const weights = i16x8.shuffle(one, other, 0, 8, 1, 9, 2, 10, 3, 11);
  return i32x4.add(sums, i32x4.dot_i16x8_s(pair, weights));
}

function addHigh(sums: v128, pair: v128, one: v128, other: v128): v128 {
  const weights = i16x8.shuffle(one, other, 4, 12, 5, 13, 6, 14, 7, 15);
  return i32x4.add(sums, i32x4.dot_i16x8_s(pair, weights));
}
