// deno-lint-ignore-file no-import-prefix
import type iconv from "npm:iconv-lite@0.7.3";
import type * as jschardet from "npm:jschardet@4.1.0";

/** Computed, so that they are downloaded only for a file that is not UTF-8. */
const ICONV = "npm:iconv-lite@0.7.3";
const JSCHARDET = "npm:jschardet@4.1.0";

export async function importIconv(): Promise<typeof iconv> {
  return (await import(ICONV)).default;
}

export function importJschardet(): Promise<typeof jschardet> {
  return import(JSCHARDET);
}
