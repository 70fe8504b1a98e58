import type { RecordBatch, SourceRecord } from "./transport.ts";
import { Changes, unlessAborted } from "./waiting.ts";

/** How often a quiet source lets the window's clock move. */
const TICK_MS = 25;

/** Reads a source whose content is fixed. No time passes, so its events are the same in each run. */
export async function* timelessBatches(
  source: AsyncIterable<SourceRecord[]>,
): AsyncGenerator<RecordBatch> {
  for await (const records of source) yield { records };
}

/** Ends when `signal` aborts, even if the source is blocked in a read. */
export async function* untilAborted<T>(
  source: AsyncGenerator<T>,
  signal: AbortSignal,
): AsyncGenerator<T> {
  try {
    for (let step; (step = await unlessAborted(source.next(), signal)) && !step.done;) {
      yield step.value;
    }
  } finally {
    source.return(undefined).catch(() => {});
  }
}

/**
 * Reads a source that may go quiet, and reports the time spent waiting on it. Time that the reader
 * spends elsewhere, held up by a slow tagger or sink, does not count.
 */
export async function* liveBatches(
  source: AsyncIterable<SourceRecord[]>,
  signal: AbortSignal,
): AsyncGenerator<RecordBatch> {
  const iterator = source[Symbol.asyncIterator]();
  const changes = new Changes();
  const wake = () => changes.notify();
  signal.addEventListener("abort", wake);
  let isPending = false;
  try {
    while (!signal.aborted) {
      isPending = true;
      const next = iterator.next();
      const settle = () => {
        isPending = false;
        wake();
      };
      next.then(settle, settle);

      let waitedMs = 0;
      while (isPending) {
        if (signal.aborted) return;
        const start = performance.now();
        await changes.wait(TICK_MS);
        // A longer wait means that this process was held up, not that the source was quiet.
        waitedMs = Math.min(performance.now() - start, 2 * TICK_MS);
        if (!isPending) break;
        yield { records: [], waitedMs };
        waitedMs = 0;
      }
      const { done, value } = await next;
      if (done) return;
      yield { records: value, waitedMs };
    }
  } finally {
    signal.removeEventListener("abort", wake);
    // A generator that is blocked in a read only returns after that read.
    const closing = iterator.return?.().catch(() => {});
    if (!isPending) await closing;
  }
}
