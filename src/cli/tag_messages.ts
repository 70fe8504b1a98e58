import { messageOf } from "../errors.ts";
import {
  findName,
  ID_NAMES,
  listNames,
  SHORT_TEXT_NAMES,
  TEXT_NAMES,
} from "../files/field_names.ts";
import type { FileRecord, RecordOptions } from "../files/record.ts";
import type { CheckedMessage } from "../events/message.ts";
import { parseRecord, Refusal } from "../events/parse_record.ts";
import type { FieldSettings } from "../stream/settings.ts";

const FIELDS: FieldSettings = { id: "docId", text: "text", seq: "seq", last: "last", meta: "meta" };

type JsonObject = Record<string, unknown>;

/**
 * Checks a record as the pipeline would, but takes JSON as people have it: the text may be under
 * another common name or be a bare string, and a record without an id is a document of its own.
 */
export function toMessage(
  record: FileRecord,
  options: RecordOptions & { fallbackId: string },
): CheckedMessage | Refusal {
  if ("problem" in record) return new Refusal(record.problem.code, record.problem.reason);
  if ("message" in record) return parseRecord({ value: JSON.stringify(record.message) }, FIELDS);

  const { json: value } = record;
  const { idField, textField, seqField = FIELDS.seq, fallbackId, onNotice } = options;
  let json: unknown;
  try {
    json = JSON.parse(value);
  } catch (error) {
    return new Refusal("invalid-json", `broken JSON: ${messageOf(error)}`);
  }
  if (typeof json === "string") {
    return toMessage(
      { ...record, message: { docId: fallbackId, text: json, last: true } },
      options,
    );
  }
  if (!isObject(json)) return parseRecord({ value }, FIELDS);

  const text = textField ?? guessTextField(json);
  if (text === undefined) return new Refusal("invalid-message", describeMissingText(json));
  if (!textField && text !== FIELDS.text) {
    onNotice?.(`field "${text}" is taken as the text; --text-field chooses another`);
  }
  const isNamed = idField !== undefined || json.docId != null;
  const key = isNamed ? undefined : guessId(json, value) ?? fallbackId;
  const fields = { ...FIELDS, id: idField ?? FIELDS.id, text, seq: seqField };
  const message = parseRecord({ value, key }, fields);
  if (message instanceof Refusal || isNamed) return message;
  const standsAlone = key === fallbackId || (message.seq === undefined && json.last == null);
  return standsAlone ? { ...message, seq: undefined, last: true } : message;
}

function guessTextField(object: JsonObject): string | undefined {
  if ("text" in object || Array.isArray(object.tokens)) return FIELDS.text;
  const names = Object.keys(object).filter((name) => typeof object[name] === "string");
  return names[findName(names, [...TEXT_NAMES, ...SHORT_TEXT_NAMES])];
}

function guessId(object: JsonObject, source: string): string | undefined {
  const names = Object.keys(object);
  const name = names[findName(names, ID_NAMES)];
  const id = name === undefined ? undefined : object[name];
  if (typeof id === "string") return id || undefined;
  if (typeof id !== "number") return undefined;
  if (Number.isSafeInteger(id)) return String(id);
  // Parsing has rounded a 64-bit id, so its digits are taken from the source.
  return source.match(/(?<=:\s{0,9})-?\d[\d.e+-]*/gi)?.find((digits) => Number(digits) === id);
}

function describeMissingText(object: JsonObject): string {
  const names = Object.keys(object);
  if (names.length === 0) return "the record is empty";
  const list = names.find((name) => Array.isArray(object[name]) && isObject(object[name][0]));
  return `no text found among ${listNames(names)}; name its field with --text-field` +
    (list ? `, or give only the array under "${list}"` : "");
}

function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
