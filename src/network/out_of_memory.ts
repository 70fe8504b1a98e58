/**
 * An engine had no room for a batch, and has lowered its `limits`. The work can be done again in
 * the smaller batches. An engine whose limits can go no lower throws something else.
 */
export class BatchTooLargeError extends Error {
  override name = "BatchTooLargeError";
}

/** Repeats `work` until the engine's batches have become small enough. */
export async function untilItFits<T>(work: () => Promise<T>): Promise<T> {
  for (;;) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof BatchTooLargeError)) throw error;
    }
  }
}
