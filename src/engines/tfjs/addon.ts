import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import type { Tensor, Tfjs } from "../../deps/tfjs.ts";
import { addonBinary, addonPackage, condaPrefix } from "./addon_paths.ts";
import { addonSettings, showOneGpu } from "./addon_settings.ts";
import { noteAddonLoaded } from "../load_order.ts";

type Attribute = number | boolean | { type: "float32" };

/** tfjs-node-gpu, and a way to TensorFlow's own kernels, which TensorFlow.js does not wrap. */
export interface Addon {
  tf: Tfjs;
  usesGpu: boolean;
  /** A number among the inputs is passed as a 64-bit scalar; among the attributes, as a float. */
  execute(
    kernel: string,
    attributes: Record<string, Attribute>,
    inputs: (Tensor | number)[],
    outputs: number,
  ): Tensor[];
}

interface NativeBackend {
  isUsingGpuDevice: boolean;
  binding: Record<string, number>;
  tensorMap: { set(dataId: object, entry: { id: number; values: null }): void };
  getInputTensorIds(inputs: unknown[]): number[];
  executeMultipleOutputs(
    kernel: string,
    attributes: unknown[],
    inputs: unknown[],
    outputs: number,
  ): Tensor[];
}

let addon: Addon | undefined;

/** TensorFlow reads its settings from the environment once, so only a process's first call sets them. */
export function loadAddon({ gpu }: { gpu: boolean }): Addon {
  if (addon) return addon;
  if (!existsSync(addonBinary())) {
    throw new Error(
      "the TensorFlow addon is not set up. Run `deno task setup:tensorflow` in docl's folder" +
        (gpu ? ", or `deno task setup:tensorflow --cuda` for an NVIDIA GPU" : ""),
    );
  }
  if (gpu) showOneGpu();
  else Deno.env.set("CUDA_VISIBLE_DEVICES", "-1");
  for (const [name, value] of Object.entries(addonSettings(Deno.env.toObject(), condaPrefix()))) {
    Deno.env.set(name, value);
  }

  const require = createRequire(join(addonPackage(), "package.json"));
  // The package calls these two, which Node and Deno have dropped.
  const util = require("node:util");
  util.isNullOrUndefined ??= (value: unknown) => value === null || value === undefined;
  util.isArray ??= Array.isArray;
  const tf: Tfjs = require("./dist/index.js");
  noteAddonLoaded();
  tf.enableProdMode();
  const { Int64Scalar } = require("./dist/int64_tensors.js");
  const backend = tf.backend() as unknown as NativeBackend;
  const { binding } = backend;

  const describe = ([name, value]: [string, Attribute]) => {
    if (typeof value === "object") {
      return { name, type: binding.TF_ATTR_TYPE, value: binding.TF_FLOAT };
    }
    return {
      name,
      type: typeof value === "number" ? binding.TF_ATTR_FLOAT : binding.TF_ATTR_BOOL,
      value,
    };
  };
  // The backend makes a native tensor for each Int64Scalar that it is given, and never frees it. So
  // each value is made once, and stands in the backend's table like any other tensor.
  const scalars = new Map<number, { dataId: object }>();
  const scalar = (value: number) => {
    if (!scalars.has(value)) {
      const [id] = backend.getInputTensorIds([new Int64Scalar(value)]);
      const dataId = {};
      backend.tensorMap.set(dataId, { id, values: null });
      scalars.set(value, { dataId });
    }
    return scalars.get(value);
  };
  return addon = {
    tf,
    usesGpu: backend.isUsingGpuDevice,
    execute: (kernel, attributes, inputs, outputs) =>
      backend.executeMultipleOutputs(
        kernel,
        Object.entries(attributes).map(describe),
        inputs.map((input) => typeof input === "number" ? scalar(input) : input),
        outputs,
      ),
  };
}
