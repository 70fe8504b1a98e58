// What a new user waits for: the first run's download, and the first event.

import { join } from "node:path";
import { V8_FLAGS } from "../../tools/programs.ts";
import { here } from "../processes.ts";

// No --allow-ffi: the default model needs no native code.
const PIPELINE = [
  "run",
  "--quiet",
  ...V8_FLAGS,
  "-R",
  "-E",
  "-N",
  here("../src/cli/main.ts"),
  "pipeline",
];

export async function secondsToFirstEvent(env: Record<string, string> = {}): Promise<number> {
  const started = performance.now();
  const child = new Deno.Command(Deno.execPath(), {
    args: PIPELINE,
    env,
    stdout: "piped",
    stderr: "null",
  }).spawn();
  let seconds: number | undefined;
  for await (const _ of child.stdout) seconds ??= (performance.now() - started) / 1000;
  if (!(await child.status).success) throw new Error("docl pipeline failed");
  return seconds!;
}

/** The unpacked size of the packages that a run with an empty cache fetches. Less is downloaded. */
export async function firstRunBytes(): Promise<number> {
  const cache = await Deno.makeTempDir();
  try {
    await secondsToFirstEvent({ DENO_DIR: cache });
    return bytesIn(join(cache, "npm"));
  } finally {
    await Deno.remove(cache, { recursive: true });
  }
}

function bytesIn(path: string): number {
  const { isDirectory, size } = Deno.lstatSync(path);
  if (!isDirectory) return size;
  return [...Deno.readDirSync(path)].reduce((sum, { name }) => sum + bytesIn(join(path, name)), 0);
}
