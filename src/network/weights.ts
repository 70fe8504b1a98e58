import { labelCount } from "./labels.ts";
import type { Floats } from "./ndarray.ts";
import { type Architecture, CASINGS, RESERVED_CHARACTERS } from "./architecture.ts";

export type Weights = Map<string, Floats>;

export interface WeightSpec {
  shape: number[];
  /** How training starts it. */
  start: "zeros" | "ones" | "embedding" | "matrix" | "lstmBias";
}

export type Stage = "draft" | "refine";

/** A CRF's scores for a label following another, [from, to]. Decoding reads them, not an engine. */
export function transitionsName(stage: Stage): string {
  return `${stage}.transitions`;
}

export const DIRECTIONS = ["forward", "backward"] as const;

/** They standardise contextual features. Training measures them, and does not learn them. */
export const [CONTEXT_MEAN, CONTEXT_SCALE] = ["context.mean", "context.scale"];

/** The width of a token's representation `x`. */
export function inputWidth(architecture: Architecture): number {
  return formWidth(architecture) + (architecture.contextDims ?? 0);
}

/** The width of the part of `x` that depends on the word form alone. Contextual features follow it. */
export function formWidth(architecture: Architecture): number {
  return architecture.network.formLayers?.at(-1) ?? featureWidth(architecture);
}

/** The width of a word form's vector, character CNN and casing, side by side. */
export function featureWidth({ network, wordDims }: Architecture): number {
  return wordDims + network.characterFilters * network.characterWidths.length + network.casingDims;
}

/** Every weight. The name of one that is learned starts with its stage: `draft.` or `refine.`. */
export function weightSpecs(architecture: Architecture): Map<string, WeightSpec> {
  const { network, wordDims, characters, frequentWords } = architecture;
  const { width, lstmUnits: units } = network;
  const labels = labelCount(architecture.types);
  const specs = new Map<string, WeightSpec>();
  const add = (name: string, start: WeightSpec["start"], ...shape: number[]) =>
    specs.set(name, { shape, start });
  const linear = (name: string, inputs: number, outputs: number) => {
    add(`${name}.weight`, "matrix", inputs, outputs);
    add(`${name}.bias`, "zeros", outputs);
  };
  const norm = (name: string) => {
    add(`${name}.gain`, "ones", width);
    add(`${name}.bias`, "zeros", width);
  };
  const attention = (name: string) => {
    for (const part of ["query", "key", "value", "distance"]) {
      add(`${name}.${part}`, "matrix", width, width);
    }
    for (const part of ["u", "v"]) {
      add(`${name}.${part}`, "zeros", network.heads, 1, 1, width / network.heads);
    }
    linear(`${name}.output`, width, width);
  };

  add("draft.wordOffsets", "zeros", frequentWords.length + 1, wordDims);
  add(
    "draft.characters",
    "embedding",
    RESERVED_CHARACTERS + characters.length,
    network.characterDims,
  );
  for (const span of network.characterWidths) {
    linear(`draft.filters${span}`, span * network.characterDims, network.characterFilters);
  }
  if (network.casingDims > 0) add("draft.casings", "embedding", CASINGS, network.casingDims);
  network.formLayers?.forEach((outputs, layer, widths) =>
    linear(`draft.form${layer}`, widths[layer - 1] ?? featureWidth(architecture), outputs)
  );
  for (let layer = 0; layer < network.lstmLayers; layer++) {
    for (const direction of DIRECTIONS) {
      // Gates lie side by side as input, forget, cell, output.
      const name = `draft.lstm${layer}.${direction}`;
      add(`${name}.input`, "matrix", layer === 0 ? inputWidth(architecture) : 2 * units, 4 * units);
      add(`${name}.recurrent`, "matrix", units, 4 * units);
      add(`${name}.bias`, "lstmBias", 4 * units);
    }
  }
  linear("draft.output", 2 * units, labels);

  linear("refine.input", inputWidth(architecture), width);
  add("refine.labels", "embedding", labels, width);
  for (let layer = 0; layer < network.layers; layer++) {
    const name = `refine.layer${layer}`;
    norm(`${name}.attentionNorm`);
    attention(`${name}.attention`);
    norm(`${name}.feedNorm`);
    linear(`${name}.feedIn`, width, network.feedForward);
    linear(`${name}.feedOut`, network.feedForward, width);
  }
  norm("refine.memory.norm");
  add("refine.memory.address", "matrix", width, 2 * units);
  add("refine.memory.noContext", "embedding", 2 * units);
  add("refine.memory.noLabel", "embedding", width);
  linear("refine.fuseContext", width + 2 * units, width);
  linear("refine.fuseLabels", 2 * width, width);
  attention("refine.labelAttention");
  norm("refine.outputNorm");
  linear("refine.output", 2 * width, labels);
  if (network.crf !== "none") add(transitionsName(network.crf), "zeros", labels, labels);
  if (architecture.contextDims) {
    add(CONTEXT_MEAN, "zeros", architecture.contextDims);
    add(CONTEXT_SCALE, "ones", architecture.contextDims);
  }
  return specs;
}
