import type { Logger } from "../log.ts";
import { type EngineName, isForGpu } from "./engine_name.ts";

/** What `auto` knows of a machine. Facts that could not matter any more may be left out. */
export interface Machine {
  /** Whether the program may read the environment and files, and load native code. */
  mayProbe: boolean;
  /** `other` is any build of the TensorFlow addon that is not known to be for the CPU alone. */
  addon?: "missing" | "cpu" | "other";
  /** How many GPUs the NVIDIA driver reports. It never reports a software device. */
  cudaDevices?: number;
}

export interface Plan {
  /** The first of these that works is taken. */
  engines: EngineName[];
  /** Why they start with the one that they do. */
  reason: string;
}

/**
 * `auto` takes a GPU only for someone who has set up CUDA for docl. It never takes `webgpu`, which
 * does not say whether an adapter is discrete, and an integrated one may well lose to the CPU.
 */
export function planAuto({ mayProbe, addon, cudaDevices }: Machine): Plan {
  const onCpu = (reason: string): Plan => ({ engines: ["wasm"], reason });
  if (!mayProbe) return onCpu("looking for a GPU needs --allow-env, --allow-read and --allow-ffi");
  if (addon === "cpu") return onCpu("the TensorFlow addon is built for the CPU alone");
  if (addon !== "other") return onCpu("the TensorFlow addon, which cuda needs, is not set up");
  if (!cudaDevices) return onCpu("no NVIDIA driver reports a GPU");
  return {
    engines: ["cuda", "wasm"],
    reason: "the TensorFlow addon is set up, and the NVIDIA driver reports a GPU",
  };
}

/** What was opened, and how that came about. */
export interface Choice {
  name: EngineName;
  /** What it runs on, in words. */
  device: string;
  reason: string;
  /** Why `auto` did not take its first choice. */
  passedOver?: string;
}

/** The CPU is the ordinary case, so it is said only at the `debug` level. */
export function logChoice(logger: Logger, { name, device, reason, passedOver }: Choice): void {
  if (passedOver) return logger.warn(`using the slower ${name} engine`, { reason: passedOver });
  const level = isForGpu(name) ? "info" : "debug";
  // `loadTagger` takes a logger that has only `warn`.
  logger[level]?.(`using the ${name} engine`, { device, reason });
}
