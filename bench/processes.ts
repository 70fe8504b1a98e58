// Each timed run is a process of its own, so that its caches start cold.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { cacheDir } from "../src/cache_dir.ts";
import { installFromConda, isInstalled } from "../tools/programs.ts";

export const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export const DENO = [
  Deno.execPath(),
  "run",
  "--quiet",
  "--allow-read",
  "--allow-env",
  "--allow-ffi",
];

const ONE_THREAD = {
  OMP_NUM_THREADS: "1",
  MKL_NUM_THREADS: "1",
  OPENBLAS_NUM_THREADS: "1",
  TF_NUM_INTRAOP_THREADS: "1",
  TF_NUM_INTEROP_THREADS: "1",
};

/** Releases before this one are much slower, which would flatter docl. */
export const OLDEST_SPACY = "3.8.16";

export const SPACY_LANGUAGES = ["de", "es", "fr", "it", "nl", "pt"];

const SPACY = [`spacy>=${OLDEST_SPACY},<3.9`, "click"];

const PYTHON_PACKAGES = {
  spacy: [...SPACY, "spacy-model-en_core_web_sm"],
  "spacy-languages": [
    ...SPACY,
    ...SPACY_LANGUAGES.map((code) => `spacy-model-${code}_core_news_md`),
  ],
  torch: ["pytorch-cpu", "transformers"],
};

/** A Python that has the peer's packages, from conda-forge the first time. */
export async function pythonWith(peer: keyof typeof PYTHON_PACKAGES): Promise<string> {
  const prefix = cacheDir(peer === "torch" ? peer : `${peer}-${OLDEST_SPACY}`);
  const python = join(prefix, "bin", "python");
  if (!existsSync(python)) await installFromConda(prefix, PYTHON_PACKAGES[peer]);
  return python;
}

/** A program that is held to the first `cores` cores. */
export async function pinned(
  command: string[],
  cores: number,
  options: Deno.CommandOptions = {},
): Promise<Deno.Command> {
  // Pinning holds every thread to the cores: docl's main thread and its compilers too.
  const pin = await isInstalled("taskset") ? ["taskset", "--cpu-list", `0-${cores - 1}`] : [];
  const [program, ...args] = [...pin, ...command];
  return new Deno.Command(program, {
    args,
    env: ONE_THREAD,
    stdout: "piped",
    stderr: "inherit",
    ...options,
  });
}

/** Runs a program on its first `cores` cores, and gives the JSON that it prints. */
export async function runPinned<Result>(command: string[], cores = 1): Promise<Result> {
  const { success, stdout } = await (await pinned(command, cores)).output();
  if (!success) throw new Error(`${command.join(" ")} failed`);
  return JSON.parse(new TextDecoder().decode(stdout));
}

/** A temporary file that holds `work` as JSON. */
export async function workFile(work: unknown): Promise<{ path: string } & AsyncDisposable> {
  const path = await Deno.makeTempFile({ suffix: ".json" });
  await Deno.writeTextFile(path, JSON.stringify(work));
  return { path, [Symbol.asyncDispose]: () => Deno.remove(path) };
}
