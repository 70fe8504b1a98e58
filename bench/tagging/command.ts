// One timed run of `docl pipeline`, from JSON Lines on standard input to events on standard output.

import { V8_FLAGS } from "../../tools/programs.ts";
import { DENO, here, pinned } from "../processes.ts";

export interface Work {
  warmUp: string[];
  texts: string[];
}

const NEWLINE = 10;

/** The time on a processor of a process's main thread, and of all its threads. NaN but on Linux. */
function cpuOf(pid: number): { main: number; all: number } {
  if (Deno.build.os !== "linux") return { main: NaN, all: NaN };
  // Deno reads `/proc` only with every permission.
  const paths = `/proc/${pid}/task/${pid}/schedstat /proc/${pid}/task/*/schedstat`;
  const { stdout } = new Deno.Command("sh", { args: ["-c", `cat ${paths}`] }).outputSync();
  const [main, ...all] = new TextDecoder().decode(stdout).trim().split("\n").map(parseFloat);
  return { main, all: all.reduce((a, b) => a + b) };
}

/** The clock starts once the warm-up's events are out, as it starts for spaCy after its own. */
export async function timeCommand(
  { warmUp, texts }: Work,
  { flags, cores }: { flags: string[]; cores: number },
): Promise<{ seconds: number; kibibytes: number; mainShare: number }> {
  const preload = ["--preload", here("peak_memory.ts")];
  const command = [...DENO, ...V8_FLAGS, ...preload, here("../src/cli/main.ts"), "pipeline"];
  const child = (await pinned([...command, "--input", "-", ...flags], cores, {
    stdin: "piped",
    stderr: "piped",
  }))
    .spawn();
  const input = child.stdin.getWriter(), output = child.stdout.getReader();
  const log = new Response(child.stderr).text();
  let id = 0;

  async function tagAll(texts: string[]): Promise<number> {
    const lines = texts.map((text) => `${JSON.stringify({ docId: id++, text, last: true })}\n`);
    const bytes = new TextEncoder().encode(lines.join("")), started = performance.now();
    const written = input.write(bytes);
    for (let left = texts.length; left > 0;) {
      const { value } = await output.read();
      if (!value) throw new Error(`docl pipeline failed:\n${await log}`);
      for (let at = -1; (at = value.indexOf(NEWLINE, at + 1)) >= 0;) left--;
    }
    await written;
    return (performance.now() - started) / 1000;
  }

  await tagAll(warmUp);
  const before = cpuOf(child.pid), seconds = await tagAll(texts), after = cpuOf(child.pid);
  const mainShare = (after.main - before.main) / (after.all - before.all);
  await Promise.all([input.close(), child.status]);
  return { seconds, mainShare, kibibytes: Number(/peak-memory (\d+)/.exec(await log)?.[1]) };
}
