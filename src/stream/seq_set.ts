import { MAX_MISSING } from "../events/limits.ts";

export type Gap = [from: number, to: number];

/** The `seq`s that a document has had, kept as the gaps below the highest. */
export class SeqSet {
  #next: number;
  #gaps: Gap[];

  constructor(next = 0, gaps: readonly Gap[] = []) {
    this.#next = next;
    this.#gaps = [...gaps];
  }

  /** One more than the highest. */
  get next(): number {
    return this.#next;
  }

  /** Rising, each as `[from, to)`. */
  get gaps(): Gap[] {
    return this.#gaps;
  }

  has(seq: number): boolean {
    return seq < this.#next && this.#gapAt(seq) < 0;
  }

  hasAllUpTo(seq: number): boolean {
    return seq < (this.#gaps[0]?.[0] ?? this.#next);
  }

  /** Adds a `seq` that is not yet in. */
  add(seq: number): void {
    if (seq >= this.#next) {
      if (seq > this.#next) this.#gaps.push([this.#next, seq]);
      this.#next = seq + 1;
      return;
    }
    const index = this.#gapAt(seq);
    const [from, to] = this.#gaps[index];
    const rest: Gap[] = [[from, seq], [seq + 1, to]];
    this.#gaps.splice(index, 1, ...rest.filter(([from, to]) => from < to));
  }

  #gapAt(seq: number): number {
    for (let low = 0, high = this.#gaps.length; low < high;) {
      const middle = (low + high) >>> 1;
      const [from, to] = this.#gaps[middle];
      if (seq < from) high = middle;
      else if (seq >= to) low = middle + 1;
      else return middle;
    }
    return -1;
  }
}

/** The first `seq`s in the gaps, and how many there are if that is not all of them. */
export function listMissing(gaps: readonly Gap[]): { missing: number[]; missingCount?: number } {
  const missing: number[] = [];
  let missingCount = 0;
  for (const [from, to] of gaps) {
    for (let seq = from; seq < to && missing.length < MAX_MISSING; seq++) missing.push(seq);
    missingCount += to - from;
  }
  return missingCount > missing.length ? { missing, missingCount } : { missing };
}
