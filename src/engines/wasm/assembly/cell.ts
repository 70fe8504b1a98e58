// @ts-nocheck: AssemblyScript, which its own compiler checks.
// An LSTM steps through two rows at once, one in each lane, so that a weight is loaded once for both.

export const LANES = 2;

export abstract class Cell {
  /** The size of one token's projection: the input's share of the gates. */
  projectionBytes: usize = 0;

  /** From floats to the form that `step` takes. */
  abstract storeProjection(floats: usize, into: usize): void;
  /** `mask` has a float for each unit, 0 where its state is not fed back. */
  abstract setMask(mask: usize): void;
  abstract reset(lane: i32): void;
  /** Takes each lane's projection, and writes its state as floats. An idle lane's projection is 0. */
  abstract step(projection: usize, state: usize, otherProjection: usize, otherState: usize): void;
}
