import { Outage } from "../events/codec.ts";
import type { Position } from "../events/events.ts";
import type { Logger } from "../log.ts";
import { retry } from "../retry.ts";
import type { Wait } from "./transport.ts";

const WARNING_INTERVAL_MS = 30_000;

interface Options {
  logger: Logger;
  signal: AbortSignal;
  waits: Set<Wait>;
  /** What is held up. */
  position: Position;
}

/** Repeats a codec's call for as long as it meets an outage. Once `signal` aborts, throws that. */
export async function retryOutages<T>(
  call: (tries: number) => Promise<T>,
  { logger, signal, waits, position }: Options,
): Promise<T> {
  const { topic = "", partition = 0 } = position;
  const wait = { reason: "schema-registry", topic, partition, since: performance.now() };
  let warnedAt = -Infinity, tries = 0, outage: Outage | undefined;
  function onFailure(error: unknown): void {
    if (!(error instanceof Outage) || signal.aborted) throw error;
    outage = error;
    waits.add(wait);
    if (performance.now() - warnedAt < WARNING_INTERVAL_MS) return;
    logger.warn(`waiting: ${error.message}`, position);
    warnedAt = performance.now();
  }
  const passed = await retry(async () => [await call(tries++)], { signal, onFailure })
    .finally(() => waits.delete(wait));
  if (!passed) throw outage;
  if (outage) logger.info("the outage is over", position);
  return passed[0];
}
