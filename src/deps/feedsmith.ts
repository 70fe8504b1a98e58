// deno-lint-ignore-file no-import-prefix
import type * as feedsmith from "npm:feedsmith@3.0.1";

export type { AnyFeed } from "npm:feedsmith@3.0.1";

/** Computed, so that it is downloaded only for an RSS or Atom file. */
const PACKAGE = "npm:feedsmith@3.0.1";

export function importFeedsmith(): Promise<typeof feedsmith> {
  return import(PACKAGE);
}
