import { join, resolve } from "node:path";
import manifest from "../../deno.json" with { type: "json" };

export const ROOT = resolve(import.meta.dirname, "../..");
export const MAIN = join(ROOT, "src/cli/main.ts");

/** The permissions of `deno task run`. */
export const PERMISSIONS = manifest.tasks.run.split(" ").filter((word) =>
  word.startsWith("--allow")
);

/** Starts a program that sees none of the tester's own settings for docl or for colour. */
export function start(program: string, args: string[], { env, cwd }: RunOptions = {}) {
  const inherited = Object.entries(Deno.env.toObject())
    .filter(([name]) => !/^(DOCL_(?!CACHE)|INIT_CWD$|NO_COLOR$|FORCE_COLOR$)/.test(name));
  return new Deno.Command(program, {
    args,
    cwd,
    clearEnv: true,
    env: { ...Object.fromEntries(inherited), ...env },
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
}

interface RunOptions {
  env?: Record<string, string>;
  cwd?: string;
  stdin?: string | Uint8Array;
}

export async function run(program: string, args: string[], options: RunOptions = {}) {
  const child = start(program, args, options);
  const fed = new Blob([options.stdin ?? ""]).stream().pipeTo(child.stdin).catch(() => {});
  const [{ code, stdout, stderr }] = await Promise.all([child.output(), fed]);
  const decoder = new TextDecoder();
  return { code, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr) };
}

/** Like `run`, but gives standard output, and fails the test unless the program succeeds. */
export async function succeed(program: string, args: string[], options?: RunOptions) {
  const { code, stdout, stderr } = await run(program, args, options);
  if (code !== 0) throw new Error(`${program} ${args.join(" ")} exited with ${code}:\n${stderr}`);
  return stdout;
}

/** Deno's arguments for running the command line. `--quiet` hides a first run's downloads. */
export function doclArguments(args: string[], permissions = PERMISSIONS): string[] {
  return ["run", "--quiet", ...permissions, MAIN, ...args];
}

export function docl(args: string[], options?: RunOptions) {
  return run(Deno.execPath(), doclArguments(args), options);
}

export function parseLines(jsonLines: string) {
  return jsonLines.split("\n").filter(Boolean).map((line) => JSON.parse(line));
}

/** A text in which any working model finds {@linkcode NAMES}. */
export const SENTENCE = "President Maria Santos flew to London on Monday.";
export const NAMES = ["Maria Santos", "London"];

export function namesIn({ entities }): string[] {
  return entities.map((entity) => entity.text);
}
