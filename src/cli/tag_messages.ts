import { messageOf } from "../errors.ts";
import {
  findName,
  ID_NAMES,
  listNames,
  SHORT_TEXT_NAMES,
  TEXT_NAMES,
} from "../files/field_names.ts";
import { Refusal } from "../events/codec.ts";
import { digitsOf, isObject, type JsonObject, parseJson } from "../events/json.ts";
import { USUAL_FIELDS } from "../events/message.ts";
import { checkSize, type Content, readValue } from "../events/parse_record.ts";
import type { NoticeHandler } from "../files/file_error.ts";
import type { EventSettings } from "../stream/settings.ts";

interface Options {
  settings: EventSettings;
  fallbackId: string;
  onNotice?: NoticeHandler;
}

/**
 * Checks a record as the pipeline would, but takes JSON as people have it: the text may be under
 * another common name or be a bare string, and a record without an id is a document of its own.
 */
export function readLeniently(
  json: string,
  options: Options,
): { content: Content; parsed?: unknown } {
  const tooLarge = checkSize(json);
  if (tooLarge) return { content: tooLarge };
  let parsed: unknown;
  try {
    parsed = parseJson(json);
  } catch (error) {
    return { content: new Refusal("invalid-json", `broken JSON: ${messageOf(error)}`) };
  }
  return { content: contentOf(parsed, options), parsed };
}

function contentOf(value: unknown, { settings, fallbackId, onNotice }: Options): Content {
  if (typeof value === "string") return { docId: fallbackId, text: value, last: true };
  if (settings.articles || !isObject(value)) return readValue(value, fallbackId, settings);

  const { fields } = settings;
  const text = fields.text === USUAL_FIELDS.text ? guessTextField(value) : fields.text;
  if (text === undefined) return new Refusal("invalid-message", describeMissingText(value));
  if (text !== fields.text) {
    onNotice?.(`field "${text}" is taken as the text; --text-field chooses another`);
  }
  const isNamed = fields.id !== USUAL_FIELDS.id || value.docId != null;
  const key = isNamed ? undefined : guessId(value) ?? fallbackId;
  const message = readValue(value, key, { fields: { ...fields, text }, articles: false });
  if (!("text" in message) || isNamed) return message;
  const standsAlone = key === fallbackId || (message.seq === undefined && value.last == null);
  return standsAlone ? { ...message, seq: undefined, last: true } : message;
}

function guessTextField(object: JsonObject): string | undefined {
  if ("text" in object || Array.isArray(object.tokens)) return USUAL_FIELDS.text;
  const names = Object.keys(object).filter((name) => typeof object[name] === "string");
  return names[findName(names, [...TEXT_NAMES, ...SHORT_TEXT_NAMES])];
}

function guessId(object: JsonObject): string | undefined {
  const names = Object.keys(object);
  const id = Object.values(object)[findName(names, ID_NAMES)];
  return typeof id === "string" || typeof id === "number" ? String(id) || undefined : digitsOf(id);
}

function describeMissingText(object: JsonObject): string {
  const names = Object.keys(object);
  if (names.length === 0) return "the record is empty";
  const list = names.find((name) => Array.isArray(object[name]) && isObject(object[name][0]));
  return `no text found among ${listNames(names)}; name its field with --text-field` +
    (list ? `, or give only the array under "${list}"; a news API's needs just --articles` : "");
}
