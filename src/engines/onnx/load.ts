import { importOnnxRuntime, type OnnxRuntime } from "../../deps/onnxruntime.ts";
import { preferAddonCppRuntime } from "../load_order.ts";

export function loadOnnxRuntime(): Promise<OnnxRuntime> {
  preferAddonCppRuntime();
  return importOnnxRuntime();
}
