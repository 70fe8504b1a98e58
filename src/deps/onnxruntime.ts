// deno-lint-ignore-file no-import-prefix
// The types come from the small package that the native one re-exports, so that checking a program
// does not download the native one.
import type * as ort from "npm:onnxruntime-common@1.30.0";

export type { InferenceSession } from "npm:onnxruntime-common@1.30.0";
export type OnnxRuntime = typeof ort;

/** Deno downloads a package that a literal `import()` names, even if the call is never made. */
const PACKAGE = "npm:onnxruntime-node@1.30.0";

/** Only for `loadOnnxRuntime()`, which switches the library's telemetry off first. */
export function importOnnxRuntime(): Promise<OnnxRuntime> {
  return import(PACKAGE);
}
