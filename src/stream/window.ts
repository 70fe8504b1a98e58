import type { Passage } from "../document/document.ts";
import type { Part } from "../events/document_event.ts";
import type { ClosingReason } from "../events/events.ts";
import { hashOf } from "../events/hash.ts";
import { MAX_DIGESTS, MAX_OPEN_MESSAGES } from "../events/limits.ts";
import type { CheckedMessage } from "../events/message.ts";
import { bytesOf, DocumentStates, isDormant } from "./document_states.ts";
import { sizeOf } from "./read_record.ts";
import { rollMemory } from "./rolling_memory.ts";
import { type Gap, SeqSet } from "./seq_set.ts";
import type { WindowSettings } from "./settings.ts";
import type { Channel, DocumentState, SourceRecord } from "./transport.ts";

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
  /** Whether a state of the document is stored, which has to go once it is complete. */
  isStored: boolean;
  /** Whether its first message gave its own `seq`. */
  hasSeq: boolean;
  messages: Map<number, HeldMessage>;
  seen: SeqSet;
  lastSeq?: number;
  characters: number;
  bytes: number;
  openedAt: number;
  touchedAt: number;
}

const NEW_DOCUMENT: DocumentState = { part: 0, nextSeq: 0, gaps: [], digests: [], earlier: [] };

/**
 * Gathers messages into parts. It is a pure state machine: it is handed the time, which never goes
 * back, and does no input or output. After each `add`, take parts with `nextClosed` until none is
 * left. Each call leaves a state that can be checkpointed.
 */
export class WindowBuffer {
  #settings: WindowSettings;
  /** The open parts, the oldest first. */
  #byAge = new Map<string, OpenPart>();
  /** The same, the quietest first. */
  #byActivity = new Map<string, OpenPart>();
  #partition: Channel["partition"];
  #states: DocumentStates;
  #latest?: OpenPart;
  #openMessages = 0;
  #openBytes = 0;

  constructor(
    settings: WindowSettings,
    { restored = [], partition }: {
      restored?: Iterable<[string, DocumentState | null]>;
      partition?: Channel["partition"];
    } = {},
  ) {
    this.#partition = partition;
    this.#settings = settings;
    this.#states = new DocumentStates(settings, restored);
  }

  get openDocuments(): number {
    return this.#byAge.size;
  }

  get rememberedDocuments(): number {
    return this.#states.size;
  }

