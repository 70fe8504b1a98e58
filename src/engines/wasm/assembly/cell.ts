// @ts-nocheck: AssemblyScript, which its own compiler checks.
// An LSTM steps through four rows at once, one in each lane, so that a weight is loaded once for all.

export const LANES = 4;

/** For each lane: the address of its token's projection, or 0 if it is idle, and of its state. */
export const laneInputs = new StaticArray<usize>(LANES), laneStates = new StaticArray<usize>(LANES);

export abstract class Cell {
  /** The size of one token's projection: the input's share of the gates. */
  projectionBytes: usize = 0;

  /** From floats to the form that `step` takes. */
  abstract storeProjection(floats: usize, into: usize): void;
  /** `mask` has a float for each unit, 0 where its state is not fed back. */
  abstract setMask(mask: usize): void;
  abstract reset(lane: i32): void;
  /** Takes each lane's projection, and writes its state as floats. */
  abstract step(): void;
}
