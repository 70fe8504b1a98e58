import { parseRecord, Refusal } from "../events/parse_record.ts";
import type { EventSettings } from "./settings.ts";
import type { Progress, RecordBatch, SourceRecord } from "./transport.ts";
import { type ClosedPart, WindowBuffer } from "./window.ts";

/** What a record, or the passing of time, leads to. */
export type Outcome =
  | { kind: "part"; part: ClosedPart }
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
  #settings: EventSettings;
  #window: WindowBuffer;
  #now = 0;
  #next: number;
  /** Pending offsets of the restored checkpoint that have not been read again. */
  #toReplay: Set<number>;
  #moved = false;

  constructor(settings: EventSettings, resume?: Progress) {
    this.#settings = settings;
    this.#window = new WindowBuffer(settings.window, resume?.documents);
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
  *accept({ records, waitedMs = 0, next = 0 }: RecordBatch): Generator<Outcome> {
    this.#now += waitedMs;
    for (const record of records) {
      if (record.offset < this.#next && !this.#toReplay.delete(record.offset)) continue;
      this.#moveTo(record.offset + 1);
      const outcome = this.#admit(record);
      if (outcome) yield outcome;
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
  }

  /** Closes all that is open, because the input has ended. */
  end(): Generator<Outcome> {
    return this.#parts(() => this.#window.nextAtEnd(this.#now));
  }

  takeProgress(): Progress {
    this.#moved = false;
    const pending = [...this.#window.openOffsets(), ...this.#toReplay].sort((a, b) => a - b);
    return { checkpoint: { next: this.#next, pending }, documents: this.#window.takeChanges() };
  }

  /** For a channel that stores no progress. */
  dropProgress(): void {
    this.#moved = false;
    this.#window.takeChanges();
  }

  #moveTo(next: number): void {
    if (next <= this.#next) return;
    this.#next = next;
    this.#moved = true;
  }

  *#parts(close: () => ClosedPart | undefined): Generator<Outcome> {
    for (let part; (part = close());) yield { kind: "part", part };
  }

  #admit(record: SourceRecord): Outcome | undefined {
    const { value, key, problem } = record;
    const refuse = (why: Refusal): Outcome => ({ kind: "refused", record, why });
    if (problem) return refuse(new Refusal(problem.code, problem.reason));
    if (value === null) return { kind: "tombstone" };
    const message = parseRecord({ value, key }, this.#settings.fields);
    if (message instanceof Refusal) return refuse(message);

    const admission = this.#window.add(message, record, this.#now);
    if (admission === "added") return undefined;
    if (admission === "repeat") return { kind: "repeat" };
    const reason = admission === "conflict"
      ? `seq ${message.seq} of this document has already come, with another text`
      : `seq ${message.seq} of this document came too long ago to tell whether this is a repeat`;
    return refuse(new Refusal("seq-conflict", reason, message.docId));
  }
}
