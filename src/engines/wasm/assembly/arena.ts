// @ts-nocheck: AssemblyScript, which its own compiler checks.
// The memory after the weights. It holds the word forms, and then what one call's documents need.

/** In pages of 64 KiB. */
const STEP = 64;

let next: u64 = 0;

/** Frees all from `start` on. */
export function resetArena(start: u64): void {
  next = start;
}

/** Not zeroed. */
export function take(count: i32, bytesEach: usize): usize {
  const start = next;
  next += (u64(count) * u64(bytesEach) + 15) & ~15;
  const missing = i64((next + 0xffff) >> 16) - i64(memory.size());
  if (missing > 0 && (next >> 32 != 0 || memory.grow(max(i32(missing), STEP)) < 0)) {
    throw new Error("the document needs more memory than the engine can have");
  }
  return usize(start);
}
