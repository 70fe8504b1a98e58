// The id of a record's document: from its own fields, or from its key.
import { pathsOf, USUAL_SHAPE } from "../files/article_shapes.ts";
import { Refusal } from "./codec.ts";
import { isConnectEnvelope } from "./envelope.ts";
import { anyOf, digitsOf, isContainer, isObject, shown, valueAt, withoutBigInts } from "./json.ts";
import { MAX_ID_LENGTH } from "./limits.ts";
import { type FieldPaths, USUAL_FIELDS } from "./message.ts";
import { type Field, isBlank, RecordFields } from "./record_fields.ts";

/** Debezium adds this to the keys of tables that it routes to one topic. */
const ROUTING_FIELD = "__dbz__physicalTableIdentifier";

/** The fields that may name a record's document, the preferred first. `path` is the user's. */
export function idFields(fields: RecordFields, path: string): Field[] {
  if (path !== USUAL_FIELDS.id) {
    const value = valueAt(fields.json, path);
    return isBlank(value) ? [] : [{ path, value }];
  }
  const found = fields.find("id");
  const plain = found.filter(({ value }) => !isContainer(value));
  return plain.length > 0 ? plain : found;
}

/** Whether an id is a web address, which the row of a delete lacks. */
function isAddress({ path }: Field, { json }: RecordFields): boolean {
  return pathsOf("url", json).includes(path.toLowerCase());
}

/** The document that a key names. A record with one field, such as `{ id: 7 }`, is that field. */
export function idOfKey(key: unknown): string | Refusal | undefined {
  if (key == null || key === "") return undefined;
  if (typeof key === "string" || key instanceof Refusal) return key;
  if (isConnectEnvelope(key)) return idOfKey(key.payload);
  const names = isObject(key) ? Object.keys(key).filter((name) => name !== ROUTING_FIELD) : [];
  if (names.length === 1) return idOfKey(valueAt(key, names[0]));
  return digitsOf(key) ?? JSON.stringify(withoutBigInts(key));
}

/** The article that a tombstone names. Of a key with several fields, that is the id among them. */
export function idOfTombstone(key: unknown, path: string): string | Refusal | undefined {
  const row = isConnectEnvelope(key) ? key.payload : key;
  const isRow = isObject(row) && !(row instanceof Refusal);
  const id = idOfKey(isRow && idFields(new RecordFields(row), path)[0]?.value || key);
  return typeof id === "string" ? checkId(id, "the key") : id;
}

export function checkId(value: unknown, name: string): string | Refusal {
  const id = Number.isSafeInteger(value) ? String(value) : digitsOf(value) ?? value;
  if (typeof id === "string" && id.length <= MAX_ID_LENGTH && !id.includes("\0")) return id;
  const expected = `a whole number or a string of up to ${MAX_ID_LENGTH} characters, with no NUL`;
  return new Refusal("invalid-message", `${name} must be ${expected}, not ${shown(value)}`);
}

/** An article's id: its own, or else its key's, or else the fallback. A row's key comes first. */
export function identify(
  record: RecordFields,
  { fields, key, fallbackId }: { fields: FieldPaths; key?: unknown; fallbackId?(): string },
  isRow: boolean,
): { docId: string; idPath?: string } | Refusal {
  const isNamed = fields.id !== USUAL_FIELDS.id, keyed = idOfKey(key);
  const ids = idFields(record, fields.id);
  const keyField = typeof keyed === "string" ? ids.find((id) => isId(id, keyed)) : undefined;
  let own = ids.at(0);
  if (isRow && !isNamed) {
    own = typeof keyed === "string" ? keyField : ids.find((id) => !isAddress(id, record)) ?? own;
  } else if (own && isAddress(own, record)) {
    // A tombstone will name the article by its key, such as `article_id`.
    own = keyField ?? own;
  }
  const id = own ? own.value : keyed ?? fallbackId?.();
  if (id instanceof Refusal) return id;
  if (id === undefined) {
    const names = anyOf(isNamed ? [fields.id] : USUAL_SHAPE.id);
    return new Refusal("invalid-message", `there is no ${names} to name the article`);
  }
  const docId = checkId(id, own ? `"${own.path}"` : "the key");
  return docId instanceof Refusal ? docId : { docId, idPath: own?.path };
}

export function isId({ value }: Field, id: string | Refusal): boolean {
  return checkId(value, "") === id;
}
