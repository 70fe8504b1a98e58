// deno-lint-ignore-file no-import-prefix
import type * as prom from "npm:prom-client@15.1.3";

/** Computed, so that it is downloaded only where metrics are served. */
const PACKAGE = "npm:prom-client@15.1.3";

export async function importPromClient(): Promise<typeof prom> {
  return (await import(PACKAGE)).default;
}
