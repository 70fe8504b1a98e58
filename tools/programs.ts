// Other programs that the project's tasks run.

import { rm } from "node:fs/promises";
import manifest from "../deno.json" with { type: "json" };

/** The heap's settings in `deno task run`, for tools that start docl as a user would. */
export const V8_FLAGS: string[] = manifest.tasks.run.split(" ")
  .filter((word) => word.startsWith("--v8-flags"));

/** Undefined when there is no such program. */
export async function runIfInstalled(
  program: string,
  args: string[],
): Promise<Deno.CommandOutput | undefined> {
  try {
    return await new Deno.Command(program, { args }).output();
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return undefined;
    throw error;
  }
}

export async function isInstalled(program: string): Promise<boolean> {
  return await runIfInstalled(program, ["--version"]) !== undefined;
}

/** Runs a program where the user can watch it. `install` says what provides it. */
export async function runVisibly(
  program: string,
  args: string[],
  { cwd, install = program }: { cwd?: string; install?: string } = {},
): Promise<void> {
  if (!await isInstalled(program)) throw new Error(`${program} was not found. Install ${install}`);
  const { success, code } = await new Deno.Command(program, { args, cwd, stdin: "null" }).spawn()
    .status;
  if (!success) throw new Error(`${program} failed with exit code ${code}`);
}

export async function findConda(): Promise<string | undefined> {
  for (const program of ["micromamba", "mamba", "conda"]) {
    if (await isInstalled(program)) return program;
  }
}

/** Makes the folder `prefix` afresh, with these packages from conda-forge. */
export async function installFromConda(prefix: string, packages: string[]): Promise<void> {
  const conda = await findConda();
  if (!conda) {
    throw new Error(`${packages[0]} comes from conda-forge. Install micromamba, mamba or conda`);
  }
  await rm(prefix, { recursive: true, force: true });
  const channel = ["--override-channels", "--channel", "conda-forge"];
  await runVisibly(conda, [
    "create",
    "--yes",
    "--quiet",
    "--prefix",
    prefix,
    ...channel,
    ...packages,
  ]);
}
