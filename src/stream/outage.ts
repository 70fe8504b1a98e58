import { Outage } from "../events/codec.ts";
import type { Logger } from "../log.ts";
import { sleep } from "./waiting.ts";

const LONGEST_PAUSE_MS = 5_000;
const WARNING_INTERVAL_MS = 30_000;

/** Repeats a codec's call for as long as it meets an outage. Once `signal` aborts, throws that. */
export async function outlast<T>(
  call: (tries: number) => Promise<T>,
  { logger, signal, fields }: { logger: Logger; signal: AbortSignal; fields?: object },
): Promise<T> {
  let warnedAt = -Infinity;
  for (let tries = 0;; tries++) {
    try {
      const result = await call(tries);
      if (tries > 0) logger.info("the outage is over", { ...fields });
      return result;
    } catch (error) {
      if (!(error instanceof Outage)) throw error;
      if (performance.now() - warnedAt >= WARNING_INTERVAL_MS) {
        logger.warn(`waiting: ${error.message}`, { ...fields });
        warnedAt = performance.now();
      }
      await sleep(Math.min(100 * 2 ** tries, LONGEST_PAUSE_MS), signal);
      if (signal.aborted) throw error;
    }
  }
}
