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
/** The value of a level in each of those rows, and the sums of their products with one tile. */
const STEPS = memory.data(16, 16), SUMS = memory.data(128, 16);

/**
 * `x · weight + bias`, four rows by eight columns at a time. The weights lie in tiles of eight
 * columns: as floats, or as 16-bit integers with two inputs side by side and a scale for each column.
 */
export class Linear {
  private tiles: usize;
  protected scales: usize = 0;
  /** For each tile, the `SUMS` that the next chunk goes on from. */
  private carried: usize = 0;
  protected inputBytes: usize;
  protected outputBytes: usize;

  constructor(weight: Matrix, inputs: i32, protected bias: usize, private isFloat: bool) {
    this.inputBytes = usize(inputs) << 2;
    this.outputBytes = weight.bytes;
    this.tiles = zeros(usize(inputs) * weight.bytes >> (isFloat ? 0 : 1));
    if (!isFloat) {
      this.scales = zeros(weight.bytes);
      this.carried = zeros(4 * weight.bytes);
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

  /** A rounded weight. */
  protected codeAt(input: i32, column: i32): i16 {
    const tile = this.tiles + usize(column >> 3) * 4 * this.inputBytes;
    return load<i16>(tile + 32 * (input >> 1) + 4 * (column & 7) + 2 * (input & 1));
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
    const bytes = this.inputBytes, tiles = this.tiles, columns = this.outputBytes;
    const rowA = input.row(a), rowB = input.row(b), rowC = input.row(c), rowD = input.row(d);
    const stepA = stepOf(rowA, bytes), stepB = stepOf(rowB, bytes);
    const stepC = stepOf(rowC, bytes), stepD = stepOf(rowD, bytes);
    store<f32>(STEPS, stepA), store<f32>(STEPS, stepB, 4);
    store<f32>(STEPS, stepC, 8), store<f32>(STEPS, stepD, 12);
    const intoA = output.row(a),
      intoB = output.row(b),
      intoC = output.row(c),
      intoD = output.row(d);
    const scales = this.scales, bias = this.bias, carried = this.carried;
    for (let from: usize = 0; from < bytes; from += CHUNK_BYTES) {
      const chunk = min(CHUNK_BYTES, bytes - from);
      roundChunk(rowA + from, chunk, stepA, ROUNDED);
      roundChunk(rowB + from, chunk, stepB, ROUNDED + 128);
      roundChunk(rowC + from, chunk, stepC, ROUNDED + 256);
      roundChunk(rowD + from, chunk, stepD, ROUNDED + 384);
      const isLast = from + chunk == bytes;
      for (let column: usize = 0; column < columns; column += 32) {
        const tile = tiles + (column * bytes >> 3) + 4 * from, sums = carried + 4 * column;
        multiplyTile(tile, i32(chunk >> 3), from > 0 ? sums : 0, isLast ? 0 : sums);
        if (!isLast) continue;
        // Unrolled by the build.
        for (let half = 0; half < 2; half++) {
          const at = column + 16 * half;
          const scale = v128.load(scales + at), offset = v128.load(bias + at);
          v128.store(intoA + at, multiplyAdd(scaled(SUMS + 16 * half, STEPS), scale, offset));
          v128.store(
            intoB + at,
            multiplyAdd(scaled(SUMS + 32 + 16 * half, STEPS + 4), scale, offset),
          );
          v128.store(
            intoC + at,
            multiplyAdd(scaled(SUMS + 64 + 16 * half, STEPS + 8), scale, offset),
          );
          v128.store(
            intoD + at,
            multiplyAdd(scaled(SUMS + 96 + 16 * half, STEPS + 12), scale, offset),
          );
        }
      }
    }
  }
}

function scaled(sums: usize, step: usize): v128 {
  return f32x4.mul(f32x4.convert_i32x4_s(v128.load(sums)), v128.load32_splat(step));
}

function storeEight(at: usize, left: v128, right: v128): void {
  v128.store(at, left);
  v128.store(at, right, 16);
}

/** The value of one level of a rounded row. */
export function stepOf(row: usize, bytes: usize): f32 {
  // The magnitudes of floats are in the order of their bits.
  const magnitude = i32x4.splat(0x7fffffff);
  let most = f32x4.splat(1e-15);
  for (let i: usize = 0; i < bytes; i += 32) {
    most = i32x4.max_s(most, v128.and(v128.load(row + i), magnitude));
    most = i32x4.max_s(most, v128.and(v128.load(row + i, 16), magnitude));
  }
  return largestLane(most) / INPUT_LEVELS;
}

export function roundChunk(floats: usize, bytes: usize, step: f32, into: usize): void {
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
 * Adds the products of `ROUNDED` and one tile to the sums at `from`, or to zeros, and writes them to
 * `into`, or to `SUMS`.
 *
 * In Deno, V8 checks the bounds of every load whose address is not a constant, which would halve the
 * speed. So the loop is unrolled, and only the weights move. Its frequent exits keep the compiler
 * from gathering more loads than there are registers.
 */
function multiplyTile(tile: usize, pairs: i32, from: usize, into: usize): void {
  let a0 = i32x4.splat(0), a1 = a0, b0 = a0, b1 = a0, c0 = a0, c1 = a0, d0 = a0, d1 = a0;
  if (from) {
    a0 = v128.load(from), a1 = v128.load(from + 16);
    b0 = v128.load(from + 32), b1 = v128.load(from + 48);
    c0 = v128.load(from + 64), c1 = v128.load(from + 80);
    d0 = v128.load(from + 96), d1 = v128.load(from + 112);
  }
  tile -= 16;
  // Unrolled by the build.
  for (let pair = 0; pair < 32; pair++) {
    if (pair % 2 == 0 && pair == pairs) break;
    const left = v128.load(tile += 16), right = v128.load(tile += 16);
    let x = v128.load32_splat(ROUNDED + 4 * pair);
    a0 = addPairs(a0, x, left), a1 = addPairs(a1, x, right);
    x = v128.load32_splat(ROUNDED + 128 + 4 * pair);
    b0 = addPairs(b0, x, left), b1 = addPairs(b1, x, right);
    x = v128.load32_splat(ROUNDED + 256 + 4 * pair);
    c0 = addPairs(c0, x, left), c1 = addPairs(c1, x, right);
    x = v128.load32_splat(ROUNDED + 384 + 4 * pair);
    d0 = addPairs(d0, x, left), d1 = addPairs(d1, x, right);
  }
  if (into) {
    storeEight(into, a0, a1), storeEight(into + 32, b0, b1);
    storeEight(into + 64, c0, c1), storeEight(into + 96, d0, d1);
  } else {
    storeEight(SUMS, a0, a1), storeEight(SUMS + 32, b0, b1);
    storeEight(SUMS + 64, c0, c1), storeEight(SUMS + 96, d0, d1);
  }
}
