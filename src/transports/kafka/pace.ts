const FIRST_SHARE = 1 / 16;
const MIN_SHARE = 1 / 1024;

/**
 * Sizes a partition's rounds so that a commit stays well within the transaction timeout. Under a
 * produce quota a commit takes as long as its bytes cost, and one that is too large would time out
 * at every try. So rounds start small, and grow while commits are quick.
 */
export class Pace {
  readonly #targetMs: number;
  #share = FIRST_SHARE;

  constructor(transactionTimeoutMs: number) {
    this.#targetMs = transactionTimeoutMs / 8;
  }

  /** Of a full round. */
  get share(): number {
    return this.#share;
  }

  /** Takes note of how long a commit took, whether or not it succeeded. */
  note(commitMs: number): void {
    const room = this.#targetMs / commitMs;
    if (room >= 2) this.#share = Math.min(1, 2 * this.#share);
    else if (room <= 1 / 2) this.#share = Math.max(MIN_SHARE, room * this.#share);
  }
}
