// V8 lets a thread's heap grow to four times what it holds before it collects. Only a flag at
// start-up changes that, and a program that embeds docl has none, so its threads collect for themselves.

import process from "node:process";

const MIB = 2 ** 20;
const CHECK_MS = 1000;
/** Loading fills the heap, and a short run is over by then. */
const FIRST_CHECK_MS = 10_000;
/** Under the command's flags the young generation never outgrows this, and V8 needs no help. */
const FLAGGED_YOUNG_BYTES = 12 * MIB;
const MAX_GROWTH = 1.7;
const SLACK = 10 * MIB;
/** A heap above this is mostly the embedding program's, or one huge document's: too long a pause. */
const MAX_BYTES = 384 * MIB;
/** The share of a thread's time that collecting may take. */
const MAX_TIME_SHARE = 0.02;

let nextCheck = performance.now() + FIRST_CHECK_MS;
/** The least that the old generation has held since it was last collected here. */
let liveBytes = Infinity;
let lacksFlags = false;
let collect: (() => void) | undefined;

/** Collects this thread's garbage if there is much of it. Call it often, between pieces of work. */
export function limitHeapGrowth(now: number = performance.now()): void {
  if (now < nextCheck) return;
  nextCheck = now + CHECK_MS;
  const { old: bytes, young } = heapBytes();
  lacksFlags ||= young > FLAGGED_YOUNG_BYTES;
  liveBytes = Math.min(liveBytes, bytes);
  if (!lacksFlags || bytes < MAX_GROWTH * liveBytes + SLACK || bytes > MAX_BYTES) return;

  const started = performance.now();
  if (!collect) {
    process.getBuiltinModule("node:v8").setFlagsFromString("--expose-gc");
    collect = process.getBuiltinModule("node:vm").runInNewContext("gc") as () => void;
  }
  collect();
  liveBytes = heapBytes().old;
  nextCheck += (performance.now() - started) / MAX_TIME_SHARE;
}

/** What the old generation holds, and what the young one has room for. */
function heapBytes(): { old: number; young: number } {
  const bytes = { old: 0, young: 0 };
  for (const space of process.getBuiltinModule("node:v8").getHeapSpaceStatistics()) {
    if (space.space_name === "new_space") bytes.young = space.space_size;
    else if (!space.space_name.startsWith("new_")) bytes.old += space.space_used_size;
  }
  return bytes;
}
