// V8 lets a thread's heap grow to four times what it holds before it collects. Only a flag at
// start-up changes that, and a program that embeds docl has none, so its threads collect for themselves.

import process from "node:process";

const MIB = 2 ** 20;
const CHECK_MS = 1000;
/** Loading fills the heap, and a short run is over by then. */
const FIRST_CHECK_MS = 10_000;
/** Above the growth that the command's own flags allow, so that there V8 collects first. */
const MAX_GROWTH = 1.7;
const SLACK = 10 * MIB;
/** A heap above this is mostly the embedding program's, or one huge document's: too long a pause. */
const MAX_BYTES = 384 * MIB;
/** The share of a thread's time that collecting may take. */
const MAX_TIME_SHARE = 0.02;

let nextCheck = performance.now() + FIRST_CHECK_MS;
/** The least that the old generation has held since it was last collected here. */
let liveBytes = Infinity;
let collect: (() => void) | undefined;

/** Collects this thread's garbage if there is much of it. Call it often, between pieces of work. */
export function limitHeapGrowth(now: number = performance.now()): void {
  if (now < nextCheck) return;
  nextCheck = now + CHECK_MS;
  const bytes = oldGenerationBytes();
  liveBytes = Math.min(liveBytes, bytes);
  if (bytes < MAX_GROWTH * liveBytes + SLACK || bytes > MAX_BYTES) return;

  const started = performance.now();
  if (!collect) {
    process.getBuiltinModule("node:v8").setFlagsFromString("--expose-gc");
    collect = process.getBuiltinModule("node:vm").runInNewContext("gc") as () => void;
  }
  collect();
  liveBytes = oldGenerationBytes();
  nextCheck += (performance.now() - started) / MAX_TIME_SHARE;
}

function oldGenerationBytes(): number {
  return process.getBuiltinModule("node:v8").getHeapSpaceStatistics()
    .filter(({ space_name }) => !space_name.startsWith("new_"))
    .reduce((sum, { space_used_size }) => sum + space_used_size, 0);
}
