import { messageOf } from "../errors.ts";
import type { Position } from "../events/events.ts";
import { parseJson } from "../events/json.ts";
import { readMessage, USUAL_FIELDS } from "../events/message.ts";
import { checkSize, type Content, readValue, Refusal } from "../events/parse_record.ts";
import { bytesOf } from "../files/messages.ts";
import { type FileRecord, madeId, type RecordOptions } from "../files/record.ts";
import type { ReadRecord } from "../stream/read_record.ts";
import type { EventSettings, FieldSettings } from "../stream/settings.ts";

type Settings = Pick<EventSettings, "fields" | "articles">;

/** The file reader's options for a pipeline's fields. Columns that were not named are guessed. */
export function columnsOf({ id, text, seq, texts }: FieldSettings): RecordOptions {
  return {
    idField: id === USUAL_FIELDS.id ? undefined : id,
    textField: text === USUAL_FIELDS.text ? undefined : text,
    seqField: seq === USUAL_FIELDS.seq ? undefined : seq,
    textFields: texts,
  };
}

/** Reads a file's record. The file's `name` and the record's `ordinal` in it make up for an id. */
export function readFileRecord(
  record: FileRecord,
  { offset, position, name, ordinal, settings }: {
    offset: number;
    position: Position;
    name: string;
    ordinal: number;
    settings: Settings;
  },
): ReadRecord {
  const { fields } = settings;
  if ("json" in record) {
    const fallbackId = () => madeId(name, ordinal, record.json);
    return { offset, position, value: record.json, ...readJson(record.json, settings, fallbackId) };
  }
  if ("problem" in record) {
    const { code, reason } = record.problem;
    const content = new Refusal(code, reason);
    const truncated = code === "too-large";
    return { offset, position, value: bytesOf(record, {}), content, truncated };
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
      ? readValue(record.article, { fields, articles: true })
      : readMessage({ ...made }, made.docId, USUAL_FIELDS),
  };
}

function readJson(
  json: string,
  { fields, articles }: Settings,
  madeUpId: () => string,
): { content: Content; parsed?: unknown } {
  const tooLarge = checkSize(json);
  if (tooLarge) return { content: tooLarge };
  let parsed: unknown;
  try {
    parsed = parseJson(json[0] === "\ufeff" ? json.slice(1) : json);
  } catch (error) {
    return { content: new Refusal("invalid-json", `broken JSON: ${messageOf(error)}`) };
  }
  // Where the user has named the id's field, a record that lacks it is a mistake.
  const fallbackId = fields.id === USUAL_FIELDS.id ? madeUpId : undefined;
  return { content: readValue(parsed, { fields, articles, fallbackId }), parsed };
}

/** Roughly the length of its JSON. */
function sizeOf(value: unknown): number {
  if (typeof value === "string") return value.length + 8;
  if (typeof value !== "object" || value === null) return 8;
  return Object.values(value).reduce((sum: number, item) => sum + sizeOf(item), 8);
}
