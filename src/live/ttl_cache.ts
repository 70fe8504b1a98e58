import { LRUCache } from "../deps/lru_cache.ts";

/** A result lives for this many times what it took to make. */
const TTL_FACTOR = 10;
/** What is made faster than this is always made afresh. */
const MIN_COST_MS = 5;

export type TtlCache<T> = (key: string, make: () => T) => T;

/** Keeps costly results for a moment, so that however many look, there is time to read events. */
export function ttlCache<T extends object>(now: () => number): TtlCache<T> {
  const cache = new LRUCache<string, T>({ max: 32, ttlResolution: 0, perf: { now } });
  return (key, make) => {
    const kept = cache.get(key);
    if (kept) return kept;
    const started = now();
    const result = make();
    const cost = now() - started;
    if (cost >= MIN_COST_MS) cache.set(key, result, { ttl: Math.ceil(TTL_FACTOR * cost) });
    return result;
  };
}
