import { setTimeout as sleep } from "node:timers/promises";

/** A call that ran for this long had got going, so its failure is a first one. */
const PROGRESS_MS = 5000;

export interface RetryOptions {
  /** Throws to give up. May return a wait in place of `waitMs`. `failures` counts those in a row. */
  onFailure(error: unknown, next: { failures: number; waitMs: number }): number | void;
  /** Whether the call that has just failed got somewhere, which starts the waits again. */
  hasProgressed?(): boolean;
  firstWaitMs?: number;
  maxWaitMs?: number;
  signal?: AbortSignal;
}

/** Calls `task` until it passes, with exponential backoff. `signal` ends a wait, and the tries. */
export async function retry<T>(task: () => Promise<T>, options: RetryOptions): Promise<T | void> {
  const { onFailure, hasProgressed, firstWaitMs = 100, maxWaitMs = 10_000, signal } = options;
  for (let failures = 0; failures === 0 || !signal?.aborted;) {
    const startedAt = performance.now();
    try {
      return await task();
    } catch (error) {
      if (hasProgressed?.() ?? performance.now() - startedAt > PROGRESS_MS) failures = 0;
      // With jitter, so that processes do not all return at once.
      const ceiling = Math.min(firstWaitMs * 2 ** failures++, maxWaitMs);
      const waitMs = Math.round(ceiling * (1 - Math.random() / 2));
      const chosen = onFailure(error, { failures, waitMs }) ?? waitMs;
      await sleep(chosen, undefined, { signal }).catch(() => {});
    }
  }
}
