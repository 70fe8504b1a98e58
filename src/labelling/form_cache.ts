import { detached } from "../detached.ts";

/**
 * The rows that `embed` gave for recent word forms. It has two generations: when the young one is
 * full it becomes the old one, so a form stays for as long as it keeps coming.
 */
export class FormCache {
  #young = new Map<string, Float32Array>();
  #old = new Map<string, Float32Array>();

  /** It holds at most `capacity` forms. */
  constructor(private readonly capacity: number) {}

  get(form: string): Float32Array | undefined {
    let row = this.#young.get(form);
    if (!row && (row = this.#old.get(form))) this.set(form, row);
    return row;
  }

  set(form: string, row: Float32Array): void {
    if (this.#young.size >= this.capacity / 2) [this.#old, this.#young] = [this.#young, new Map()];
    this.#young.set(detached(form), row);
  }
}
