// @ts-nocheck: AssemblyScript, which its own compiler checks.
// Arithmetic on rows of floats. Lengths are in bytes, and are whole vectors. No instruction here or
// elsewhere in the engine may round differently from one machine to another, so none is fused.

/** Added to a float below 2²², it leaves the nearest integer in the low bits. */
const ROUNDER: f32 = 12582912;
/** As a score, it gets no share of a softmax. */
export const RULED_OUT: f32 = -1e9;

export function nearestIntegers(x: v128): v128 {
  const rounder = f32x4.splat(ROUNDER);
  return i32x4.sub(f32x4.add(x, rounder), rounder);
}

export function sumOfLanes(x: v128): f32 {
  const pairs = f32x4.add(x, f32x4.shuffle(x, x, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

export function largestLane(x: v128): f32 {
  const pairs = f32x4.pmax(x, f32x4.shuffle(x, x, 2, 3, 0, 1));
  return f32x4.extract_lane(f32x4.pmax(pairs, f32x4.shuffle(pairs, pairs, 1, 0, 3, 2)), 0);
}

export function multiplyAdd(a: v128, b: v128, c: v128): v128 {
  return f32x4.add(f32x4.mul(a, b), c);
}

/** For rows, a loop beats `memory.copy`, which calls out of WebAssembly. */
export function copy(into: usize, from: usize, bytes: usize): void {
  for (let i: usize = 0; i < bytes; i += 16) v128.store(into + i, v128.load(from + i));
}

export function fill(into: usize, value: f32, bytes: usize): void {
  for (let i: usize = 0; i < bytes; i += 16) v128.store(into + i, f32x4.splat(value));
}

export function addScaled(into: usize, from: usize, factor: f32, bytes: usize): void {
  const factors = f32x4.splat(factor);
  for (let i: usize = 0; i < bytes; i += 16) {
    v128.store(into + i, multiplyAdd(v128.load(from + i), factors, v128.load(into + i)));
  }
}

/** The first `count` of `rows`, each times its float in `weights`, added up. */
export function weightedSum(
  into: usize,
  rows: StaticArray<usize>,
  weights: usize,
  count: i32,
  bytes: usize,
): void {
  for (let at: usize = 0; at < bytes; at += 32) {
    let left = f32x4.splat(0), right = left;
    for (let i = 0; i < count; i++) {
      const row = rows[i] + at, weight = v128.load32_splat(weights + 4 * i);
      left = multiplyAdd(v128.load(row), weight, left);
      right = multiplyAdd(v128.load(row + 16), weight, right);
    }
    v128.store(into + at, left);
    v128.store(into + at + 16, right);
  }
}

export function add(into: usize, from: usize, bytes: usize): void {
  for (let i: usize = 0; i < bytes; i += 16) {
    v128.store(into + i, f32x4.add(v128.load(from + i), v128.load(into + i)));
  }
}

export function multiply(into: usize, a: usize, b: usize, bytes: usize): void {
  for (let i: usize = 0; i < bytes; i += 16) {
    v128.store(into + i, f32x4.mul(v128.load(a + i), v128.load(b + i)));
  }
}

export function relu(row: usize, bytes: usize): void {
  for (let i: usize = 0; i < bytes; i += 16) {
    v128.store(row + i, f32x4.pmax(v128.load(row + i), f32x4.splat(0)));
  }
}

export function dot(a: usize, b: usize, bytes: usize): f32 {
  let even = f32x4.splat(0), odd = even;
  for (let i: usize = 0; i < bytes; i += 32) {
    even = multiplyAdd(v128.load(a + i), v128.load(b + i), even);
    odd = multiplyAdd(v128.load(a + i, 16), v128.load(b + i, 16), odd);
  }
  return sumOfLanes(f32x4.add(even, odd));
}

/** V8 builds a vector constant anew at each use, in three instructions. This table costs one load. */
const EXP = memory.data<f32>([
  -60,
  1.44269504,
  -0.69314718,
  12582912,
  1.0 / 720,
  1.0 / 120,
  1.0 / 24,
  1.0 / 6,
  0.5,
  1,
]);
/** Places in it. The series' last coefficient serves twice. */
const LEAST = 0, LOG2E = 4, MINUS_LN2 = 8, TO_INTEGER = 12, SERIES = 16;

/** eˣ to about 2e-7, for x up to 60. It stops at e⁻⁶⁰, well above the slow subnormal floats. */
export function exp(x: v128): v128 {
  x = f32x4.pmax(x, v128.load32_splat(EXP + LEAST));
  // eˣ = 2ⁿ eʳ, with eʳ from Taylor's series.
  const rounder = v128.load32_splat(EXP + TO_INTEGER);
  const n = i32x4.sub(multiplyAdd(x, v128.load32_splat(EXP + LOG2E), rounder), rounder);
  const r = multiplyAdd(f32x4.convert_i32x4_s(n), v128.load32_splat(EXP + MINUS_LN2), x);
  let series = v128.load32_splat(EXP + SERIES);
  // Unrolled by the build.
  for (let term = 0; term < 6; term++) {
    series = multiplyAdd(series, r, v128.load32_splat(EXP + SERIES + 4 * min(term + 1, 5)));
  }
  return i32x4.add(series, i32x4.shl(n, 23));
}

/** The softmax of the first `count` values, in place. Returns its entropy. */
export function softmax(row: usize, count: i32): f32 {
  const bytes = usize((count + 3) & ~3) << 2;
  for (let i = usize(count) << 2; i < bytes; i += 4) store<f32>(row + i, RULED_OUT);
  let most = v128.load(row);
  for (let i: usize = 16; i < bytes; i += 16) most = f32x4.pmax(most, v128.load(row + i));
  most = f32x4.splat(largestLane(most));
  let sums = f32x4.splat(0), weighted = sums;
  for (let i: usize = 0; i < bytes; i += 16) {
    const score = f32x4.sub(v128.load(row + i), most), power = exp(score);
    v128.store(row + i, power);
    sums = f32x4.add(sums, power);
    weighted = multiplyAdd(power, score, weighted);
  }
  const sum = sumOfLanes(sums), share = f32x4.splat(1 / sum);
  for (let i: usize = 0; i < bytes; i += 16) {
    v128.store(row + i, f32x4.mul(v128.load(row + i), share));
  }
  return Mathf.log(sum) - sumOfLanes(weighted) / sum;
}

export function entropyOf(probabilities: usize, count: i32): f32 {
  let entropy: f32 = 0;
  for (let i = 0; i < count; i++) {
    const probability = load<f32>(probabilities + (usize(i) << 2));
    if (probability > 0) entropy -= probability * Mathf.log(probability);
  }
  return entropy;
}

/** The first of the most probable. */
export function argmax(probabilities: usize, count: i32): i32 {
  let best = 0, most = load<f32>(probabilities);
  for (let i = 1; i < count && most <= 0.5; i++) {
    const probability = load<f32>(probabilities + (usize(i) << 2));
    if (probability <= most) continue;
    best = i;
    most = probability;
  }
  return best;
}
