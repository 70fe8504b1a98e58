/** One sentence in a batch: where each token's logits are, and its gold label. */
export interface GoldSequence {
  places: number[];
  labels: number[];
}

/** Tokens that are to get a teacher's probabilities. */
export interface TaughtTokens {
  places: number[];
  targets: Float32Array[];
}

export interface Loss {
  value: number;
  dLogits: Float32Array;
  dTransitions: Float32Array;
}

/**
 * The negative log-likelihood of a linear-chain CRF, summed over the batch, and its gradients.
 * `transitions` is [from, to]. With all of them 0 the tokens are independent, and this is exactly
 * the softmax cross-entropy.
 */
export function sequenceLoss(
  logits: Float32Array,
  sequences: readonly GoldSequence[],
  transitions: Float32Array,
): Loss {
  const count = Math.sqrt(transitions.length);
  const links = Float64Array.from(transitions, Math.exp);
  const loss = {
    value: 0,
    dLogits: new Float32Array(logits.length),
    dTransitions: new Float32Array(transitions.length),
  };
  for (const { places, labels } of sequences) {
    const { emissions, alphas, norms, logPartition } = forward(logits, places, links, count);
    loss.value += logPartition;
    let beta = new Float64Array(count).fill(1);
    for (let step = places.length - 1; step >= 0; step--) {
      const at = places[step] * count, here = step * count;
      for (let label = 0; label < count; label++) {
        loss.dLogits[at + label] = alphas[here + label] * beta[label];
      }
      loss.dLogits[at + labels[step]] -= 1;
      loss.value -= logits[at + labels[step]];
      if (step === 0) break;

      const earlier = new Float64Array(count);
      for (let to = 0; to < count; to++) {
        const onward = emissions[here + to] * beta[to] / norms[step];
        for (let from = 0; from < count; from++) {
          const weight = links[from * count + to] * onward;
          earlier[from] += weight;
          loss.dTransitions[from * count + to] += alphas[here - count + from] * weight;
        }
      }
      beta = earlier;
      const goldLink = labels[step - 1] * count + labels[step];
      loss.dTransitions[goldLink] -= 1;
      loss.value -= transitions[goldLink];
    }
  }
  return loss;
}

/** Adds the Kullback-Leibler divergence from the teacher to `loss`. There are `count` labels. */
export function addTaughtLoss(
  loss: Loss,
  logits: Float32Array,
  count: number,
  { places, targets }: TaughtTokens,
): void {
  places.forEach((place, i) => {
    const at = place * count, target = targets[i];
    let largest = -Infinity, total = 0;
    for (let label = 0; label < count; label++) largest = Math.max(largest, logits[at + label]);
    for (let label = 0; label < count; label++) {
      total += loss.dLogits[at + label] = Math.exp(logits[at + label] - largest);
    }
    const logTotal = largest + Math.log(total);
    for (let label = 0; label < count; label++) {
      const wanted = target[label];
      loss.dLogits[at + label] = loss.dLogits[at + label] / total - wanted;
      if (wanted > 1e-6) loss.value += wanted * (Math.log(wanted) + logTotal - logits[at + label]);
    }
  });
}

/** The forward algorithm, with each step's `alphas` scaled by `norms` to sum to 1. */
function forward(
  logits: Float32Array,
  places: number[],
  links: Float64Array,
  count: number,
): { emissions: Float64Array; alphas: Float64Array; norms: Float64Array; logPartition: number } {
  const emissions = new Float64Array(places.length * count),
    alphas = new Float64Array(emissions.length);
  const norms = new Float64Array(places.length);
  let logPartition = 0;
  places.forEach((place, step) => {
    const at = place * count, here = step * count;
    let largest = -Infinity;
    for (let label = 0; label < count; label++) largest = Math.max(largest, logits[at + label]);
    for (let to = 0; to < count; to++) {
      let arriving = step === 0 ? 1 : 0;
      for (let from = 0; step > 0 && from < count; from++) {
        arriving += alphas[here - count + from] * links[from * count + to];
      }
      emissions[here + to] = Math.exp(logits[at + to] - largest);
      norms[step] += alphas[here + to] = arriving * emissions[here + to];
    }
    for (let label = 0; label < count; label++) alphas[here + label] /= norms[step];
    logPartition += largest + Math.log(norms[step]);
  });
  return { emissions, alphas, norms, logPartition };
}
