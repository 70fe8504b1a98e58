import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Machine } from "./choice.ts";
import { addonBinary, condaPrefix } from "./tfjs/addon_paths.ts";
import { showOneGpu } from "./tfjs/addon_settings.ts";
import { mayUseAddon } from "./load_order.ts";

/** Asks for no permission, and wakes the GPU's driver only if there is an addon that could use it. */
export function probeMachine(): Machine {
  const mayProbe = mayUseAddon();
  if (!mayProbe) return { mayProbe };
  const addon = addonBuild();
  return addon === "other" ? { mayProbe, addon, cudaDevices: cudaDevices() } : { mayProbe, addon };
}

/** Loading TensorFlow to ask it takes seconds. conda's record of the package has the build's name. */
function addonBuild(): Machine["addon"] {
  if (!existsSync(addonBinary())) return "missing";
  const records = join(condaPrefix(), "conda-meta");
  const isForCpu = existsSync(records) &&
    readdirSync(records).some((name) => /^libtensorflow-[^-]+-cpu/.test(name));
  return isForCpu ? "cpu" : "other";
}

const DRIVER_CALLS = {
  cuInit: { parameters: ["u32"], result: "i32" },
  cuDeviceGetCount: { parameters: ["buffer"], result: "i32" },
} as const;

/** Held, because a driver that has started its threads must not be unloaded. */
let driver: Deno.DynamicLibrary<typeof DRIVER_CALLS> | undefined;

function cudaDevices(): number {
  const library = Deno.build.os === "windows" ? "nvcuda.dll" : "libcuda.so.1";
  try {
    driver ??= Deno.dlopen(library, DRIVER_CALLS);
  } catch {
    return 0;
  }
  const { cuInit, cuDeviceGetCount } = driver.symbols;
  showOneGpu();
  const count = new Int32Array(1);
  return cuInit(0) === 0 && cuDeviceGetCount(count) === 0 ? count[0] : 0;
}
