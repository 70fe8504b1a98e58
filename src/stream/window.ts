import type { Passage } from "../document/document.ts";
import type { Part } from "../events/document_event.ts";
import type { ClosingReason } from "../events/events.ts";
import { hashOf } from "../events/hash.ts";
import { MAX_DIGESTS, MAX_OPEN_MESSAGES, MAX_REMEMBERED_BYTES } from "../events/limits.ts";
import type { CheckedMessage } from "../events/message.ts";
import { RecencyMap } from "./recency_map.ts";
import { sizeOf } from "./read_record.ts";
import { rollMemory } from "./rolling_memory.ts";
import { type Gap, SeqSet } from "./seq_set.ts";
import type { WindowSettings } from "./settings.ts";
import type { DocumentState, SourceRecord } from "./transport.ts";

/** A message that waits in a part. Its record is kept in case it ends as a dead letter. */
export interface HeldMessage extends Passage {
  meta?: unknown;
  record: SourceRecord;
}

/** A part that is ready to be tagged. */
export interface ClosedPart extends Omit<Part, "missing"> {
  messages: HeldMessage[];
  gaps: Gap[];
  /** Roughly what it holds in memory. */
  bytes: number;
}

/**
 * What became of a message. A `repeat` has the `seq` and text of an earlier one, a `conflict` has
 * its `seq` and another text, and for a `stale` one the earlier text is no longer known.
 */
export type Admission = "added" | "repeat" | "conflict" | "stale";

interface OpenPart {
  docId: string;
  /** As the previous part left it. A checkpoint stores this, and replays the messages below. */
  before: DocumentState;
  messages: Map<number, HeldMessage>;
  seen: SeqSet;
  lastSeq?: number;
  characters: number;
  bytes: number;
  openedAt: number;
  touchedAt: number;
}

interface Remembered {
  docId: string;
  state: DocumentState;
  bytes: number;
  since: number;
  /** Its last part closed for want of room, so more of it is likely on its way. */
  wasCutOff: boolean;
}

/** Roughly what a remembered document takes before its text. */
const STATE_BYTES = 512;

const NEW_DOCUMENT: DocumentState = { part: 0, nextSeq: 0, gaps: [], digests: [], earlier: [] };

/**
 * Gathers messages into parts. It is a pure state machine: it is handed the time, which never goes
 * back, and does no input or output. After each `add`, take parts with `nextClosed` until none is
 * left. Each call leaves a state that can be checkpointed.
 */
export class WindowBuffer {
  #settings: WindowSettings;
  #byAge = new RecencyMap<OpenPart>();
  #byActivity = new RecencyMap<OpenPart>();
  #remembered = new RecencyMap<Remembered>();
  #changes = new Map<string, DocumentState | null>();
  #latest?: OpenPart;
  #openMessages = 0;
  #openBytes = 0;
  #rememberedBytes = 0;
  /** Whether a document that was cut off has been forgotten too, for want of room. */
  hasOverflowed = false;

  /** Documents that are restored count as published at time 0. */
  constructor(settings: WindowSettings, restored: Iterable<[string, DocumentState | null]> = []) {
    this.#settings = settings;
    for (const [docId, state] of restored) if (state) this.#remember(docId, state, 0);
  }

  get openDocuments(): number {
    return this.#byAge.size;
  }

  get rememberedDocuments(): number {
    return this.#remembered.size;
  }

  /** The offset of the first message that waits, or infinity. */
  get firstOpenOffset(): number {
    return this.#byAge.oldest?.messages.values().next().value?.record.offset ?? Infinity;
  }

  add(message: CheckedMessage, record: SourceRecord, now: number): Admission {
    const { docId, text, tokens, meta } = message;
    const open = this.#byAge.get(docId) ?? this.#newPart(docId, now);
    const seq = message.seq ?? open.seen.next;
    if (open.seen.has(seq)) return compare(open, seq, text);

    if (open.messages.size === 0) {
      this.#unremember(docId);
      this.#byAge.set(docId, open);
      this.#openBytes += open.bytes;
    }
    this.#byActivity.set(docId, open);
    const bytes = sizeOf(record);
    open.messages.set(seq, { seq, text, tokens, meta, record });
    open.seen.add(seq);
    if (message.last) open.lastSeq = Math.min(seq, open.lastSeq ?? seq);
    open.characters += text.length;
    open.bytes += bytes;
    open.touchedAt = now;
    this.#openMessages++;
    this.#openBytes += bytes;
    this.#latest = open;
    return "added";
  }

  /** Closes one part that is complete, too large, or pushed out by the last `add`. */
  nextClosed(now: number): ClosedPart | undefined {
    const { maxMessages, maxCharacters, maxOpen, maxOpenBytes } = this.#settings;
    const latest = this.#latest;
    this.#latest = undefined;
    if (latest?.lastSeq !== undefined && latest.seen.hasAllUpTo(latest.lastSeq)) {
      return this.#close(latest, "last", now);
    }
    if (latest && (latest.messages.size >= maxMessages || latest.characters >= maxCharacters)) {
      return this.#close(latest, "size", now);
    }
    const isFull = this.#byAge.size > maxOpen || this.#openBytes > maxOpenBytes ||
      this.#openMessages > MAX_OPEN_MESSAGES;
    return isFull ? this.#close(this.#byActivity.oldest!, "capacity", now) : undefined;
  }

