export const ENGINES = ["onnx", "cuda", "webgpu", "tensorflow", "wasm"] as const;

/** What runs the network. `cuda` and `tensorflow` are tfjs-node-gpu with and without a GPU. */
export type EngineName = "onnx" | "cuda" | "webgpu" | "tensorflow" | "wasm";

export function isForGpu(engine: EngineName): boolean {
  return engine === "cuda" || engine === "webgpu";
}

export const PRECISIONS = ["int8", "float32"] as const;

/** Whether `wasm` and `onnx` multiply in integers. The other engines always use `float32`. */
export type Precision = "int8" | "float32";

export interface EngineSettings {
  engine: EngineName | "auto";
  precision: Precision;
}
