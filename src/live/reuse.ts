/** A result is used again for this many times what it took to make. */
const FACTOR = 10;
/** What is made faster than this is always made afresh. */
const LEAST_MS = 5;
const MOST_KEPT = 32;

/** Keeps costly results for a moment, so that however many look, there is time to read events. */
export class Reuse<T> {
  readonly #kept = new Map<string, { result: T; until: number }>();

  constructor(private readonly clock: () => number) {}

  get(key: string, make: () => T): T {
    const started = this.clock();
    const kept = this.#kept.get(key);
    if (kept && started < kept.until) return kept.result;
    const result = make();
    const took = this.clock() - started;
    if (this.#kept.size >= MOST_KEPT) this.#kept.clear();
    if (took >= LEAST_MS) this.#kept.set(key, { result, until: started + FACTOR * took });
    return result;
  }
}
