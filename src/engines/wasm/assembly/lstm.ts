// @ts-nocheck: AssemblyScript, which its own compiler checks.
// One direction of an LSTM layer. The input's share of the gates is computed apart from the
// recurrence, so that a word form's can be cached.

import { Cell, laneInputs, LANES, laneStates } from "./cell.ts";
import { BATCH, CONTEXT_DIMS, FLOAT32, FORM_LAYERS, STATE, X } from "./config.ts";
import { FloatCell } from "./float_cell.ts";
import { setting } from "./host.ts";
import { IntegerCell } from "./integer_cell.ts";
import { Linear } from "./linear.ts";
import { Layout, loadVector, Matrix } from "./matrix.ts";
import { SparseLinear } from "./sparse_linear.ts";

/** Input, forget, cell and output. */
const GATES = STATE.times(4);
/** A sample's recurrent mask only switches units off. Its gain is the same in all, so weights hold it. */
const RECURRENT_GAIN = f32(setting("recurrentGain"));

const projected = Matrix.of(BATCH, GATES);

/** The stretches of a batch that an LSTM reads, each from a state of zeros. */
export class Passes {
  count: i32 = 0;
  /** The position that is read first, and how many are read. */
  starts: StaticArray<i32> = new StaticArray<i32>(BATCH);
  lengths: StaticArray<i32> = new StaticArray<i32>(BATCH);

  /** They are kept longest first, so that the lanes finish at about the same time. */
  add(start: i32, length: i32): void {
    let i = this.count++;
    for (; i > 0 && this.lengths[i - 1] < length; i--) {
      this.starts[i] = this.starts[i - 1];
      this.lengths[i] = this.lengths[i - 1];
    }
    this.starts[i] = start;
    this.lengths[i] = length;
  }
}

function cellFor(recurrent: Matrix): Cell {
  if (!FLOAT32) {
    const cell = IntegerCell.of(recurrent, RECURRENT_GAIN);
    if (cell) return cell;
  }
  return new FloatCell(recurrent, RECURRENT_GAIN);
}

const positions = new StaticArray<i32>(LANES), stepsLeft = new StaticArray<i32>(LANES);

export class Lstm {
  private input: Linear;
  private cell: Cell;

  /** `direction` is 1 or −1. */
  constructor(name: string, inputs: Layout, private direction: i32) {
    const weight = Matrix.load(`${name}.input`, inputs, GATES);
    const bias = loadVector(`${name}.bias`, GATES);
    this.input = inputs == X && FORM_LAYERS.length > 0 && CONTEXT_DIMS == 0 && !FLOAT32
      ? new SparseLinear(weight, inputs.width, bias)
      : new Linear(weight, inputs.width, bias, FLOAT32);
    this.cell = cellFor(Matrix.load(`${name}.recurrent`, STATE, GATES));
  }

  get projectionBytes(): usize {
    return this.cell.projectionBytes;
  }

  /** The input's share of the gates for `count` rows of `x`, written `stride` bytes apart. */
  project(x: Matrix, count: i32, into: usize, stride: usize): void {
    this.input.apply(x, projected, count);
    for (let i = 0; i < count; i++, into += stride) {
      this.cell.storeProjection(projected.row(i), into);
    }
  }

  /** A position's projection lies `offset` bytes after its entry in `projections`. */
  run(
    passes: Passes,
    projections: StaticArray<usize>,
    offset: usize,
    mask: usize,
    states: Matrix,
  ): void {
    const cell = this.cell;
    cell.setMask(mask);
    stepsLeft.fill(0);
    for (let next = 0;;) {
      let isBusy = false;
      for (let lane = 0; lane < LANES; lane++) {
        if (stepsLeft[lane] == 0 && next < passes.count) {
          positions[lane] = passes.starts[next];
          stepsLeft[lane] = passes.lengths[next++];
          cell.reset(lane);
        }
        laneInputs[lane] = 0;
        if (stepsLeft[lane] == 0) continue;
        laneInputs[lane] = projections[positions[lane]] + offset;
        laneStates[lane] = states.row(positions[lane]);
        positions[lane] += this.direction;
        stepsLeft[lane]--;
        isBusy = true;
      }
      if (!isBusy) return;
      cell.step();
    }
  }
}
