// deno-lint-ignore-file no-import-prefix
import type * as webgpu from "npm:@tensorflow/tfjs-backend-webgpu@4.22.0";
import type * as core from "npm:@tensorflow/tfjs-core@4.22.0";

export type { Tensor } from "npm:@tensorflow/tfjs-core@4.22.0";
export type WebGpuBackend = webgpu.WebGPUBackend;
export type Tfjs = typeof core;

/** The package that `deno task setup:tensorflow` installs; importing it by name would download it. */
export const TFJS_NODE = { name: "@tensorflow/tfjs-node-gpu", version: "4.22.0" } as const;

/** Deno downloads a package that a literal `import()` names, even if the call is never made. */
function importPart<Exports>(part: string): Promise<Exports> {
  return import(`npm:@tensorflow/tfjs-${part}@4.22.0`);
}

export async function importTfjsWithWebGpu(): Promise<
  { tf: Tfjs; WebGPUBackend: typeof webgpu.WebGPUBackend }
> {
  const tf = await importPart<Tfjs>("core");
  const { WebGPUBackend } = await importPart<typeof webgpu>("backend-webgpu");
  return { tf, WebGPUBackend };
}

/** With the backend named `cpu`, whose kernels are plain JavaScript. */
export async function importTfjsWithJavaScript(): Promise<Tfjs> {
  const tf = await importPart<Tfjs>("core");
  // Or it warns of each kernel that the addon's copy of the backend has registered already.
  tf.enableProdMode();
  await importPart("backend-cpu");
  return tf;
}
