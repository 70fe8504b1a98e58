import { joinChunks } from "../events/archived.ts";
import type { Article } from "../events/article.ts";
import { Refusal } from "../events/codec.ts";
import { ChunkBuffer, type ChunkRecord } from "./chunk_buffer.ts";
import { InputOrder, type Publishable } from "./input_order.ts";
import { type ReadBatch, type ReadRecord, sizeOf } from "./read_record.ts";
import type { WindowSettings } from "./settings.ts";
import { isStoredId, StoredIds } from "./stored_ids.ts";
import type { Channel, Progress, SourceRecord } from "./transport.ts";
import { type ClosedPart, WindowBuffer } from "./window.ts";

const INCOMPLETE = "this is a chunk of an event whose other chunks are missing or out of order";

/** What a record, or the passing of time, leads to. */
export type Outcome =
  | Publishable
  | { kind: "refused"; record: SourceRecord; why: Refusal }
  | { kind: "repeat" | "tombstone" };

/**
 * Turns a channel's records into parts, and knows at each step how to get back there after a
 * crash. Like the window, it is pure.
 *
 * Documents interleave, so one offset cannot describe progress. A checkpoint has the next unread
 * offset, and lists the messages below it that still wait in open parts. A new run reads from the
 * first of those, takes the listed ones as if they were new, and skips the others.
 */
export class Assembler {
  #window: WindowBuffer;
  #chunks: ChunkBuffer;
  /** By a key that is not an article's id, the article that last had it. */
  #keyed: StoredIds;
  #order?: InputOrder;
  #now = 0;
  #next: number;
  /** Pending offsets of the restored checkpoint that have not been read again. */
  #toReplay: Set<number>;
  #moved = false;

  constructor(
    limits: WindowSettings,
    { resume, order, partition }: Pick<Channel, "resume" | "order" | "partition">,
  ) {
    const restored = resume?.documents.entries().filter(([key]) => !isStoredId(key));
    this.#window = new WindowBuffer(limits, { restored, partition });
    this.#chunks = new ChunkBuffer(limits.maxOpenBytes);
    this.#keyed = new StoredIds("key", resume);
    if (order === "input") this.#order = new InputOrder(this.#window, limits);
    this.#next = resume?.checkpoint.next ?? 0;
    this.#toReplay = new Set(resume?.checkpoint.pending);
  }

  get openDocuments(): number {
    return this.#window.openDocuments;
  }

  get rememberedDocuments(): number {
    return this.#window.rememberedDocuments;
  }

  /** Whether `takeProgress` would differ from last time. */
  get hasProgress(): boolean {
    return this.#moved || this.#window.hasChanges;
  }

