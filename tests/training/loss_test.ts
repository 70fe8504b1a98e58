import assert from "node:assert/strict";
import { Random } from "../../src/random.ts";
import { addTaughtLoss, sequenceLoss } from "../../src/training/loss.ts";
import { describe, it } from "../support/bdd.ts";
import { largestGap, randomValues } from "../support/tiny_model.ts";

const random = new Random(5);
// Three labels. Place 4 is padding.
const LOGITS = randomValues(random, 5 * 3, 2), TRANSITIONS = randomValues(random, 9, 2);
const GOLD = [{ places: [0, 2, 3], labels: [1, 2, 0] }, { places: [1], labels: [2] }];

/** By listing every sequence. */
function plainLoss(logits, transitions) {
  const all = (length) =>
    length === 0
      ? [[]]
      : all(length - 1).flatMap((start) => [0, 1, 2].map((label) => [...start, label]));
  return GOLD.reduce((sum, { places, labels }) => {
    const score = (path) =>
      path.reduce(
        (total, label, i) =>
          total + logits[places[i] * 3 + label] + (i ? transitions[path[i - 1] * 3 + label] : 0),
        0,
      );
    return sum + Math.log(
      all(places.length).reduce((total, path) => total + Math.exp(score(path)), 0),
    ) - score(labels);
  }, 0);
}

const slopes = (values, f) =>
  values.map((value, i) =>
    (f([...values].with(i, value + 1e-4)) - f([...values].with(i, value - 1e-4))) / 2e-4
  );

describe("sequenceLoss", () => {
  it("is a CRF's negative log-likelihood, with its gradients", () => {
    const { value, dLogits, dTransitions } = sequenceLoss(LOGITS, GOLD, TRANSITIONS);
    assert.ok(Math.abs(value - plainLoss(LOGITS, TRANSITIONS)) < 1e-6);
    assert.ok(largestGap(dLogits, slopes(LOGITS, (moved) => plainLoss(moved, TRANSITIONS))) < 1e-5);
    assert.ok(
      largestGap(dTransitions, slopes(TRANSITIONS, (moved) => plainLoss(LOGITS, moved))) < 1e-5,
    );
  });

  it("has a teacher's form, whose gradient is zero at the teacher's own probabilities", () => {
    const logits = Float32Array.of(0, Math.log(3), 1, 1),
      loss = { value: 0, dLogits: new Float32Array(4) };
    addTaughtLoss(loss, logits, 2, {
      places: [0, 1],
      targets: [Float32Array.of(0.25, 0.75), Float32Array.of(1, 0)],
    });
    assert.ok(Math.abs(loss.value - Math.LN2) < 1e-6);
    [0, 0, -0.5, 0.5].forEach((slope, i) => assert.ok(Math.abs(loss.dLogits[i] - slope) < 1e-6));
  });

  it("is the cross-entropy without transitions", () => {
    const logits = Float32Array.of(0, Math.log(3), 500, 500);
    const { value } = sequenceLoss(
      logits,
      [{ places: [0, 1], labels: [1, 0] }],
      new Float32Array(4),
    );
    assert.ok(Math.abs(value + Math.log(0.75) + Math.log(0.5)) < 1e-6);
  });
});
