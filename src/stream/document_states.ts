import { LRUCache } from "../deps/lru_cache.ts";
import { MAX_REMEMBERED_BYTES } from "../events/limits.ts";
import type { WindowSettings } from "./settings.ts";
import type { DocumentState } from "./transport.ts";

interface Remembered {
  docId: string;
  state: DocumentState;
  since: number;
}

/** Roughly what a remembered document takes before its text. */
const STATE_BYTES = 512;

/** What a window keeps of the documents that are published and not complete, between their parts. */
export class DocumentStates {
  #settings: WindowSettings;
  #remembered = new LRUCache<string, Remembered>({
    maxSize: MAX_REMEMBERED_BYTES,
    sizeCalculation: ({ state }) => bytesOf(state),
    dispose: ({ docId }, _, reason) => reason === "evict" && this.#note(docId, null),
  });
  #changes = new Map<string, DocumentState | null>();

  /** Documents that are restored count as published at time 0. */
  constructor(settings: WindowSettings, restored: Iterable<[string, DocumentState | null]>) {
    this.#settings = settings;
    for (const [docId, state] of restored) {
      if (state) this.#remembered.set(docId, { docId, state, since: 0 });
    }
  }

  /** How many have their text remembered. */
  get size(): number {
    return this.#remembered.size;
  }

  get(docId: string): DocumentState | undefined {
    return this.#remembered.peek(docId)?.state;
  }

  /** Hands a document to an open part. What is stored of it stays, for a replay of that part. */
  release(docId: string): void {
    this.#remembered.delete(docId);
  }

  set(docId: string, state: DocumentState, now: number): void {
    this.#note(docId, state);
    this.#remembered.set(docId, { docId, state, since: now });
    while (this.#remembered.size > this.#settings.maxRemembered) this.#remembered.pop();
  }

  delete(docId: string): void {
    this.release(docId);
    this.#note(docId, null);
  }

  /** Forgets the documents whose time is up. */
  expire(now: number): void {
    const isDue = (oldest?: Remembered | void) =>
      oldest && now - oldest.since >= this.#settings.rememberMs;
    while (isDue(this.#remembered.rvalues().next().value)) this.#remembered.pop();
  }

  clear(): void {
    for (const docId of [...this.#remembered.rkeys()]) this.delete(docId);
  }

  get hasChanges(): boolean {
    return this.#changes.size > 0;
  }

  /** The documents that were set or forgotten (`null`) since the last call, in order. */
  takeChanges(): Map<string, DocumentState | null> {
    const changes = this.#changes;
    this.#changes = new Map();
    return changes;
  }

  /** Keeps the changes in order of time, so that a restored window forgets in the same order. */
  #note(docId: string, state: DocumentState | null): void {
    this.#changes.delete(docId);
    this.#changes.set(docId, state);
  }
}

/** Roughly what a state takes in memory. */
export function bytesOf({ gaps, digests, earlier }: DocumentState): number {
  return STATE_BYTES + 16 * (gaps.length + digests.length) +
    earlier.reduce((sum, { text }) => sum + text.length, 0);
}
