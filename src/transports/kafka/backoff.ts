const FIRST_MS = 100;
const LONGEST_MS = 10_000;

/** Pauses that double while failures follow one another, and start again after a quiet period. */
export class Backoff {
  #failures = 0;
  #retriedAt = 0;

  /** The pause after a failure, with jitter so that processes do not return all at once. */
  nextMs(): number {
    this.#failures = this.#isCalm() ? 1 : this.#failures + 1;
    const ceiling = Math.min(LONGEST_MS, FIRST_MS * 2 ** (this.#failures - 1));
    const pause = Math.round(ceiling * (0.5 + Math.random() / 2));
    this.#retriedAt = performance.now() + pause;
    return pause;
  }

  #isCalm(): boolean {
    return performance.now() - this.#retriedAt > LONGEST_MS / 2;
  }
}
