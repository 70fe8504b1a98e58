import { LRUCache } from "../deps/lru_cache.ts";
import type { DocumentState, Progress } from "./transport.ts";

const NO_DOCUMENT: DocumentState = { part: 0, nextSeq: 0, gaps: [], digests: [], earlier: [] };

const MAX_BYTES = 16 * 2 ** 20;
const ENTRY_BYTES = 96;

/** They are stored beside the window's documents, under keys that no `docId` can be. */
export function isStoredId(key: string): boolean {
  return key.startsWith("\0");
}

/** An LRU map of a channel's latest ids, each to another id or to "", that outlives a restart. */
export class StoredIds {
  #prefix: string;
  #changes = new Map<string, DocumentState | null>();
  #entries = new LRUCache<string, string>({
    maxSize: MAX_BYTES,
    sizeCalculation: (docId, key) => ENTRY_BYTES + 2 * (key.length + docId.length),
    dispose: (_, key, reason) => reason !== "set" && this.#changes.set(key, null),
  });

  constructor(name: "watched" | "key", resume?: Progress) {
    this.#prefix = `\0${name}:`;
    for (const [key, state] of resume?.documents ?? []) {
      if (state && key.startsWith(this.#prefix)) this.#entries.set(key, state.docId ?? "");
    }
  }

  get(id: string): string | undefined {
    return this.#entries.peek(this.#prefix + id);
  }

  set(id: string, docId?: string): void {
    const key = this.#prefix + id;
    this.#entries.set(key, docId ?? "");
    this.#changes.delete(key);
    this.#changes.set(key, { ...NO_DOCUMENT, ...docId && { docId } });
  }

  /** Whether it was there. */
  delete(id: string): boolean {
    return this.#entries.delete(this.#prefix + id);
  }

  /** Adds what has changed since the last call to the progress that is about to be published. */
  saveTo(progress?: Progress): void {
    for (const [key, state] of this.#changes) progress?.documents.set(key, state);
    this.#changes.clear();
  }
}
