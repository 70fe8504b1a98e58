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
import { Cell, laneInputs, LANES, laneStates } from "./cell.ts";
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
/** Columns: two vectors of sums for each lane, which stay in registers. */
const TILE = 16, TILE_BYTES: usize = 32;

const WIDTH = STATE.width;
const BLOCKS = (WIDTH + LONGEST_BLOCK - 1) / LONGEST_BLOCK;
const BLOCK = roundUp((WIDTH + BLOCKS - 1) / BLOCKS, 8);
/** Of one gate. */
const BYTES = usize(WIDTH) << 1;

// One of each for each lane.
const gates = zeros(LANES * 4 * BYTES), cells = zeros(LANES * BYTES);
const fedBacks = zeros(LANES * WIDTH + LONGEST_BLOCK);
/** For each unit, `STATE_ONE`, or 0 if it is masked. */
const levels = zeros(BYTES);
/** A block's states, each pair of them twice, at a fixed address: see `multiplyTile` in linear.ts. */
const PAIRS_BYTES = 2 * LONGEST_BLOCK, PAIRS = memory.data(LANES * PAIRS_BYTES, 16);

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

  step(): void {
    for (let from = 0, weights = this.weights; from < WIDTH; from += BLOCK) {
      for (let lane = 0; lane < LANES; lane++) {
        doublePairs(fedBacks + lane * WIDTH + from, PAIRS + lane * PAIRS_BYTES);
      }
      weights = addBlock(weights, min(BLOCK, WIDTH - from) >> 1, from == 0);
    }
    for (let lane = 0; lane < LANES; lane++) {
      if (!laneInputs[lane]) continue;
      const cell = cells + usize(lane) * BYTES;
      updateCell(gatesOf(lane), cell);
      writeState(gatesOf(lane), cell, laneStates[lane], fedBacks + lane * WIDTH);
    }
  }
}

function gatesOf(lane: i32): usize {
  return gates + usize(lane) * 4 * BYTES;
}

/** What a lane's sums are added to: its projection in the first block, and then its gates. */
function startOf(lane: i32, isFirst: bool): usize {
  return isFirst && laneInputs[lane] ? laneInputs[lane] : gatesOf(lane);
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

function addScaled(into: usize, before: usize, left: v128, right: v128): void {
  v128.store(into, i16x8.add_sat_s(v128.load(before), left));
  v128.store(into + 16, i16x8.add_sat_s(v128.load(before + 16), right));
}

/**
 * Adds `states · weights` of one block to the gates, and returns where the next one's weights start.
 * Its loop is shaped as that of `multiplyTile` in linear.ts.
 */
function addBlock(at: usize, pairs: i32, isFirst: bool): usize {
  const bytes = BYTES << 2, into = gates;
  const fromA = startOf(0, isFirst), fromB = startOf(1, isFirst);
  const fromC = startOf(2, isFirst), fromD = startOf(3, isFirst);
  for (let tile: usize = 0; tile < bytes; tile += TILE_BYTES) {
    let a0 = v128.load(at), b0 = a0, c0 = a0, d0 = a0;
    let a1 = v128.load(at += 16), b1 = a1, c1 = a1, d1 = a1;
    // Unrolled by the build.
    for (let pair = 0; pair < 24; pair++) {
      if (pair % 2 == 0 && pair == pairs) break;
      const left = v128.load(at += 16), right = v128.load(at += 16);
      let states = v128.load32_splat(PAIRS + 4 * pair);
      a0 = addPairs(a0, left, states), a1 = addPairs(a1, right, states);
      states = v128.load32_splat(PAIRS + PAIRS_BYTES + 4 * pair);
      b0 = addPairs(b0, left, states), b1 = addPairs(b1, right, states);
      states = v128.load32_splat(PAIRS + 2 * PAIRS_BYTES + 4 * pair);
      c0 = addPairs(c0, left, states), c1 = addPairs(c1, right, states);
      states = v128.load32_splat(PAIRS + 3 * PAIRS_BYTES + 4 * pair);
      d0 = addPairs(d0, left, states), d1 = addPairs(d1, right, states);
    }
    const left = v128.load(at += 16), right = v128.load(at += 16);
    let sums = into + tile;
    addScaled(sums, fromA + tile, times(a0, left), times(a1, right));
    addScaled(sums += bytes, fromB + tile, times(b0, left), times(b1, right));
    addScaled(sums += bytes, fromC + tile, times(c0, left), times(c1, right));
    addScaled(sums + bytes, fromD + tile, times(d0, left), times(d1, right));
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
