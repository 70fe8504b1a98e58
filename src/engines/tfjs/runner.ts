import type { Tensor } from "../../deps/tfjs.ts";
import { messageOf } from "../../errors.ts";
import { BatchTooLargeError } from "../../network/out_of_memory.ts";
import {
  type GraphName,
  graphOutputs,
  type GraphRunner,
  type Outputs,
} from "../../network/graphs.ts";
import type { NetworkConfig } from "../../network/architecture.ts";
import type { Floats, NdArray } from "../../network/ndarray.ts";
import type { Inputs } from "../../network/network.ts";
import type { BatchLimits } from "../../labelling/rows.ts";
import type { Weights } from "../../network/weights.ts";
import { BatchBudget } from "./budget.ts";
import { type Backend, joinLstmKernels, TfjsOps, toTensor, toTensors } from "./ops.ts";
import { packSamples } from "./samples.ts";

type Tensors = Record<string, Tensor>;

/**
 * How TensorFlow, WebGPU and V8 say that there is no room. None has an error class for it, and
 * the last is a copy to a GPU that is full.
 */
const NO_ROOM =
  /\bOOM\b|out of memory|failed to allocate|allocation failed|Dst tensor is not initialized/i;

/** Runs the graphs on a TensorFlow.js backend, with a copy of the weights as they are now. */
export class TfjsRunner implements GraphRunner, AsyncDisposable {
  readonly #weights: Map<string, Tensor>;
  readonly #ops: TfjsOps;
  readonly #budget: BatchBudget;

  constructor(
    private readonly backend: Backend,
    private readonly config: NetworkConfig,
    weights: Weights,
    limits: BatchLimits,
  ) {
    this.#weights = new Map(
      [...weights].map((
        [name, { shape, data }],
      ) => [name, toTensor(backend.tf, { shape, data: data.slice() })]),
    );
    joinLstmKernels(backend.tf, this.#weights);
    for (const weight of this.#weights.values()) backend.upload?.(weight);
    this.#ops = new TfjsOps(backend, this.#weights);
    this.#budget = new BatchBudget(limits);
  }

  get limits(): BatchLimits {
    return this.#budget.limits;
  }

  run(graph: GraphName, inputs: Inputs<NdArray>): Promise<Outputs> {
    const { tf } = this.backend;
    return this.#compute(() => graphOutputs(graph, this.#ops, this.config, toTensors(tf, inputs)));
  }

  /** As many samples as the token budget holds run as one batch, and only their mean is read. */
  average({ x, lengths }: Inputs<NdArray>, samples: Inputs<Floats>[]): Promise<Outputs> {
    const { tf } = this.backend;
    const [time, rows] = x.shape;
    const together = Math.max(1, Math.floor(this.limits.tokens / (time * rows)));
    return this.#compute(() => {
      const steps = toTensor(tf, x);
      const means: Tensors = {};
      for (let first = 0; first < samples.length; first += together) {
        const group = samples.slice(first, first + together);
        const earlier = Object.values(means);
        tf.tidy(() => {
          const outputs = graphOutputs("sample", this.#ops, this.config, {
            ...toTensors(tf, packSamples(lengths, group)),
            x: tf.concat(group.map(() => steps), 1),
          });
          for (const [name, output] of Object.entries(outputs)) {
            // [T, S × B, width] to S of [T, B, width].
            const sum = tf.split(output, group.length, 1).reduce((a, b) => tf.add(a, b));
            const share = tf.div(sum, samples.length);
            means[name] = first === 0 ? share : tf.add(means[name], share);
          }
          return means;
        });
        tf.dispose(earlier);
      }
      return means;
    });
  }

  async #compute(outputsOf: () => Tensors): Promise<Outputs> {
    const { watch = (work) => work() } = this.backend;
    try {
      const results = await watch(() => this.#readBack(outputsOf));
      this.#budget.noteFit();
      return results;
    } catch (cause) {
      if (!NO_ROOM.test(messageOf(cause)) || !this.#budget.halve()) throw cause;
      throw new BatchTooLargeError(messageOf(cause), { cause });
    }
  }

  /** Every read waits for the device, so a batch's outputs come back joined, in one. */
  async #readBack(outputsOf: () => Tensors): Promise<Outputs> {
    const { tf } = this.backend;
    const sizes = new Map<string, number>();
    const joined = tf.tidy(() =>
      tf.concat(
        Object.entries(outputsOf()).map(([name, output]) => {
          sizes.set(name, output.size);
          return tf.reshape(output, [-1]);
        }),
      )
    );
    try {
      const values = await joined.data<"float32">();
      const results: Outputs = {};
      let end = 0;
      for (const [name, size] of sizes) results[name] = values.subarray(end, end += size);
      return results;
    } finally {
      joined.dispose();
    }
  }

  [Symbol.asyncDispose](): Promise<void> {
    this.backend.tf.dispose([...this.#weights.values()]);
    return Promise.resolve();
  }
}
