// @ts-nocheck: AssemblyScript, which its own compiler checks.
// The LSTM's step in 8- and 16-bit integers, where most of a token's arithmetic is.
//
// Gates and the cell are in 1024ths, and values between −1 and 1 in 32768ths. The state is fed back
// in 7 bits and the weights have 8, so one instruction does sixteen products. Their sums stay in 16
// bits and may wrap on the way, but each block of a column is scaled so that its total cannot.
//
// The two "relaxed" instructions vary by machine only for a second operand past 7 bits, and for
// −32768 times itself. Neither occurs here.

import { sigmoid, tanh, times } from "./activations.ts";
import { Cell, LANES } from "./cell.ts";
import { STATE } from "./config.ts";
import { roundEight } from "./linear.ts";
import { Matrix, roundUp, zeros } from "./matrix.ts";
import { fill } from "./vectors.ts";

const GATE_ONE: f32 = 1024;
/** A state of 1 is fed back as `STATE_ZERO + STATE_ONE`. */
const STATE_ONE = 63, STATE_ZERO = 64;
/** The most that the magnitudes of a block's rounded weights may add up to. */
const BLOCK_LEVELS = 32767 / STATE_ONE;
/** Longer blocks are faster and coarser. */
const LONGEST_BLOCK = 48;
/** Columns: four vectors of sums for each lane, which stay in registers. */
const TILE = 32, TILE_BYTES: usize = 64;

const WIDTH = STATE.width;
const BLOCKS = (WIDTH + LONGEST_BLOCK - 1) / LONGEST_BLOCK;
const BLOCK = roundUp((WIDTH + BLOCKS - 1) / BLOCKS, 8);
/** Of one gate. */
const BYTES = usize(WIDTH) << 1;

// One of each for the first lane, and then one for the second.
const gates = zeros(LANES * 4 * BYTES), cells = zeros(LANES * BYTES);
const fedBacks = zeros(LANES * WIDTH + LONGEST_BLOCK);
/** For each unit, `STATE_ONE`, or 0 if it is masked. */
const levels = zeros(BYTES);
/** A block's states, each pair of them twice, at a fixed address: see `multiplyTile` in linear.ts. */
const PAIRS = memory.data(LANES * 2 * LONGEST_BLOCK, 16), OTHER_PAIRS = PAIRS + 2 * LONGEST_BLOCK;

export class IntegerCell extends Cell {
  /** For each block and each tile: the sums' starts, pairs of rows of weights, and the scales. */
  private weights: usize = zeros(usize(4 * WIDTH) * usize(WIDTH + 4 * BLOCKS));

  /** Null if some weights are too large for it. */
  static of(recurrent: Matrix, gain: f32): IntegerCell | null {
    const cell = new IntegerCell();
    cell.projectionBytes = 4 * BYTES;
    for (let from = 0, at = cell.weights; from < WIDTH; from += BLOCK) {
      const to = min(from + BLOCK, WIDTH);
      for (let tile = 0; tile < 4 * WIDTH; tile += TILE) {
        for (let i = 0; i < TILE; i++) {
          if (!roundBlock(recurrent, gain, tile + i, from, to, at + 2 * i)) return null;
        }
        at += usize((to - from) / 2 + 2) * TILE_BYTES;
      }
    }
    return cell;
  }

  storeProjection(floats: usize, into: usize): void {
    const factor = f32x4.splat(GATE_ONE), bytes = this.projectionBytes;
    for (let i: usize = 0; i < bytes; i += 16) {
      v128.store(into + i, roundEight(floats + 2 * i, factor));
    }
  }

  setMask(mask: usize): void {
    for (let i: usize = 0; i < BYTES; i += 16) {
      const isFed = i16x8.ne(roundEight(mask + 2 * i, f32x4.splat(1)), i16x8.splat(0));
      v128.store(levels + i, v128.and(isFed, i16x8.splat(i16(STATE_ONE))));
    }
  }

  reset(lane: i32): void {
    fill(cells + usize(lane) * BYTES, 0, BYTES);
    for (let i = 0; i < WIDTH; i += 16) {
      v128.store(fedBacks + lane * WIDTH + i, i8x16.splat(i8(STATE_ZERO)));
    }
  }

  step(projection: usize, state: usize, otherProjection: usize, otherState: usize): void {
    const otherGates = gates + this.projectionBytes;
    let before = projection ? projection : gates;
    let otherBefore = otherProjection ? otherProjection : otherGates;
    for (let from = 0, weights = this.weights; from < WIDTH; from += BLOCK) {
      doublePairs(fedBacks + from, PAIRS);
      doublePairs(fedBacks + WIDTH + from, OTHER_PAIRS);
      weights = addBlock(weights, min(BLOCK, WIDTH - from) >> 1, before, otherBefore);
      before = gates;
      otherBefore = otherGates;
    }
    if (projection) updateCell(gates, cells);
    if (otherProjection) updateCell(otherGates, cells + BYTES);
    if (projection) writeState(gates, cells, state, fedBacks);
    if (otherProjection) writeState(otherGates, cells + BYTES, otherState, fedBacks + WIDTH);
  }
}

