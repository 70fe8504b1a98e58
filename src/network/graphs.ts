import type { NetworkConfig } from "./architecture.ts";
import type { Floats, NdArray } from "./ndarray.ts";
import { type Inputs, Network } from "./network.ts";
import type { Ops } from "./ops.ts";

/** The pieces of the network that an engine runs. `sample` is `draft` with dropout masks. */
export const GRAPHS = ["embed", "draft", "sample", "refine"] as const;
export type GraphName = typeof GRAPHS[number];

export type Outputs = Record<string, Float32Array>;

export interface BatchLimits {
  /** The most tokens in a batch, padding included. */
  tokens: number;
  /** How much padding costs the engine as much as one more call does. */
  padding: number;
}

/** What the model needs of an engine. */
export interface GraphRunner {
  readonly limits: BatchLimits;
  /** For stage 2, where they differ. */
  readonly refineLimits?: BatchLimits;
  /** Whether `embed` gives a word exactly the same row in any batch, so that rows may be cached. */
  readonly embedsAlike?: boolean;
  run(graph: GraphName, inputs: Inputs<NdArray>): Promise<Outputs>;
  /** `sample`, for an engine that gains from meeting the same `masks` object again. */
  sample?(inputs: Inputs<NdArray>, masks: Inputs<Floats>): Promise<Outputs>;
  /** The mean of `sample` over several sets of masks, where that beats one `run` for each. */
  average?(inputs: Inputs<NdArray>, masks: Inputs<Floats>[]): Promise<Outputs>;
}

export interface InputSpec {
  type: "float" | "int";
  rank: number;
}

const float = (rank: number): InputSpec => ({ type: "float", rank });
const int = (rank: number): InputSpec => ({ type: "int", rank });

export function graphInputs(graph: GraphName, config: NetworkConfig): Inputs<InputSpec> {
  switch (graph) {
    case "embed": {
      const inputs: Inputs<InputSpec> = {
        vectors: float(2),
        frequentWords: int(1),
        casings: int(1),
      };
      for (const width of config.characterWidths) inputs[`windows${width}`] = int(3);
      return inputs;
    }
    case "draft":
      return { x: float(3), lengths: int(1) };
    case "sample": {
      const inputs: Inputs<InputSpec> = { ...graphInputs("draft", config), outputMask: float(2) };
      for (let layer = 0; layer < config.lstmLayers; layer++) {
        inputs[`inputMask${layer}`] = inputs[`recurrentMask${layer}`] = float(2);
      }
      return inputs;
    }
    case "refine":
      return {
        x: float(3),
        drafts: float(3),
        distances: int(1),
        paddingBias: float(3),
        keys: float(2),
        values: float(2),
        slots: int(3),
        slotBias: float(4),
        alone: float(3),
      };
  }
}

export function graphOutputs<T>(
  graph: GraphName,
  ops: Ops<T>,
  config: NetworkConfig,
  inputs: Inputs<T>,
): Record<string, T> {
  const network = new Network(ops, config);
  if (graph === "embed") return { x: network.embed(inputs) };
  const { logits, ...others } = graph === "refine" ? network.refine(inputs) : network.draft(inputs);
  return { ...others, probabilities: ops.softmax(logits) };
}
