import { LRUCache } from "../deps/lru_cache.ts";
import { MAX_DORMANT_BYTES, MAX_REMEMBERED_BYTES } from "../events/limits.ts";
import { detached } from "../detached.ts";
import type { WindowSettings } from "./settings.ts";
import type { DocumentState } from "./transport.ts";

interface Remembered {
  docId: string;
  state: DocumentState;
  since: number;
}

/** Roughly what a document takes before its text, while it is remembered and while it is dormant. */
const STATE_BYTES = 512;
const DORMANT_BYTES = 160;

/** All dormant documents share it. */
const NONE: never[] = [];

/**
 * What a window keeps of the documents that are published and not complete, between their parts.
 * For a while one is remembered, with its text. Then it is dormant: only its numbering is kept,
 * with no limit in time, so that whatever still comes is its next part and not a new version.
 */
export class DocumentStates {
  #settings: WindowSettings;
  #remembered = new LRUCache<string, Remembered>({
    maxSize: MAX_REMEMBERED_BYTES,
    sizeCalculation: ({ state }) => bytesOf(state),
    dispose: ({ docId, state }, _, reason) => reason === "evict" && this.#putToSleep(docId, state),
  });
  #dormant = new LRUCache<string, DocumentState>({
    maxSize: MAX_DORMANT_BYTES,
    sizeCalculation: ({ gaps }, docId) => DORMANT_BYTES + 2 * docId.length + 16 * gaps.length,
    dispose: (_, docId, reason) => reason === "evict" && this.#note(docId, null),
  });
  #changes = new Map<string, DocumentState | null>();
  /** Whether an unknown document may be one that was forgotten for want of room. */
  mayHaveForgotten = false;

  /** Documents that are restored count as published at time 0. */
  constructor(settings: WindowSettings, restored: Iterable<[string, DocumentState | null]>) {
    this.#settings = settings;
    for (const [docId, state] of restored) {
      if (state && isDormant(state)) this.#addDormant(docId, state);
      else if (state) this.#remembered.set(docId, { docId, state, since: 0 });
    }
  }

  /** How many have their text remembered. */
  get size(): number {
    return this.#remembered.size;
  }

  get(docId: string): DocumentState | undefined {
    return this.#remembered.peek(docId)?.state ?? this.#dormant.peek(docId);
  }

  /** Hands a document to an open part. What is stored of it stays, for a replay of that part. */
  release(docId: string): void {
    this.#remembered.delete(docId);
    this.#dormant.delete(docId);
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

  /** Forgets the text of the documents whose time is up. */
  expire(now: number): void {
    const isDue = (oldest?: Remembered | void) =>
      oldest && now - oldest.since >= this.#settings.rememberMs;
    while (isDue(this.#remembered.rvalues().next().value)) this.#remembered.pop();
  }

  clear(): void {
    for (const docId of [...this.#dormant.rkeys(), ...this.#remembered.rkeys()]) this.delete(docId);
    this.mayHaveForgotten = false;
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

  #putToSleep(docId: string, state: DocumentState): void {
    const dormant = { ...state, digests: NONE, earlier: NONE };
    this.#note(docId, dormant);
    this.#addDormant(detached(docId), dormant);
  }

  #addDormant(docId: string, state: DocumentState): void {
    this.#dormant.set(docId, state);
    // Nearly full, since a restored window cannot know whether it was ever quite full.
    this.mayHaveForgotten ||= this.#dormant.calculatedSize > 0.9 * MAX_DORMANT_BYTES;
  }

  /** Keeps the changes in order of time, so that a restored window forgets in the same order. */
  #note(docId: string, state: DocumentState | null): void {
    this.#changes.delete(docId);
    this.#changes.set(docId, state);
  }
}

/** A part has a message, so only a dormant document has no digest. */
export function isDormant({ digests }: DocumentState): boolean {
  return digests.length === 0;
}

/** Roughly what a state takes in memory. */
export function bytesOf({ gaps, digests, earlier }: DocumentState): number {
  return STATE_BYTES + 16 * (gaps.length + digests.length) +
    earlier.reduce((sum, { text }) => sum + text.length, 0);
}
