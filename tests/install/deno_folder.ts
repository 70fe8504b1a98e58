import { globSync } from "node:fs";
import { ROOT, succeed } from "../cli/run.ts";

let folder: Promise<string> | undefined;

/** Deno's cache, with all of docl's packages in it, for programs that get no other variable. */
export function denoFolder(): Promise<string> {
  const deno = (...args) => succeed(Deno.execPath(), args, { cwd: ROOT });
  return folder ??= deno("cache", ...globSync("src/deps/*.ts", { cwd: ROOT }))
    .then(() => deno("info", "--json")).then((json) => JSON.parse(json).denoDir);
}
