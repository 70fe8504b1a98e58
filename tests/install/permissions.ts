import { join } from "node:path";
import { ROOT } from "../cli/run.ts";

const PAGE = Deno.readTextFileSync(join(ROOT, "docs/reference/install.md"));

/** The flags that docs/reference/install.md gives for a use, so that the page itself is what is tested. */
export function documentedPermissions(use: string, values: Record<string, string> = {}): string[] {
  const row = PAGE.split("\n").map((line) => line.split("|")).find((row) => row[1]?.trim() === use);
  if (!row) throw new Error(`docs/reference/install.md has no permissions for "${use}"`);
  return row[2].replaceAll("`", "").trim().split(" ")
    .map((flag) => flag.replace(/=([A-Z]+)$/, (_, name) => `=${values[name]}`));
}
