import type { Content } from "../events/parse_record.ts";
import type { RecordBatch, SourceRecord } from "./transport.ts";

/**
 * A record with what it holds. A source whose records need not be bytes, such as a file, reads them
 * itself. Its `value` is then only got for a dead letter.
 */
export interface ReadRecord extends SourceRecord {
  content: Content;
  /** Stands in for the length of `value`. */
  size?: number;
  /** The JSON value, where the source has parsed one. */
  parsed?: unknown;
}

export interface ReadBatch extends RecordBatch {
  records: ReadRecord[];
}

export function sizeOf(record: SourceRecord & { size?: number }): number {
  return record.size ?? record.value?.length ?? 0;
}
