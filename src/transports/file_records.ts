import { readArticle } from "../events/article.ts";
import { readMessage, USUAL_FIELDS } from "../events/message.ts";
import { bytesOf } from "../files/messages.ts";
import type { FileRecord, RecordOptions } from "../files/record.ts";
import type { Position } from "../events/events.ts";
import type { ReadRecord } from "../stream/read_record.ts";
import type { FieldSettings } from "../stream/settings.ts";
import type { SourceRecord } from "../stream/transport.ts";

/** The file reader's options for a pipeline's fields. Columns that were not named are guessed. */
export function columnsOf({ id, text, seq, texts }: FieldSettings): RecordOptions {
  return {
    idField: id === USUAL_FIELDS.id ? undefined : id,
    textField: text === USUAL_FIELDS.text ? undefined : text,
    seqField: seq === USUAL_FIELDS.seq ? undefined : seq,
    textFields: texts,
  };
}

/** JSON is left to the codec. A row, a text or a feed's item is read as the value that it is. */
export function sourceRecord(
  record: FileRecord,
  { offset, position, fields }: { offset: number; position: Position; fields: FieldSettings },
): SourceRecord | ReadRecord {
  if ("json" in record) return { offset, position, value: record.json };
  if ("problem" in record) {
    const { problem } = record;
    const truncated = problem.code === "too-large";
    return { offset, position, value: bytesOf(record, {}), problem, truncated };
  }
  const made = "article" in record ? record.article : record.message;
  return {
    offset,
    position,
    get value() {
      return bytesOf(record, columnsOf(fields));
    },
    size: sizeOf(made),
    content: "article" in record
      ? readArticle(record.article, undefined, fields)
      : readMessage({ ...made }, undefined, USUAL_FIELDS),
  };
}

/** Roughly the length of its JSON. */
function sizeOf(value: unknown): number {
  if (typeof value === "string") return value.length + 8;
  if (typeof value !== "object" || value === null) return 8;
  return Object.values(value).reduce((sum: number, item) => sum + sizeOf(item), 8);
}
