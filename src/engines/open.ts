import { messageOf } from "../errors.ts";
import { type Model, withOwnWeights } from "../model/model.ts";
import type { Runner } from "../labelling/inference.ts";
import { type Choice, type Plan, planAuto } from "./choice.ts";
import { type EngineName, type EngineSettings, isForGpu, type Precision } from "./engine_name.ts";
import { probeMachine } from "./probe.ts";
import { WasmRunner } from "./wasm/runner.ts";

export interface Engine extends Choice {
  runner: Runner & AsyncDisposable;
  /**
   * How many characters of different documents may share batches. On the CPU only `wasm` packs,
   * since with the others rounding could make a document's entities depend on another document.
   */
  packing: number;
}

type EngineModel = Pick<Model, "manifest" | "weights">;
type Opened = Pick<Engine, "runner" | "device">;

const CPU = "the CPU";
const CPU_LIMITS = { tokens: 2048, padding: 256 };
const CUDA_LIMITS = { tokens: 16_384, padding: 4096 };
/** The memory's keys for this many tokens fit the 128 MiB that every adapter allows a tensor. */
const WEBGPU_LIMITS = { tokens: 8192, padding: 4096 };
const GPU_PACKING = 500_000;
/** Enough to fill its lanes, and to keep each step's code and weights in the processor's caches. */
const WASM_PACKING = 16_000;

/** An engine that was asked for by name either runs or is an error. */
export async function openEngine(
  model: EngineModel,
  { engine, precision }: EngineSettings,
): Promise<Engine> {
  if (engine === "auto") {
    return await openFirst(model, { ...planAuto(probeMachine()), precision });
  }
  try {
    const opened = await OPENERS[engine](
      engine === "wasm" ? model : withOwnWeights(model),
      precision,
    );
    const packing = isForGpu(engine) ? GPU_PACKING : engine === "wasm" ? WASM_PACKING : 0;
    return { ...opened, name: engine, packing, reason: "it was asked for" };
  } catch (cause) {
    throw new Error(`the ${engine} engine cannot run: ${messageOf(cause)}`, { cause });
  }
}

/** Opens the first engine of a plan that runs and, if it is for a GPU, gives the known result. */
export async function openFirst(
  model: EngineModel,
  { engines, reason, precision }: Plan & { precision: Precision },
  open = openEngine,
): Promise<Engine> {
  const failures: string[] = [];
  for (const engine of engines) {
    try {
      if (isForGpu(engine)) {
        const { checkEngine } = await import("./check.ts");
        await checkEngine(async (seeded) => (await open(seeded, { engine, precision })).runner);
      }
      const passedOver = failures.join("; ") || undefined;
      return { ...await open(model, { engine, precision }), reason, passedOver };
    } catch (error) {
      const message = messageOf(error), subject = `the ${engine} engine`;
      failures.push(message.startsWith(subject) ? message : `${subject} failed: ${message}`);
    }
  }
  throw new Error(failures.join("; "));
}

// Only the default engine's code is loaded at start-up.
const OPENERS: Record<EngineName, (model: EngineModel, precision: Precision) => Promise<Opened>> = {
  async onnx(model, precision) {
    const { loadOnnxRuntime } = await import("./onnx/load.ts");
    const { OnnxRunner } = await import("./onnx/runner.ts");
    const runner = new OnnxRunner(await loadOnnxRuntime(), model, precision === "int8");
    return { runner, device: CPU };
  },
  wasm: async (_, precision) => ({ runner: await WasmRunner.open(precision), device: CPU }),
  async webgpu({ manifest, weights }) {
    const { loadWebGpu } = await import("./webgpu/backend.ts");
    const { describeAdapter, throwingErrors } = await import("./webgpu/device.ts");
    const { TfjsRunner } = await import("./tfjs/runner.ts");
    const backend = await loadWebGpu();
    const runner = await throwingErrors(
      backend.device,
      () => Promise.resolve(new TfjsRunner(backend, manifest.network, weights, WEBGPU_LIMITS)),
    );
    return { runner, device: describeAdapter(backend.info) };
  },
  tensorflow: (model) => openTensorFlow(model, false),
  cuda: (model) => openTensorFlow(model, true),
};

async function openTensorFlow({ manifest, weights }: EngineModel, gpu: boolean): Promise<Opened> {
  const { loadAddon } = await import("./tfjs/addon.ts");
  const { fusedLstm } = await import("./tfjs/lstm.ts");
  const { TfjsRunner } = await import("./tfjs/runner.ts");
  const addon = loadAddon({ gpu });
  if (gpu && !addon.usesGpu) {
    throw new Error(
      "TensorFlow finds no GPU. It needs an NVIDIA driver and `deno task setup:tensorflow --cuda`; " +
        "the tensorflow engine runs the same code on the CPU",
    );
  }
  // The other TensorFlow.js engines share its globals, and may have been opened since.
  await addon.tf.setBackend("tensorflow");
  const backend = { tf: addon.tf, lstm: fusedLstm(addon) };
  return {
    runner: new TfjsRunner(backend, manifest.network, weights, gpu ? CUDA_LIMITS : CPU_LIMITS),
    device: addon.usesGpu ? "an NVIDIA GPU" : CPU,
  };
}