/** Writes one column of a block. Returns whether it could be scaled to fit. */
function roundBlock(weights: Matrix, gain: f32, column: i32, from: i32, to: i32, at: usize): bool {
  let most: f32 = 0, total: f32 = 0;
  for (let row = from; row < to; row++) {
    most = max(most, abs(weights.at(row, column)));
    total += abs(weights.at(row, column));
  }
  // A scale turns a sum into a gate's units, so this one stands for weights in steps of 1.
  const unitScale = gain * GATE_ONE * 32768 / f32(STATE_ONE);
  let scale = i32(unitScale * max(most / 127, total / f32(BLOCK_LEVELS))) + 1;
  for (; scale > 0 && scale <= 32767; scale += (scale >> 7) + 1) {
    let sum = 0, magnitudes = 0;
    for (let i = 0; i < to - from; i++) {
      const code = i32(nearest(weights.at(from + i, column) * (unitScale / f32(scale))));
      store<i8>(at + usize(1 + (i >> 1)) * TILE_BYTES + (i & 1), code);
      sum += code;
      magnitudes += abs(code);
    }
    if (magnitudes > BLOCK_LEVELS) continue;
    store<i16>(at, -STATE_ZERO * sum);
    store<i16>(at + usize(1 + (to - from) / 2) * TILE_BYTES, scale);
    return true;
  }
  return false;
}

function doublePairs(states: usize, into: usize): void {
  for (let i = 0; i < LONGEST_BLOCK; i += 16) {
    const pairs = v128.load(states + i);
    v128.store(into + 2 * i, i16x8.shuffle(pairs, pairs, 0, 0, 1, 1, 2, 2, 3, 3));
    v128.store(into + 2 * i, i16x8.shuffle(pairs, pairs, 4, 4, 5, 5, 6, 6, 7, 7), 16);
  }
}

function addPairs(sums: v128, weights: v128, states: v128): v128 {
  return i16x8.add(sums, i16x8.relaxed_dot_i8x16_i7x16_s(weights, states));
}

function addScaled(into: usize, before: usize, sums: v128, scales: v128): void {
  v128.store(into, i16x8.add_sat_s(v128.load(before), times(sums, scales)));
}

/** `gates = before + states · weights` for one block. Returns where the next one's weights start. */
function addBlock(at: usize, pairs: i32, before: usize, otherBefore: usize): usize {
  const bytes = BYTES << 2, into = gates, otherInto = gates + bytes;
  for (let tile: usize = 0; tile < bytes; tile += TILE_BYTES) {
    let a0 = v128.load(at),
      a1 = v128.load(at + 16),
      a2 = v128.load(at + 32),
      a3 = v128.load(at + 48);
    let b0 = a0, b1 = a1, b2 = a2, b3 = a3;
    at += 48;
    // Unrolled by the build.
    for (let pair = 0; pair < 24; pair++) {
      if (pair % 4 == 0 && pair == pairs) break;
      const a = v128.load32_splat(PAIRS + 4 * pair), b = v128.load32_splat(OTHER_PAIRS + 4 * pair);
      let weights = v128.load(at += 16);
      a0 = addPairs(a0, weights, a), b0 = addPairs(b0, weights, b);
      weights = v128.load(at += 16);
      a1 = addPairs(a1, weights, a), b1 = addPairs(b1, weights, b);
      weights = v128.load(at += 16);
      a2 = addPairs(a2, weights, a), b2 = addPairs(b2, weights, b);
      weights = v128.load(at += 16);
      a3 = addPairs(a3, weights, a), b3 = addPairs(b3, weights, b);
    }
    let scales = v128.load(at += 16), column = tile;
    addScaled(into + column, before + column, a0, scales);
    addScaled(otherInto + column, otherBefore + column, b0, scales);
    scales = v128.load(at += 16), column += 16;
    addScaled(into + column, before + column, a1, scales);
    addScaled(otherInto + column, otherBefore + column, b1, scales);
    scales = v128.load(at += 16), column += 16;
    addScaled(into + column, before + column, a2, scales);
    addScaled(otherInto + column, otherBefore + column, b2, scales);
    scales = v128.load(at += 16), column += 16;
    addScaled(into + column, before + column, a3, scales);
    addScaled(otherInto + column, otherBefore + column, b3, scales);
    at += 16;
  }
  return at;
}

/** Leaves the output gate's activation in the first quarter of `sums`. */
function updateCell(sums: usize, cell: usize): void {
  const bytes = BYTES;
  for (let i: usize = 0; i < bytes; i += 16) {
    const at = sums + i;
    const input = sigmoid(v128.load(at)), forget = sigmoid(v128.load(at + bytes));
    const candidate = tanh(v128.load(at + 2 * bytes)), output = sigmoid(v128.load(at + 3 * bytes));
    const added = times(times(input, candidate), i16x8.splat(i16(GATE_ONE)));
    v128.store(cell + i, i16x8.add_sat_s(times(forget, v128.load(cell + i)), added));
    v128.store(at, output);
  }
}

function writeState(outputs: usize, cell: usize, floats: usize, fedBack: usize): void {
  const bytes = BYTES, masked = levels, unit = f32x4.splat(1.0 / 32768);
  for (let i: usize = 0; i < bytes; i += 16) {
    const state = times(v128.load(outputs + i), tanh(v128.load(cell + i)));
    const low = i32x4.extend_low_i16x8_s(state), high = i32x4.extend_high_i16x8_s(state);
    v128.store(floats + 2 * i, f32x4.mul(f32x4.convert_i32x4_s(low), unit));
    v128.store(floats + 2 * i, f32x4.mul(f32x4.convert_i32x4_s(high), unit), 16);
    const code = i16x8.add(times(state, v128.load(masked + i)), i16x8.splat(i16(STATE_ZERO)));
    v128.store64_lane(fedBack + (i >> 1), i8x16.narrow_i16x8_s(code, code), 0);
  }
}
