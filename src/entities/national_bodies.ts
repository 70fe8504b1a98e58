import type { Cues } from "../lang/cues.ts";

/** One key for the ways to name a body: `Ministry of Defence` and `Defense Ministry`. */
export function bodyKey(key: string, { bodyForms = [] }: Cues): string {
  for (const [pattern, form] of bodyForms) key = key.replace(pattern, form);
  return key;
}

/** The id of a country's own supreme court or ministry, where the base does not have it. */
export function bodyId(key: string, country: string): string {
  return `name:${key.replaceAll(" ", "-")}:${country.toLowerCase()}`;
}
