import type { InferenceSession, OnnxRuntime } from "../../deps/onnxruntime.ts";
import type { Model } from "../../model/model.ts";
import type { GraphName, GraphRunner, Outputs } from "../../network/graphs.ts";
import { withMasks } from "../../network/masks.ts";
import type { Floats, NdArray } from "../../network/ndarray.ts";
import type { Inputs } from "../../network/network.ts";
import type { Weights } from "../../network/weights.ts";
import { recordGraph } from "./recorder.ts";

// One thread: more Workers use more cores better than more threads do on batches this small.
export const SESSION_OPTIONS: InferenceSession.SessionOptions = {
  intraOpNumThreads: 1,
  interOpNumThreads: 1,
  logSeverityLevel: 3,
  // Memory plans are kept for each set of shapes, and here shapes are ever new.
  enableMemPattern: false,
};

/** Samples past this many run in float32, since each int8 one keeps a copy of stage 1. */
const MAX_INT8_SAMPLES = 64;

/** Runs the graphs on ONNX Runtime. Each is recorded when it is first needed. */
export class OnnxRunner implements GraphRunner, AsyncDisposable {
  readonly limits = { tokens: 1024, padding: 8 };
  /** Stage 2 has many small operations, so a call costs more. */
  readonly refineLimits = { tokens: 1024, padding: 48 };
  readonly embedsAlike = true;
  /** By graph, or by the masks that a copy of `draft` has in its weights. */
  readonly #sessions = new Map<GraphName | Inputs<Floats>, InferenceSession>();
  #maskedCopies = 0;

  constructor(
    private readonly ort: OnnxRuntime,
    private readonly model: Pick<Model, "manifest" | "weights">,
    private readonly int8: boolean,
  ) {}

  async run(graph: GraphName, inputs: Inputs<NdArray>): Promise<Outputs> {
    if (!this.#sessions.has(graph)) {
      this.#sessions.set(graph, await this.#load(graph, this.model.weights));
    }
    return await this.#feed(this.#sessions.get(graph)!, inputs);
  }

  /** The int8 LSTM needs constant weights, so a sample's masks have to be part of them. */
  async sample(inputs: Inputs<NdArray>, masks: Inputs<Floats>): Promise<Outputs> {
    if (!this.#sessions.has(masks)) {
      const isShared = masks.outputMask.shape[0] === 1;
      if (!this.int8 || !isShared || this.#maskedCopies >= MAX_INT8_SAMPLES) {
        return await this.run("sample", { ...inputs, ...masks });
      }
      const { weights, manifest: { network } } = this.model;
      this.#maskedCopies++;
      this.#sessions.set(
        masks,
        await this.#load("draft", withMasks(weights, masks, network.lstmLayers)),
      );
    }
    return await this.#feed(this.#sessions.get(masks)!, inputs);
  }

  async #feed(session: InferenceSession, inputs: Inputs<NdArray>): Promise<Outputs> {
    const feeds = Object.entries(inputs).map((
      [name, { shape, data }],
    ) => [name, new this.ort.Tensor(data as Float32Array, shape)]);
    const outputs = await session.run(Object.fromEntries(feeds));
    return Object.fromEntries(
      Object.entries(outputs).map(([name, { data }]) => [name, data as Float32Array]),
    );
  }

  #load(graph: GraphName, weights: Weights): Promise<InferenceSession> {
    const config = this.model.manifest.network;
    const bytes = recordGraph(graph, { config, weights, int8: this.int8 });
    return this.ort.InferenceSession.create(bytes, SESSION_OPTIONS);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    for (const session of this.#sessions.values()) await session.release();
    this.#sessions.clear();
  }
}
