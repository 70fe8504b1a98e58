import { existsSync } from "node:fs";
import { join } from "node:path";

const DEFAULTS = {
  TF_CPP_MIN_LOG_LEVEL: "2",
  TF_FORCE_GPU_ALLOW_GROWTH: "true",
  // oneDNN plans and caches for each new shape, and here shapes are ever new.
  TF_ENABLE_ONEDNN_OPTS: "0",
  // From Ampere on, products are otherwise rounded to 10 bits, which fails the engine check.
  NVIDIA_TF32_OVERRIDE: "0",
};

/** The variables to set before TensorFlow loads. What the user has set in `env` is kept. */
export function addonSettings(
  env: Record<string, string>,
  condaPrefix: string,
): Record<string, string> {
  const settings = Object.fromEntries(Object.entries(DEFAULTS).filter(([name]) => !(name in env)));
  // Some GPU kernels are compiled at run time, by a compiler that TensorFlow has to be shown.
  const flags = env.XLA_FLAGS ?? "", flag = "--xla_gpu_cuda_data_dir";
  if (existsSync(join(condaPrefix, "nvvm", "libdevice")) && !flags.includes(flag)) {
    settings.XLA_FLAGS = `${flags} ${flag}="${condaPrefix}"`.trim();
  }
  return settings;
}

/**
 * tfjs-node keeps tensors on the last card while TensorFlow computes on the first, so only one is
 * shown unless the user chooses. The driver reads this when it is first woken, so call it before.
 */
export function showOneGpu(): void {
  if (!Deno.env.has("CUDA_VISIBLE_DEVICES")) Deno.env.set("CUDA_VISIBLE_DEVICES", "0");
}