  /** Closes one part whose time is up, and forgets the documents whose time is. */
  nextExpired(now: number): ClosedPart | undefined {
    const { idleMs, maxAgeMs, rememberMs } = this.#settings;
    this.#forgetWhile((oldest) => now - oldest.since >= rememberMs);
    const quietest = this.#byActivity.oldest;
    if (quietest && now - quietest.touchedAt >= idleMs) return this.#close(quietest, "idle", now);
    const oldest = this.#byAge.oldest;
    if (oldest && now - oldest.openedAt >= maxAgeMs) return this.#close(oldest, "age", now);
  }

  /** Closes the oldest part, by default because the input has ended. */
  nextAtEnd(now: number, closedBy: ClosingReason = "end"): ClosedPart | undefined {
    const oldest = this.#byAge.oldest;
    return oldest && this.#close(oldest, closedBy, now);
  }

  forgetAll(): void {
    this.#forgetWhile(() => true);
  }

  /** The offsets of all messages in open parts, in no order. */
  *openOffsets(): Generator<number> {
    for (const { messages } of this.#byAge.values()) {
      for (const { record } of messages.values()) yield record.offset;
    }
  }

  get hasChanges(): boolean {
    return this.#changes.size > 0;
  }

  /** The documents that were remembered or forgotten (`null`) since the last call, in order. */
  takeChanges(): Map<string, DocumentState | null> {
    const changes = this.#changes;
    this.#changes = new Map();
    return changes;
  }

  #newPart(docId: string, now: number): OpenPart {
    const remembered = this.#remembered.get(docId);
    const before = remembered?.state ?? NEW_DOCUMENT;
    return {
      docId,
      before,
      messages: new Map(),
      seen: new SeqSet(before.nextSeq, before.gaps),
      lastSeq: before.lastSeq,
      characters: 0,
      bytes: remembered?.bytes ?? 0,
      openedAt: now,
      touchedAt: now,
    };
  }

  #close(open: OpenPart, closedBy: ClosingReason, now: number): ClosedPart {
    const { docId, before: { part, earlier }, seen, bytes } = open;
    this.#byAge.delete(docId);
    this.#byActivity.delete(docId);
    this.#openMessages -= open.messages.size;
    this.#openBytes -= bytes;
    const messages = [...open.messages.values()].sort((a, b) => a.seq - b.seq);

    if (closedBy !== "last") {
      const { maxRemembered, rememberCharacters } = this.#settings;
      const digests = messages.slice(-MAX_DIGESTS)
        .map(({ seq, text }): [number, string] => [seq, digestOf(text)]);
      const state: DocumentState = {
        part: part + 1,
        nextSeq: seen.next,
        gaps: seen.gaps,
        lastSeq: open.lastSeq,
        digests: [...open.before.digests, ...digests].slice(-MAX_DIGESTS),
        earlier: rollMemory(earlier, messages, rememberCharacters),
      };
      this.#remember(docId, state, now, closedBy === "capacity");
      this.#note(docId, state);
      this.#forgetWhile((oldest) => {
        const isFull = this.#remembered.size > maxRemembered ||
          this.#rememberedBytes > MAX_REMEMBERED_BYTES;
        this.hasOverflowed ||= isFull && oldest.wasCutOff;
        return isFull;
      });
    } else if (part > 0) {
      this.#note(docId, null);
    }
    return { docId, part, closedBy, messages, gaps: seen.gaps, earlier, bytes };
  }

  #remember(docId: string, state: DocumentState, since: number, wasCutOff = false): void {
    const bytes = STATE_BYTES + 16 * (state.gaps.length + state.digests.length) +
      state.earlier.reduce((sum, { text }) => sum + text.length, 0);
    this.#remembered.set(docId, { docId, state, bytes, since, wasCutOff });
    this.#rememberedBytes += bytes;
  }

  #unremember(docId: string): void {
    this.#rememberedBytes -= this.#remembered.get(docId)?.bytes ?? 0;
    this.#remembered.delete(docId);
  }

  #forgetWhile(shouldForget: (oldest: Remembered) => boolean): void {
    for (let oldest; (oldest = this.#remembered.oldest) && shouldForget(oldest);) {
      this.#unremember(oldest.docId);
      this.#note(oldest.docId, null);
    }
  }

  /** Keeps the changes in order of time, so that a restored window forgets in the same order. */
  #note(docId: string, state: DocumentState | null): void {
    this.#changes.delete(docId);
    this.#changes.set(docId, state);
  }
}

function compare(open: OpenPart, seq: number, text: string): Admission {
  const held = open.messages.get(seq);
  if (held) return held.text === text ? "repeat" : "conflict";
  const digest = open.before.digests.findLast(([earlier]) => earlier === seq)?.[1];
  if (digest === undefined) return "stale";
  return digest === digestOf(text) ? "repeat" : "conflict";
}

function digestOf(text: string): string {
  return hashOf(text, 12);
}
