import { FileError, fileName, NotTextError } from "../files/file_error.ts";
import type { InputFile } from "../files/folders.ts";
import type { FileRecord, RecordOptions } from "../files/record.ts";
import { readRecords } from "../files/records.ts";
import { Refusal } from "../events/parse_record.ts";
import type { WindowSettings } from "../stream/settings.ts";
import { type ClosedPart, WindowBuffer } from "../stream/window.ts";
import { toMessage } from "./tag_messages.ts";

/** A file to tag, or the records that stand for one. */
export interface Source extends InputFile {
  /** The path as the user wrote it, which names documents that have no id. */
  name: string;
  records?: FileRecord[];
}

/** A document, or one part of it. */
export interface Job {
  part: ClosedPart;
  path: string;
  /** Roughly how many bytes of the file come before it. */
  at: number;
}

interface Options extends RecordOptions {
  window: WindowSettings;
}

/** Streams a file's documents in the order of their first messages, with what could not be used. */
export async function* readJobs(source: Source, options: Options): AsyncGenerator<Job | FileError> {
  const { path, name } = source;
  const queue = new JobQueue(path, options.window);
  let [batchStart, bytesRead, count] = [0, 0, 0];
  const onBytes = (bytes: number) => bytesRead += bytes;
  try {
    const batches = source.records
      ? [source.records]
      : readRecords(path, { ...options, name, onBytes, fallback: "text" });
    for await (const records of batches) {
      for (const [i, record] of records.entries()) {
        const at = batchStart + (bytesRead - batchStart) * i / records.length;
        const index = count++;
        const reason = queue.add(record, { ...options, at, index, fallbackId: `${name}#${count}` });
        if (reason) yield new FileError(reason, { path, line: record.line });
        yield* queue.takeReady();
      }
      if (records.length > 0) batchStart = bytesRead;
    }
    if (count === 0) options.onNotice?.(`${fileName(path)}: there is nothing to tag`);
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    if (source.inFolder && error instanceof NotTextError) {
      options.onNotice?.(`skipped ${error.message}`);
    } else yield error;
  }
  yield* queue.takeReady({ atEnd: true });
}

interface Slot {
  part?: ClosedPart;
  at: number;
  bytes: number;
  next?: Slot;
}

/** The pipeline's window gathers messages into parts, and this puts those back in input order. */
class JobQueue {
  readonly #window: WindowBuffer;
  readonly #open = new Map<string, Slot>();
  #first?: Slot;
  #last?: Slot;
  #length = 0;
  #bytes = 0;

  constructor(readonly path: string, readonly limits: WindowSettings) {
    this.#window = new WindowBuffer(limits);
  }

  /** Gives the reason if the record cannot be used. */
  add(
    record: FileRecord,
    options: RecordOptions & { at: number; index: number; fallbackId: string },
  ): string | undefined {
    const position = { file: this.path, line: record.line, index: options.index };
    const message = toMessage(record, options);
    if (message instanceof Refusal) return message.reason;
    const value = "json" in record ? record.json : message.text;
    const admission = this.#window.add(message, { offset: options.index, position, value }, 0);
    if (admission === "repeat") return;
    if (admission !== "added") return `seq ${message.seq} of this document has already come`;

    const slot = this.#open.get(message.docId) ?? this.#append(message.docId, options.at);
    slot.bytes += value.length;
    this.#bytes += value.length;
    for (let part; (part = this.#window.nextClosed(0));) this.#fill(part);
    // Only a checkpoint has a use for these.
    this.#window.takeChanges();
  }

  *takeReady({ atEnd = false } = {}): Generator<Job> {
    for (let slot; (slot = this.#first);) {
      if (!slot.part) {
        // A document that never ends must not hold back all the others without bound.
        const { maxOpen, maxOpenBytes } = this.limits;
        if (!atEnd && this.#length <= maxOpen && this.#bytes <= maxOpenBytes) return;
        this.#fill({ ...this.#window.nextAtEnd(0)!, closedBy: atEnd ? "end" : "capacity" });
        continue;
      }
      this.#first = slot.next;
      this.#length--;
      this.#bytes -= slot.bytes;
      yield { part: slot.part, path: this.path, at: slot.at };
    }
  }

  #append(docId: string, at: number): Slot {
    const slot: Slot = { at, bytes: 0 };
    if (this.#first) this.#last!.next = slot;
    else this.#first = slot;
    this.#last = slot;
    this.#length++;
    this.#open.set(docId, slot);
    return slot;
  }

  #fill(part: ClosedPart): void {
    this.#open.get(part.docId)!.part = part;
    this.#open.delete(part.docId);
  }
}
