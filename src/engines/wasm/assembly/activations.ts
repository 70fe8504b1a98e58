// @ts-nocheck: AssemblyScript, which its own compiler checks.
// tanh and the sigmoid on eight 16-bit integers, from 1024ths to 32768ths.

/** V8 builds a vector constant anew at each use, in three instructions. This table costs one load. */
const CONSTANTS = memory.data(8 * 16, 16);
const TANH_LIMIT = 5, SIGMOID_LIMIT = 6, ONE = 7;
// First the coefficients of `tanhGap`, in 8192ths.
const VALUES: i16[] = [8191, -8194, -13117, 29316, -15072, 4095, 8191, 32767];
for (let i = 0; i < VALUES.length; i++) v128.store(CONSTANTS + 16 * i, i16x8.splat(VALUES[i]));

function constant(index: i32): v128 {
  return v128.load(CONSTANTS + 16 * index);
}

/** `a × b / 32768`, rounded. */
export function times(a: v128, b: v128): v128 {
  return i16x8.relaxed_q15mulr_s(a, b);
}

/** 1 − tanh(4a) for a from 0 to 1, to within 0.003: the fourth power of a fitted quartic. */
function tanhGap(a: v128): v128 {
  let root = i16x8.add(times(a, constant(4)), constant(3));
  root = i16x8.add(times(a, root), constant(2));
  root = i16x8.add(times(a, root), constant(1));
  root = i16x8.shl(i16x8.add(times(a, root), constant(0)), 2);
  const square = times(root, root);
  return times(square, square);
}

export function tanh(x: v128): v128 {
  const gap = tanhGap(i16x8.shl(i16x8.min_u(i16x8.abs(x), constant(TANH_LIMIT)), 3));
  return v128.xor(v128.xor(gap, constant(ONE)), i16x8.shr_s(x, 15));
}

/** (1 + tanh(x / 2)) / 2. */
export function sigmoid(x: v128): v128 {
  const gap = tanhGap(i16x8.shl(i16x8.min_u(i16x8.abs(x), constant(SIGMOID_LIMIT)), 2));
  return i16x8.shr_u(v128.xor(v128.not(gap), i16x8.shr_s(x, 15)), 1);
}
