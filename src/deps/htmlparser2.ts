// deno-lint-ignore-file no-import-prefix
import type * as htmlparser2 from "npm:htmlparser2@10.1.0";

export type { Parser } from "npm:htmlparser2@10.1.0";

/** Computed, so that it is downloaded only for a feed or a web page. The version is linkedom's. */
const PACKAGE = "npm:htmlparser2@10.1.0";

export function importHtmlparser2(): Promise<typeof htmlparser2> {
  return import(PACKAGE);
}
