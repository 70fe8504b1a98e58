import { Outage } from "../events/codec.ts";
import type { Position } from "../events/events.ts";
import type { Logger } from "../log.ts";
import type { Wait } from "./transport.ts";
import { sleep } from "./waiting.ts";

const LONGEST_PAUSE_MS = 5_000;
const WARNING_INTERVAL_MS = 30_000;

interface Options {
  logger: Logger;
  signal: AbortSignal;
  waits: Set<Wait>;
  /** What is held up. */
  position: Position;
}

/** Repeats a codec's call for as long as it meets an outage. Once `signal` aborts, throws that. */
export async function outlast<T>(
  call: (tries: number) => Promise<T>,
  { logger, signal, waits, position }: Options,
): Promise<T> {
  const { topic = "", partition = 0 } = position;
  const wait = { reason: "schema-registry", topic, partition, since: performance.now() };
  let warnedAt = -Infinity;
  try {
    for (let tries = 0;; tries++) {
      const result = await call(tries).catch((error) => {
        if (error instanceof Outage && !signal.aborted) return error;
        throw error;
      });
      if (!(result instanceof Outage)) {
        if (tries > 0) logger.info("the outage is over", position);
        return result;
      }
      waits.add(wait);
      if (performance.now() - warnedAt >= WARNING_INTERVAL_MS) {
        logger.warn(`waiting: ${result.message}`, position);
        warnedAt = performance.now();
      }
      await sleep(Math.min(100 * 2 ** tries, LONGEST_PAUSE_MS), signal);
      if (signal.aborted) throw result;
    }
  } finally {
    waits.delete(wait);
  }
}
