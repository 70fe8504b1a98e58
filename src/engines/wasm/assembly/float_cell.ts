// @ts-nocheck: AssemblyScript, which its own compiler checks.
// The LSTM's step in float32.

import { Cell, laneInputs, LANES, laneStates } from "./cell.ts";
import { STATE } from "./config.ts";
import { Matrix, zeros } from "./matrix.ts";
import { copy, exp, fill, multiplyAdd } from "./vectors.ts";

const STATE_BYTES = STATE.bytes;
const gates = zeros(4 * STATE_BYTES);
const cells = Matrix.of(LANES, STATE), fedBacks = Matrix.of(LANES, STATE);

function sigmoid(x: v128): v128 {
  const one = f32x4.splat(1);
  return f32x4.div(one, f32x4.add(one, exp(f32x4.pmin(f32x4.neg(x), f32x4.splat(20)))));
}

function tanh(x: v128): v128 {
  return multiplyAdd(sigmoid(f32x4.add(x, x)), f32x4.splat(2), f32x4.splat(-1));
}

export class FloatCell extends Cell {
  private mask: usize = 0;

  constructor(private recurrent: Matrix, private gain: f32) {
    super();
    this.projectionBytes = 4 * STATE_BYTES;
  }

  storeProjection(floats: usize, into: usize): void {
    copy(into, floats, this.projectionBytes);
  }

  setMask(mask: usize): void {
    this.mask = mask;
  }

  reset(lane: i32): void {
    fill(cells.row(lane), 0, STATE_BYTES);
    fill(fedBacks.row(lane), 0, STATE_BYTES);
  }

  step(): void {
    for (let lane = 0; lane < LANES; lane++) {
      if (!laneInputs[lane]) continue;
      this.stepLane(laneInputs[lane], laneStates[lane], cells.row(lane), fedBacks.row(lane));
    }
  }

  private stepLane(projection: usize, state: usize, cell: usize, fedBack: usize): void {
    copy(gates, projection, 4 * STATE_BYTES);
    for (let unit = 0; unit < STATE.width; unit += 4) this.addFourUnits(fedBack, unit);
    for (let i: usize = 0; i < STATE_BYTES; i += 16) {
      const at = gates + i;
      const input = sigmoid(v128.load(at)), forget = sigmoid(v128.load(at + STATE_BYTES));
      const candidate = tanh(v128.load(at + 2 * STATE_BYTES));
      const kept = multiplyAdd(forget, v128.load(cell + i), f32x4.mul(input, candidate));
      const output = f32x4.mul(sigmoid(v128.load(at + 3 * STATE_BYTES)), tanh(kept));
      v128.store(cell + i, kept);
      v128.store(state + i, output);
      const isFed = f32x4.ne(v128.load(this.mask + i), f32x4.splat(0));
      v128.store(fedBack + i, v128.and(f32x4.mul(output, f32x4.splat(this.gain)), isFed));
    }
  }

  private addFourUnits(fedBack: usize, unit: i32): void {
    const at = fedBack + (usize(unit) << 2), bytes = this.recurrent.bytes;
    const a = v128.load32_splat(at), b = v128.load32_splat(at, 4);
    const c = v128.load32_splat(at, 8), d = v128.load32_splat(at, 12);
    const rowA = this.recurrent.row(unit), rowB = rowA + bytes;
    const rowC = rowB + bytes, rowD = rowC + bytes, sums = gates;
    for (let i: usize = 0; i < bytes; i += 16) {
      const first = multiplyAdd(a, v128.load(rowA + i), f32x4.mul(b, v128.load(rowB + i)));
      const second = multiplyAdd(c, v128.load(rowC + i), f32x4.mul(d, v128.load(rowD + i)));
      v128.store(sums + i, f32x4.add(v128.load(sums + i), f32x4.add(first, second)));
    }
  }
}