  /** Takes a batch in. Progress may be taken at each `yield`: it covers all that was yielded. */
  *accept({ records, waitedMs = 0, next = 0, endsInput }: ReadBatch): Generator<Outcome> {
    this.#now += waitedMs;
    for (const record of records) {
      if (record.offset < this.#next && !this.#toReplay.delete(record.offset)) continue;
      const superseded = this.#supersededBy(record);
      if (superseded !== undefined) {
        yield* this.#parts(() => this.#window.closeEarly(superseded, this.#now));
        if (!isArchivedPart(record)) this.#window.forget(superseded);
      }
      this.#moveTo(record.offset + 1);
      const outcome = this.#admit(record);
      const isEvent = outcome?.kind === "part" || outcome?.kind === "retraction";
      if (isEvent && this.#order) this.#order.add(outcome);
      else if (outcome) yield outcome;
      yield* this.#orphans();
      yield* this.#parts(() => this.#window.nextClosed(this.#now));
    }
    this.#moveTo(next);
    // What the source has passed without giving is gone, and it has decided to go on without it.
    for (const offset of this.#toReplay) {
      if (offset >= next) break;
      this.#toReplay.delete(offset);
      this.#moved = true;
    }
    yield* this.#parts(() => this.#window.nextExpired(this.#now));
    if (endsInput) {
      yield* this.end();
      this.#window.forgetAll();
    }
  }

  /** Closes all that is open, because the input has ended. */
  *end(): Generator<Outcome> {
    this.#chunks.end();
    yield* this.#orphans();
    yield* this.#parts(() => this.#window.nextAtEnd(this.#now));
  }

  takeProgress(): Progress {
    this.#moved = false;
    const pending = [...this.#window.openOffsets(), ...this.#chunks.offsets(), ...this.#toReplay]
      .sort((a, b) => a - b);
    const documents = this.#window.takeChanges();
    const progress = { checkpoint: { next: this.#next, pending }, documents };
    this.#keyed.saveTo(progress);
    return progress;
  }

  /** For a channel that stores no progress. */
  dropProgress(): void {
    this.#moved = false;
    this.#window.takeChanges();
    this.#keyed.saveTo();
  }

  /** The document whose open part an article, a retraction or an archived event closes. */
  #supersededBy({ content }: ReadRecord): string | undefined {
    if (content === null) return undefined;
    if (!("retracted" in content)) {
      return "passages" in content || "archived" in content ? content.docId : undefined;
    }
    return content.isKey && this.#keyed.get(content.retracted) || content.retracted;
  }

  #moveTo(next: number): void {
    if (next <= this.#next) return;
    this.#next = next;
    this.#moved = true;
  }

  *#parts(close: () => ClosedPart | undefined): Generator<Outcome> {
    for (let part; (part = close());) {
      if (this.#order) this.#order.add({ kind: "part", part });
      else yield { kind: "part", part };
    }
    for (let held; (held = this.#order?.next(this.#now));) yield held;
  }

  *#orphans(): Generator<Outcome> {
    for (let record; (record = this.#chunks.takeOrphan());) {
      const why = new Refusal("invalid-message", INCOMPLETE, record.content.docId);
      yield { kind: "refused", record, why };
    }
  }

  #admit(record: ReadRecord): Outcome | undefined {
    const { content: message } = record;
    const refuse = (why: Refusal): Outcome => ({ kind: "refused", record, why });
    if (message === null) return { kind: "tombstone" };
    if (message instanceof Refusal) return refuse(message);
    if ("retracted" in message) {
      const docId = this.#supersededBy(record)!;
      return { kind: "retraction", record, docId, archived: message.archived };
    }
    if ("archived" in message) {
      const chunks = this.#chunks.add(record as ChunkRecord), part = chunks && archivedPart(chunks);
      if (!part || part instanceof Refusal) return part && refuse(part);
      return { kind: "part", part: { ...part, earlier: this.#window.adopt(part, this.#now) } };
    }
    if ("passages" in message) {
      if (message.key === message.docId) this.#keyed.delete(message.key);
      else if (message.key) this.#keyed.set(message.key, message.docId);
      return { kind: "part", part: wholePart(message, record) };
    }

    const admission = this.#window.add(message, record, this.#now);
    if (admission === "added") return undefined;
    if (admission === "repeat") return { kind: "repeat" };
    const reason = admission === "conflict"
      ? `seq ${message.seq} of this document has already come, with another text`
      : `seq ${message.seq} of this document came too long ago to tell whether this is a repeat`;
    return refuse(new Refusal("seq-conflict", reason, message.docId));
  }
}

function isArchivedPart({ content }: ReadRecord): boolean {
  return content !== null && "messages" in content;
}

/** An archived event is a part already, and stays as it was cut. It has no earlier parts yet. */
export function archivedPart(chunks: ChunkRecord[]): ClosedPart | Refusal {
  const whole = joinChunks(chunks.map(({ content }) => content));
  if (whole instanceof Refusal) return whole;
  const { missing, chunk: _, ...part } = whole;
  return {
    ...part,
    messages: chunks.flatMap((record) =>
      record.content.messages.map((one) => ({ ...one, record }))
    ),
    gaps: missing.map((seq) => [seq, seq + 1]),
    earlier: [],
    bytes: chunks.reduce((sum, record) => sum + sizeOf(record), 0),
  };
}

/** An article is complete as it comes, so it passes the window by and leaves nothing there. */
export function wholePart({ docId, passages, meta }: Article, record: ReadRecord): ClosedPart {
  const messages = passages.map((passage) => ({ ...passage, record }));
  const bytes = sizeOf(record);
  return { docId, part: 0, closedBy: "last", messages, meta, gaps: [], earlier: [], bytes };
}
