// @ts-nocheck: AssemblyScript, which its own compiler checks.
// Every matrix product but the LSTM's recurrent one. A row's result depends on that row alone.

import { FLOAT32 } from "./config.ts";
import { Layout, loadVector, Matrix, zeros } from "./matrix.ts";
import { largestLane, multiplyAdd, nearestIntegers } from "./vectors.ts";

/** The largest magnitude of a rounded input. */
const INPUT_LEVELS: f32 = 4095;
/** A column's rounded magnitudes add up to about this at most, so no sum can leave 32 bits. */
const COLUMN_LEVELS: f32 = 400000;
/** Of a row's floats, this many bytes are rounded and multiplied at a time. */
const CHUNK_BYTES: usize = 256;
/** A chunk of each of four rows, in 16 bits. */
const ROUNDED = memory.data(512, 16);

/**
 * `x · weight + bias`, four rows by eight columns at a time. The weights lie in tiles of eight
 * columns: as floats, or as 16-bit integers with two inputs side by side and a scale for each column.
 */
export class Linear {
  private tiles: usize;
  private scales: usize = 0;
  /** For each tile, four rows of eight 32-bit sums. */
  private sums: usize = 0;
  private inputBytes: usize;
  private outputBytes: usize;

  constructor(weight: Matrix, inputs: i32, private bias: usize, private isFloat: bool) {
    this.inputBytes = usize(inputs) << 2;
    this.outputBytes = weight.bytes;
    this.tiles = zeros(usize(inputs) * weight.bytes >> (isFloat ? 0 : 1));
    if (!isFloat) {
      this.scales = zeros(weight.bytes);
      this.sums = zeros(4 * weight.bytes);
    }
    for (let column: usize = 0; column < weight.bytes; column += 16) {
      if (isFloat) this.copyColumns(weight, inputs, column);
      else this.roundColumns(weight, inputs, column);
    }
  }

  /** The weights `NAME.weight` and `NAME.bias`. */
  static load(name: string, inputs: Layout, outputs: Layout): Linear {
    const weight = Matrix.load(`${name}.weight`, inputs, outputs);
    return new Linear(weight, inputs.width, loadVector(`${name}.bias`, outputs), FLOAT32);
  }

  /** A matrix with no bias. */
  static projection(
    name: string,
    inputs: Layout,
    outputs: Layout,
    isFloat: bool = FLOAT32,
  ): Linear {
    const weight = Matrix.load(name, inputs, outputs);
    return new Linear(weight, inputs.width, zeros(outputs.bytes), isFloat);
  }

  private copyColumns(weight: Matrix, inputs: i32, column: usize): void {
    const tile = this.tiles + (column & ~31) * usize(inputs) + (column & 16);
    for (let i = 0; i < inputs; i++) v128.store(tile + 32 * i, v128.load(weight.row(i) + column));
  }

  private roundColumns(weight: Matrix, inputs: i32, column: usize): void {
    let most = f32x4.splat(1e-20), total = most;
    for (let i = 0; i < inputs; i++) {
      const magnitudes = f32x4.abs(v128.load(weight.row(i) + column));
      most = f32x4.pmax(most, magnitudes);
      total = f32x4.add(total, magnitudes);
    }
    const step = f32x4.pmax(
      f32x4.div(most, f32x4.splat(32767)),
      f32x4.div(total, f32x4.splat(COLUMN_LEVELS)),
    );
    v128.store(this.scales + column, step);
    const tile = this.tiles + (column & ~31) * usize(inputs >> 1) + (column & 16);
    for (let i = 0; i < inputs; i += 2) {
      const even = nearestIntegers(f32x4.div(v128.load(weight.row(i) + column), step));
      const odd = nearestIntegers(f32x4.div(v128.load(weight.row(i + 1) + column), step));
      v128.store(tile + 16 * i, i16x8.shuffle(even, odd, 0, 8, 2, 10, 4, 12, 6, 14));
    }
  }

  /** The first `count` rows of `input`, into those of `output`. */
  apply(input: Matrix, output: Matrix, count: i32): void {
    for (let a = 0, last = count - 1; a < count; a += 4) {
      // Past the end, the last row is done again.
      const b = min(a + 1, last), c = min(a + 2, last), d = min(a + 3, last);
      if (this.isFloat) this.floatRows(input, output, a, b, c, d);
      else this.integerRows(input, output, a, b, c, d);
    }
  }

  private floatRows(input: Matrix, output: Matrix, a: i32, b: i32, c: i32, d: i32): void {
    const rowA = input.row(a), rowB = input.row(b), rowC = input.row(c), rowD = input.row(d);
    const inputBytes = this.inputBytes;
    for (let column: usize = 0, tile = this.tiles; column < this.outputBytes; column += 32) {
      let a0 = v128.load(this.bias + column), b0 = a0, c0 = a0, d0 = a0;
      let a1 = v128.load(this.bias + column, 16), b1 = a1, c1 = a1, d1 = a1;
      for (let i: usize = 0; i < inputBytes; i += 4, tile += 32) {
        const left = v128.load(tile), right = v128.load(tile, 16);
        let x = v128.load32_splat(rowA + i);
        a0 = multiplyAdd(x, left, a0), a1 = multiplyAdd(x, right, a1);
        x = v128.load32_splat(rowB + i);
        b0 = multiplyAdd(x, left, b0), b1 = multiplyAdd(x, right, b1);
        x = v128.load32_splat(rowC + i);
        c0 = multiplyAdd(x, left, c0), c1 = multiplyAdd(x, right, c1);
        x = v128.load32_splat(rowD + i);
        d0 = multiplyAdd(x, left, d0), d1 = multiplyAdd(x, right, d1);
      }
      storeEight(output.row(a) + column, a0, a1);
      storeEight(output.row(b) + column, b0, b1);
      storeEight(output.row(c) + column, c0, c1);
      storeEight(output.row(d) + column, d0, d1);
    }
  }

