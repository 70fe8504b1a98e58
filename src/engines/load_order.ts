// What libtensorflow asks of the other native libraries in its process.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { condaPrefix } from "./tfjs/addon_paths.ts";

/** The environment is the one place that all of a process's threads see. Children inherit it. */
const LOADED_IN = "DOCL_ADDON_PROCESS";

/** Held, so that it is not unloaded. */
let cppRuntime: unknown;

/** Whether the addon could be looked for and loaded without a prompt. */
export function mayUseAddon(): boolean {
  return (["env", "read", "ffi"] as const)
    .every((name) => Deno.permissions.querySync({ name }).state === "granted");
}

/**
 * A process keeps the first C++ runtime that it loads. ONNX Runtime or a graphics driver would take
 * the system's, which can be too old for conda-forge's libtensorflow, and the addon could then not
 * load after it. So where the addon has brought a newer one, that goes first.
 */
export function preferAddonCppRuntime(): void {
  const runtime = mayUseAddon() && join(condaPrefix(), "lib", "libstdc++.so.6");
  if (runtime && existsSync(runtime)) cppRuntime ??= Deno.dlopen(runtime, {});
}

export function noteAddonLoaded(): void {
  Deno.env.set(LOADED_IN, String(Deno.pid));
}

export function isAddonLoaded(): boolean {
  return mayUseAddon() && Deno.env.get(LOADED_IN) === String(Deno.pid);
}
