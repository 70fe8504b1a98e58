import type { ArchivedPart } from "../events/archived.ts";
import { type ReadRecord, sizeOf } from "./read_record.ts";

/** A record that holds an archived event, or a chunk of one. */
export type ChunkRecord = ReadRecord & { content: ArchivedPart };

/**
 * Holds the chunks of archived events until all of an event's are in. They follow one another under
 * their key, but those of other documents may lie between them.
 */
export class ChunkBuffer {
  /** By `docId`, the oldest first. */
  #held = new Map<string, ChunkRecord[]>();
  /** Those whose event can no longer be completed. */
  #orphans: ChunkRecord[] = [];
  #bytes = 0;

  constructor(private readonly maxBytes: number) {}

  /** Gives all of an event's records once this is the last. Take the orphans after each call. */
  add(record: ChunkRecord): ChunkRecord[] | undefined {
    const { docId, chunk: { index, count } = { index: 0, count: 1 } } = record.content;
    if (index !== (this.#held.get(docId)?.length ?? 0)) this.#giveUp(docId);
    const held = this.#held.get(docId) ?? [];
    if (index !== held.length) return void this.#orphans.push(record);
    held.push(record);
    this.#held.set(docId, held);
    this.#bytes += sizeOf(record);
    if (held.length === count) return this.#release(docId);
    while (this.#bytes > this.maxBytes) this.#giveUp(this.#held.keys().next().value!);
  }

  /** No more chunks will come. */
  end(): void {
    for (const docId of this.#held.keys()) this.#giveUp(docId);
  }

  takeOrphan(): ChunkRecord | undefined {
    return this.#orphans.shift();
  }

  /** Of all the records that are still here. */
  offsets(): number[] {
    return [this.#orphans, ...this.#held.values()].flat().map(({ offset }) => offset);
  }

  #giveUp(docId: string): void {
    this.#orphans = this.#orphans.concat(this.#release(docId));
  }

  #release(docId: string): ChunkRecord[] {
    const held = this.#held.get(docId) ?? [];
    this.#held.delete(docId);
    for (const record of held) this.#bytes -= sizeOf(record);
    return held;
  }
}
