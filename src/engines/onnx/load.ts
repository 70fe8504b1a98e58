import { importOnnxRuntime, type OnnxRuntime } from "../../deps/onnxruntime.ts";
import { preferAddonCppRuntime } from "../load_order.ts";
import { disableTelemetry } from "./telemetry.ts";

/** The only way to ONNX Runtime. The first call on a machine downloads it. */
export async function loadOnnxRuntime(): Promise<OnnxRuntime> {
  preferAddonCppRuntime();
  disableTelemetry();
  return await importOnnxRuntime();
}
