import { LONGEST_ROW } from "../../network/network.ts";
import type { BatchLimits } from "../../labelling/rows.ts";

/** After this many batches that fit, a lowered budget doubles: the memory may be free again. */
export const BATCHES_BEFORE_GROWING = 1000;

/** How large a batch may be, on a device whose free memory is known only by running out of it. */
export class BatchBudget {
  #halvings = 0;
  #fitted = 0;

  constructor(private readonly max: BatchLimits) {}

  get limits(): BatchLimits {
    return { ...this.max, tokens: this.max.tokens >> this.#halvings };
  }

  /** False if half would no longer hold the longest row. */
  halve(): boolean {
    if (this.limits.tokens < 2 * LONGEST_ROW) return false;
    this.#halvings++;
    this.#fitted = 0;
    return true;
  }

  noteFit(): void {
    if (this.#halvings === 0 || ++this.#fitted < BATCHES_BEFORE_GROWING) return;
    this.#halvings--;
    this.#fitted = 0;
  }
}
