// One instance of the engine, which holds one model's weights. Its source is in `assembly/`.

import { canOpen } from "../../labelling/gate.ts";
import type { TokenContexts } from "../../labelling/inputs.ts";
import { ROW_MARGIN } from "../../labelling/rows.ts";
import type { LabellerModel, LabelSettings } from "../../labelling/inference.ts";
import { labelCount } from "../../network/labels.ts";
import type { Floats } from "../../network/ndarray.ts";
import { type Inputs, LONGEST_ROW, sinusoids } from "../../network/network.ts";
import { NORM_EPSILON } from "../../network/ops.ts";

/** Room for a `NewForm` of assembly/embed.ts, with 32 characters that lose accents at worst. */
export const NEW_FORM_INTS = 160;

export async function compileEngine(): Promise<WebAssembly.Module> {
  const response = await fetch(new URL("./engine.wasm", import.meta.url));
  if (!response.ok) throw new Error(`the server answered ${response.status} for engine.wasm`);
  return new WebAssembly.Module(await response.bytes());
}

export interface InstanceOptions {
  engine: WebAssembly.Module;
  model: LabellerModel;
  settings: LabelSettings;
  masks: Inputs<Floats>[];
  float32: boolean;
  /** For word forms and their projections. */
  cacheBytes: number;
}

/** An exported number. All but `cachedForms` are in bytes: addresses, and distances between rows. */
type Value =
  | "cachedForms"
  | "newForms"
  | "vectors"
  | "vectorStride"
  | "codes"
  | "formIds"
  | "sentences"
  | "tokens"
  | "drafts"
  | "draftStride"
  | "spans";

/** See assembly/index.ts. */
interface Exports extends Record<Value, WebAssembly.Global> {
  memory: WebAssembly.Memory;
  setUp(): void;
  addVector(index: number, scale: number): void;
  addForms(first: number, count: number): void;
  begin(forms: number, tokens: number, sentences: number): void;
  draft(): void;
  gate(): void;
  refine(): void;
  findSpans(): number;
}

export class Instance {
  readonly exports: Exports;
  /** Those of the tokens in hand. */
  contexts?: TokenContexts;
  #ints: Int32Array = new Int32Array();
  #floats: Float32Array = new Float32Array();

  constructor(options: InstanceOptions) {
    const settings = settingsOf(options), weights = weightsOf(options);
    const host = {
      setting: (name: number) => Number(settings.get(this.#stringAt(name))),
      weightSize: (name: number) => weights.get(this.#stringAt(name))?.length ?? 0,
      readWeight: (name: number, into: number) =>
        this.floats.set(weights.get(this.#stringAt(name))!, into >>> 2),
      readContext: (token: number, into: number) =>
        this.contexts!.write(token, this.floats, into >>> 2),
    };
    const abort = (message: number) => {
      throw new Error(this.#stringAt(message));
    };
    const { exports } = new WebAssembly.Instance(options.engine, { host, env: { abort } });
    this.exports = exports as unknown as Exports;
    this.exports.setUp();
  }

  // When the memory grows, the views of it become empty.

  get ints(): Int32Array {
    if (this.#ints.length === 0) this.#ints = new Int32Array(this.exports.memory.buffer);
    return this.#ints;
  }

  get floats(): Float32Array {
    if (this.#floats.length === 0) this.#floats = new Float32Array(this.exports.memory.buffer);
    return this.#floats;
  }

  /** An address or a distance, as an index into `ints` and `floats`. */
  index(name: Exclude<Value, "cachedForms">): number {
    return this.exports[name].value >>> 2;
  }

  /** AssemblyScript's strings are UTF-16, after their length in bytes. */
  #stringAt(address: number): string {
    const length = this.ints[(address >>> 2) - 1] / 2;
    return String.fromCharCode(...new Uint16Array(this.exports.memory.buffer, address, length));
  }
}

function settingsOf(
  { model: { manifest }, settings, masks, float32, cacheBytes }: InstanceOptions,
): Map<string, unknown> {
  const { network, screen } = manifest, labels = labelCount(manifest.types);
  const all = new Map<string, unknown>(Object.entries({
    ...network,
    labels,
    wordDims: manifest.wordDims,
    contextDims: manifest.contextDims ?? 0,
    threshold: settings.threshold,
    disagreement: manifest.gate === "disagreement" && canOpen(settings.threshold, labels),
    memory: settings.memory,
    samples: masks.length,
    recurrentGain: masks.length > 0 ? 1 / (1 - network.recurrentDropout) : 1,
    screenBias: screen?.bias ?? 0,
    screenMargin: screen?.margin ?? 0,
    float32,
    cacheBytes,
    longestRow: LONGEST_ROW,
    rowMargin: ROW_MARGIN,
    normEpsilon: NORM_EPSILON,
    newFormBytes: 4 * NEW_FORM_INTS,
  }));
  for (const name of ["characterWidths", "formLayers"] as const) {
    all.set(`${name}.length`, network[name]?.length ?? 0);
    network[name]?.forEach((size, i) => all.set(`${name}.${i}`, size));
  }
  return all;
}

function weightsOf(
  { model: { manifest, weights }, masks }: InstanceOptions,
): Map<string, ArrayLike<number>> {
  const all = new Map<string, ArrayLike<number>>();
  for (const [name, { data }] of weights) all.set(name, data);
  all.set("sinusoids", sinusoids(manifest.network.width).data);
  if (manifest.screen) all.set("screen", manifest.screen.weights);
  masks.forEach((sample, i) => {
    for (const [name, { data }] of Object.entries(sample)) all.set(`sample${i}.${name}`, data);
  });
  return all;
}
