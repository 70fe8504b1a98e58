import { messageOf } from "../errors.ts";
import { checkEngine, TOLERANCES, WrongResultError } from "./check.ts";
import { type EngineName, ENGINES, PRECISIONS } from "./engine_name.ts";
import { openEngine } from "./open.ts";

/** How an engine does on this machine. */
export type Diagnosis =
  | {
    engine: EngineName;
    status: "works";
    device: string;
    /** For each precision, the largest difference from the reference. */
    differences: Record<string, number>;
  }
  | { engine: EngineName; status: "unavailable" | "wrong"; problem: string };

/**
 * The order in which one process can check them all: `webgpu` before the TensorFlow addon loads, and
 * `cuda` before `tensorflow` hides the GPUs.
 */
export const CHECK_ORDER = [...new Set<EngineName>(["onnx", "webgpu", "cuda", ...ENGINES])];

export async function diagnose(engine: EngineName, open = openEngine): Promise<Diagnosis> {
  const differences: Record<string, number> = {};
  let device = "";
  try {
    for (
      const precision of engine === "onnx" || engine === "wasm" ? PRECISIONS : ["float32"] as const
    ) {
      differences[precision] = await checkEngine(async (model) => {
        const opened = await open(model, { engine, precision });
        device = opened.device;
        return opened.runner;
      }, TOLERANCES[precision]);
    }
    return { engine, status: "works", device, differences };
  } catch (error) {
    const status = error instanceof WrongResultError ? "wrong" : "unavailable";
    // `openEngine` puts the engine's name before the cause, and a diagnosis has that already.
    const problem = messageOf(error).replace(`the ${engine} engine cannot run: `, "");
    return { engine, status, problem };
  }
}
