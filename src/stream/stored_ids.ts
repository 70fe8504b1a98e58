import { LRUCache } from "../deps/lru_cache.ts";
import type { DocumentState, Progress } from "./transport.ts";

/** They are stored beside the window's documents, under keys that no `docId` can be. */
const KEY_PREFIX = "\0watched:";
const MARK: DocumentState = { part: 0, nextSeq: 0, gaps: [], digests: [], earlier: [] };

const MAX_BYTES = 16 * 2 ** 20;
const ENTRY_BYTES = 96;

export function isWatchedKey(key: string): boolean {
  return key.startsWith(KEY_PREFIX);
}

/** The latest documents of a channel that were published because they have a watched name. */
export class WatchedDocuments {
  #changes = new Map<string, DocumentState | null>();
  #keys = new LRUCache<string, true>({
    maxSize: MAX_BYTES,
    sizeCalculation: (_, key) => ENTRY_BYTES + 2 * key.length,
    dispose: (_, key, reason) => reason !== "set" && this.#changes.set(key, null),
  });

  constructor(resume?: Progress) {
    for (const [key, state] of resume?.documents ?? []) {
      if (state && isWatchedKey(key)) this.#keys.set(key, true);
    }
  }

  add(docId: string): void {
    this.#keys.set(KEY_PREFIX + docId, true);
    this.#changes.set(KEY_PREFIX + docId, MARK);
  }

  /** Whether it was there. */
  delete(docId: string): boolean {
    return this.#keys.delete(KEY_PREFIX + docId);
  }

  /** Adds what has changed since the last call to the progress that is about to be published. */
  saveTo(progress?: Progress): void {
    for (const [key, state] of this.#changes) progress?.documents.set(key, state);
    this.#changes.clear();
  }
}