  /** The offset of the first message that waits, or infinity. */
  get firstOpenOffset(): number {
    const oldest = firstOf(this.#byAge);
    return oldest ? firstOf(oldest.messages)!.record.offset : Infinity;
  }

  add(message: CheckedMessage, record: SourceRecord, now: number): Admission {
    const { docId, text, tokens, meta } = message;
    const open = this.#byAge.get(docId) ?? this.#newPart(message, now);
    const seq = message.seq ?? open.seen.next;
    if (open.seen.has(seq)) return compare(open, seq, text);

    if (open.messages.size === 0) {
      this.#states.release(docId);
      this.#byAge.set(docId, open);
      this.#openBytes += open.bytes;
    }
    this.#byActivity.delete(docId);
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
    return isFull ? this.#close(firstOf(this.#byActivity)!, "capacity", now) : undefined;
  }

  /** Closes one part whose time is up, and forgets the text of the documents whose time is. */
  nextExpired(now: number): ClosedPart | undefined {
    const { idleMs, maxAgeMs } = this.#settings;
    this.#states.expire(now);
    const quietest = firstOf(this.#byActivity);
    if (quietest && now - quietest.touchedAt >= idleMs) return this.#close(quietest, "idle", now);
    const oldest = firstOf(this.#byAge);
    if (oldest && now - oldest.openedAt >= maxAgeMs) return this.#close(oldest, "age", now);
  }

  /** Closes the oldest part, by default because the input has ended. */
  nextAtEnd(now: number, closedBy: ClosingReason = "end"): ClosedPart | undefined {
    const oldest = firstOf(this.#byAge);
    return oldest && this.#close(oldest, closedBy, now);
  }

  /** Closes a document's open part, if it has one, because the document is replaced or withdrawn. */
  closeEarly(docId: string, now: number): ClosedPart | undefined {
    const open = this.#byAge.get(docId);
    return open && this.#close(open, "end", now);
  }

  /** Takes in a part that an earlier run closed, and gives what is remembered of those before it. */
  adopt({ docId, part, closedBy, messages }: ClosedPart, now: number): Passage[] {
    const own = new Set(messages.map(({ seq }) => seq));
    const before = part > 0 && this.#states.get(docId) || NEW_DOCUMENT;
    // An archive may have a part twice.
    const earlier = before.earlier.filter(({ seq }) => !own.has(seq));
    if (closedBy === "last") this.forget(docId);
    else {
      this.#states.set(docId, {
        part: part + 1,
        nextSeq: Math.max(before.nextSeq, messages.at(-1)!.seq + 1),
        gaps: [],
        digests: digestsOf(messages),
        earlier: rollMemory(earlier, messages, this.#settings.rememberCharacters),
      }, now);
    }
    return earlier;
  }

  /** Lets a document that has no open part start anew. */
  forget(docId: string): void {
    if (this.#states.get(docId)) this.#states.delete(docId);
  }

  forgetAll(): void {
    this.#states.clear();
  }

  /** The offsets of all messages in open parts, in no order. */
  *openOffsets(): Generator<number> {
    for (const { messages } of this.#byAge.values()) {
      for (const { record } of messages.values()) yield record.offset;
    }
  }

  get hasChanges(): boolean {
    return this.#states.hasChanges;
  }

  /** The documents that were remembered or forgotten (`null`) since the last call, in order. */
  takeChanges(): Map<string, DocumentState | null> {
    return this.#states.takeChanges();
  }

  #newPart({ docId, seq }: CheckedMessage, now: number): OpenPart {
    const state = this.#states.get(docId);
    const isNewVersion = state && isDormant(state) && seq === lowestSeq(state);
    const before = state && !isNewVersion ? state : NEW_DOCUMENT;
    return {
      docId,
      before,
      isStored: state !== undefined,
      hasSeq: seq !== undefined,
      messages: new Map(),
      seen: new SeqSet(before.nextSeq, before.gaps),
      lastSeq: before.lastSeq,
      characters: 0,
      bytes: state ? bytesOf(state) : 0,
      openedAt: now,
      touchedAt: now,
    };
  }

  #close(open: OpenPart, closedBy: ClosingReason, now: number): ClosedPart {
    const { docId, before: { earlier }, seen, bytes } = open;
    this.#byAge.delete(docId);
    this.#byActivity.delete(docId);
    this.#openMessages -= open.messages.size;
    this.#openBytes -= bytes;
    const messages = [...open.messages.values()].sort((a, b) => a.seq - b.seq);
    // A document that seems to start in its middle may have had parts that are forgotten.
    const mayContinue = open.before === NEW_DOCUMENT && this.#states.mayHaveForgotten;
    const count = mayContinue ? messages[0].seq : open.before.part;

    if (closedBy !== "last") {
      const { rememberCharacters } = this.#settings;
      const state: DocumentState = {
        part: count + 1,
        nextSeq: seen.next,
        gaps: seen.gaps,
        lastSeq: open.lastSeq,
        digests: [...open.before.digests, ...digestsOf(messages)].slice(-MAX_DIGESTS),
        earlier: rollMemory(earlier, messages, rememberCharacters),
      };
      this.#states.set(docId, state, now);
    } else if (open.isStored) {
      this.#states.delete(docId);
    }
    const part = this.#partNumber(count, messages[0], { hasSeq: open.hasSeq, closedBy });
    return { docId, part, closedBy, messages, gaps: seen.gaps, earlier, bytes };
  }

  /**
   * A part is numbered by the `count` of those before it. But a document's records that have no key
   * may lie in several partitions, whose windows know nothing of one another, and a second part 0
   * would be read as a correction. So there a part gets a number that no other window can give.
   */
  #partNumber(
    count: number,
    { seq, record }: HeldMessage,
    { hasSeq, closedBy }: { hasSeq: boolean; closedBy: ClosingReason },
  ): number {
    const partition = this.#partition;
    if (!partition || partition.count === 1 || record.key?.length) return count;
    if (hasSeq) return seq;
    return count === 0 && closedBy === "last" ? 0 : 1 + partition.index + count * partition.count;
  }
}

function lowestSeq({ gaps: [gap] }: DocumentState): number {
  return gap?.[0] === 0 ? gap[1] : 0;
}

function firstOf<Value>(map: Map<unknown, Value>): Value | undefined {
  return map.values().next().value;
}

function compare(open: OpenPart, seq: number, text: string): Admission {
  const held = open.messages.get(seq);
  if (held) return held.text === text ? "repeat" : "conflict";
  const digest = open.before.digests.findLast(([earlier]) => earlier === seq)?.[1];
  if (digest === undefined) return "stale";
  return digest === digestOf(text) ? "repeat" : "conflict";
}

function digestsOf(messages: Passage[]): DocumentState["digests"] {
  return messages.slice(-MAX_DIGESTS).map(({ seq, text }) => [seq, digestOf(text)]);
}

function digestOf(text: string): string {
  return hashOf(text, 12);
}
