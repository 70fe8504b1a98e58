import type { Tensor } from "../deps/tfjs.ts";
import { type Backend, TfjsOps, toTensor } from "../engines/tfjs/ops.ts";
import type { Floats } from "../network/ndarray.ts";
import { type Stage, transitionsName, type Weights } from "../network/weights.ts";
import { addTaughtLoss, type GoldSequence, sequenceLoss, type TaughtTokens } from "./loss.ts";

/** One batch for one stage. */
export interface Example {
  stage: Stage;
  gold: GoldSequence[];
  taught?: TaughtTokens;
  logits(ops: TfjsOps): Tensor;
  /** Turns the network's ordinary dropout on. */
  drawMask?: (shape: number[]) => Floats;
}

/** The batch's loss, and its gradient for each of the stage's weights that it used. */
export function gradientsOf(
  backend: Backend,
  weights: Weights,
  example: Example,
  frozen: readonly string[] = [],
): { loss: number; gradients: Map<string, Float32Array> } {
  const { tf } = backend;
  const gradients = new Map<string, Float32Array>();
  const transitions = weights.get(transitionsName(example.stage));
  let loss = 0;
  tf.tidy(() => {
    const own = [...weights].filter(([name]) => name.startsWith(`${example.stage}.`));
    const tensors = new Map(own.map(([name, weight]) => [name, toTensor(tf, weight)]));
    const ops = new TfjsOps(backend, tensors, example.drawMask);
    // The loss is worked out on plain arrays. This stand-in has the same gradient.
    const standIn = () => {
      const logits = example.logits(ops);
      const count = logits.shape.at(-1)!, values = logits.dataSync<"float32">();
      const found = sequenceLoss(
        values,
        example.gold,
        transitions?.data ?? new Float32Array(count ** 2),
      );
      if (example.taught) addTaughtLoss(found, values, count, example.taught);
      const { value, dLogits, dTransitions } = found;
      loss = value;
      if (transitions) gradients.set(transitionsName(example.stage), dTransitions);
      return tf.sum(tf.mul(logits, toTensor(tf, { shape: logits.shape, data: dLogits })));
    };
    const learnt = [...tensors].filter(([name]) =>
      !frozen.some((part) => name.startsWith(`${example.stage}.${part}`))
    );
    const { grads } = tf.engine().gradients(standIn, learnt.map(([, tensor]) => tensor));
    learnt.forEach(([name], i) => {
      if (grads[i]) gradients.set(name, grads[i].dataSync<"float32">());
    });
  });
  return { loss, gradients };
}