  private integerRows(input: Matrix, output: Matrix, a: i32, b: i32, c: i32, d: i32): void {
    const bytes = this.inputBytes, tiles = this.tiles, sums = this.sums, columns = this.outputBytes;
    const rowA = input.row(a), rowB = input.row(b), rowC = input.row(c), rowD = input.row(d);
    const stepA = stepOf(rowA, bytes), stepB = stepOf(rowB, bytes);
    const stepC = stepOf(rowC, bytes), stepD = stepOf(rowD, bytes);
    for (let from: usize = 0; from < bytes; from += CHUNK_BYTES) {
      const chunk = min(CHUNK_BYTES, bytes - from);
      roundChunk(rowA + from, chunk, stepA, ROUNDED);
      roundChunk(rowB + from, chunk, stepB, ROUNDED + 128);
      roundChunk(rowC + from, chunk, stepC, ROUNDED + 256);
      roundChunk(rowD + from, chunk, stepD, ROUNDED + 384);
      for (let column: usize = 0; column < columns; column += 32) {
        const tile = tiles + (column * bytes >> 3) + 4 * from;
        multiplyTile(tile, i32(chunk >> 3), sums + 4 * column, from == 0);
      }
    }
    this.scaleBack(sums, stepA, output.row(a));
    if (b > a) this.scaleBack(sums + 32, stepB, output.row(b));
    if (c > b) this.scaleBack(sums + 64, stepC, output.row(c));
    if (d > c) this.scaleBack(sums + 96, stepD, output.row(d));
  }

  private scaleBack(sums: usize, step: f32, row: usize): void {
    const steps = f32x4.splat(step), scales = this.scales, bias = this.bias;
    for (let i: usize = 0, bytes = this.outputBytes; i < bytes; i += 32, sums += 128) {
      const left = f32x4.mul(f32x4.convert_i32x4_s(v128.load(sums)), steps);
      const right = f32x4.mul(f32x4.convert_i32x4_s(v128.load(sums, 16)), steps);
      storeEight(
        row + i,
        multiplyAdd(left, v128.load(scales + i), v128.load(bias + i)),
        multiplyAdd(right, v128.load(scales + i, 16), v128.load(bias + i, 16)),
      );
    }
  }
}

function storeEight(at: usize, left: v128, right: v128): void {
  v128.store(at, left);
  v128.store(at, right, 16);
}

/** The value of one level of a rounded row. */
function stepOf(row: usize, bytes: usize): f32 {
  // The magnitudes of floats are in the order of their bits.
  const magnitude = i32x4.splat(0x7fffffff);
  let most = f32x4.splat(1e-15);
  for (let i: usize = 0; i < bytes; i += 32) {
    most = i32x4.max_s(most, v128.and(v128.load(row + i), magnitude));
    most = i32x4.max_s(most, v128.and(v128.load(row + i, 16), magnitude));
  }
  return largestLane(most) / INPUT_LEVELS;
}

function roundChunk(floats: usize, bytes: usize, step: f32, into: usize): void {
  const factor = f32x4.splat(1 / step);
  for (let i: usize = 0; i < bytes; i += 32) {
    v128.store(into + (i >> 1), roundEight(floats + i, factor));
  }
}

/** Eight floats times `factor`, as 16-bit integers. */
export function roundEight(at: usize, factor: v128): v128 {
  return i16x8.narrow_i32x4_s(
    nearestIntegers(f32x4.mul(v128.load(at), factor)),
    nearestIntegers(f32x4.mul(v128.load(at, 16), factor)),
  );
}

function addPairs(sums: v128, inputs: v128, weights: v128): v128 {
  return i32x4.add(sums, i32x4.dot_i16x8_s(inputs, weights));
}

/**
 * Adds the products of `ROUNDED` and one tile to `sums`. In Deno, V8 checks the bounds of every load
 * whose address is not a constant, which would halve the speed. So the loop is unrolled, and only the
 * weights move.
 */
function multiplyTile(tile: usize, pairs: i32, sums: usize, isFirst: bool): void {
  let a0 = i32x4.splat(0), a1 = a0, b0 = a0, b1 = a0, c0 = a0, c1 = a0, d0 = a0, d1 = a0;
  if (!isFirst) {
    a0 = v128.load(sums), a1 = v128.load(sums + 16);
    b0 = v128.load(sums + 32), b1 = v128.load(sums + 48);
    c0 = v128.load(sums + 64), c1 = v128.load(sums + 80);
    d0 = v128.load(sums + 96), d1 = v128.load(sums + 112);
  }
  // Unrolled by the build.
  for (let pair = 0; pair < 32; pair++) {
    if (pair % 4 == 0 && pair == pairs) break;
    const left = v128.load(tile + 32 * pair), right = v128.load(tile + 32 * pair + 16);
    let x = v128.load32_splat(ROUNDED + 4 * pair);
    a0 = addPairs(a0, x, left), a1 = addPairs(a1, x, right);
    x = v128.load32_splat(ROUNDED + 128 + 4 * pair);
    b0 = addPairs(b0, x, left), b1 = addPairs(b1, x, right);
    x = v128.load32_splat(ROUNDED + 256 + 4 * pair);
    c0 = addPairs(c0, x, left), c1 = addPairs(c1, x, right);
    x = v128.load32_splat(ROUNDED + 384 + 4 * pair);
    d0 = addPairs(d0, x, left), d1 = addPairs(d1, x, right);
  }
  storeEight(sums, a0, a1);
  storeEight(sums + 32, b0, b1);
  storeEight(sums + 64, c0, c1);
  storeEight(sums + 96, d0, d1);
}
