// What Kafka Connect and Debezium wrap around a row.
import { isObject, isTooDeep, type JsonObject, parseJson } from "./json.ts";

/** A record's value, out of its envelopes. */
export interface Unwrapped {
  /** The row: after the change, or before it for a delete. */
  row: unknown;
  /** The path to the row, with a last dot, such as `payload.after.`. */
  prefix: string;
  /** Set where a database's log is the source. */
  change?: "write" | "delete" | "other";
}

const CHANGES: Record<string, Unwrapped["change"]> = {
  c: "write",
  r: "write",
  u: "write",
  d: "delete",
  t: "other",
  m: "other",
};

export function unwrap(value: unknown): Unwrapped {
  const prefix = isConnectEnvelope(value) ? "payload." : "";
  const inner = parsedIfObject(isConnectEnvelope(value) ? value.payload : value);
  if (!isObject(inner)) return { row: inner, prefix };

  const { op, __deleted: isDeleted } = inner;
  const isChangeEvent = typeof op === "string" && Object.hasOwn(CHANGES, op) &&
    ("after" in inner || "before" in inner || (isObject(inner.source) && "ts_ms" in inner));
  if (isChangeEvent) {
    const side = op === "d" ? "before" : "after";
    return { row: parsedIfObject(inner[side]), prefix: `${prefix}${side}.`, change: CHANGES[op] };
  }
  // Debezium's ExtractNewRecordState takes the envelope off, and can mark deletes instead.
  return {
    row: inner,
    prefix,
    change: isDeleted === true || isDeleted === "true" ? "delete" : undefined,
  };
}

/** `JsonConverter` writes keys and values so, unless `schemas.enable` is false. */
export function isConnectEnvelope(value: unknown): value is JsonObject {
  return isObject(value) && "schema" in value && "payload" in value &&
    Object.keys(value).length === 2;
}

/** A source without a schema, and Debezium's for MongoDB, give the row as a string of JSON. */
function parsedIfObject(value: unknown): unknown {
  if (typeof value !== "string" || !/^\s*\{\s*"/.test(value)) return value;
  try {
    const parsed = parseJson(value);
    return isTooDeep(parsed) ? value : parsed;
  } catch {
    return value;
  }
}
