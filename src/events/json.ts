// JSON values whose 64-bit numbers keep all their digits.
import { MAX_NESTING } from "./limits.ts";

export type JsonObject = Record<string, unknown>;

const { rawJSON, isRawJSON } = JSON as unknown as {
  rawJSON(text?: string): unknown;
  isRawJSON(value: unknown): value is { rawJSON: string };
};

/** As `JSON.parse`, but a number that it would round is kept as it was written. */
export function parseJson(text: string): unknown {
  const value = JSON.parse(text);
  // A reviver is slow, and recurses without limit.
  if (!some(value, isHuge, MAX_NESTING) || isTooDeep(value)) return value;
  return JSON.parse(
    text,
    (_, item, context?: { source?: string }) => isHuge(item) ? rawJSON(context?.source) : item,
  );
}

/** The digits of a number that is kept exactly. */
export function digitsOf(value: unknown): string | undefined {
  return typeof value === "bigint" ? String(value) : isRawJSON(value) ? value.rawJSON : undefined;
}

/** The same value, fit for `JSON.stringify`, which refuses a `bigint`. */
export function withoutBigInts(value: unknown): unknown {
  if (!some(value, (item) => typeof item === "bigint", MAX_NESTING)) return value;
  return parseJson(
    JSON.stringify(value, (_, item) => typeof item === "bigint" ? rawJSON(String(item)) : item),
  );
}

export function isTooDeep(value: unknown, levels: number = MAX_NESTING): boolean {
  if (!isContainer(value)) return false;
  if (levels === 0) return true;
  return Object.values(value).some((item) => isTooDeep(item, levels - 1));
}

export function isContainer(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !isRawJSON(value);
}

export function isObject(value: unknown): value is JsonObject {
  return isContainer(value) && !Array.isArray(value);
}

/** Follows a dotted path. A field whose own name has the dots comes first. */
export function valueAt(json: unknown, path: string): unknown {
  if (!isContainer(json)) return undefined;
  if (Object.hasOwn(json, path)) return json[path];
  const dot = path.indexOf(".");
  if (dot < 0) return undefined;
  const head = path.slice(0, dot);
  return Object.hasOwn(json, head) ? valueAt(json[head], path.slice(dot + 1)) : undefined;
}

/** A value in a few words, for an error. */
export function shown(value: unknown): string {
  if (isContainer(value)) return Array.isArray(value) ? "this array" : "an object";
  if (typeof value !== "string") return digitsOf(value) ?? String(value);
  return value.length > 40 ? `a string of ${value.length} characters` : JSON.stringify(value);
}

/** Names in quotes, for an error. */
export function anyOf(names: readonly string[]): string {
  const quoted = names.map((name) => `"${name}"`);
  return quoted.length > 1 ? `${quoted.slice(0, -1).join(", ")} or ${quoted.at(-1)}` : `${quoted}`;
}

function some(value: unknown, test: (item: unknown) => boolean, levels: number): boolean {
  if (typeof value !== "object" || value === null) return test(value);
  return levels > 0 && Object.values(value).some((item) => some(item, test, levels - 1));
}

function isHuge(value: unknown): boolean {
  return typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER;
}
