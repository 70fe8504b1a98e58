import assert from "node:assert/strict";
import { isLegal, Labels } from "../../src/network/labels.ts";
import { Random } from "../../src/random.ts";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";
import { randomValues } from "../support/tiny_model.ts";

const labels = new Labels(["LOC", "PER"]);
const ALL = [...Array(labels.count).keys()];
const names = (sequence) => Array.from(sequence, (label) => labels.nameOf(label)).join(" ");
const sequencesOf = (length) =>
  length === 0
    ? [[]]
    : sequencesOf(length - 1).flatMap((start) => ALL.map((label) => [...start, label]));
const WELL_FORMED = /^(?:(?:O|S-\w+|B-(\w+)(?: I-\1)* E-\1)(?: |$))*$/;

describe("Labels", () => {
  it("encodes entities as BIOES and reads them back", () => {
    const mentions = [{ start: 0, end: 3, type: "PER" }, { start: 3, end: 4, type: "PER" }, {
      start: 5,
      end: 7,
      type: "LOC",
    }];
    const sequence = labels.encode(mentions, 7);
    assert.equal(names(sequence), "B-PER I-PER E-PER S-PER O B-LOC E-LOC");
    assert.deepEqual(labels.mentions(sequence), mentions);
  });

  it("calls exactly the well-formed sequences legal", () => {
    for (const sequence of sequencesOf(3)) {
      assert.equal(isLegal(sequence), WELL_FORMED.test(names(sequence)));
    }
  });

  it("decodes the best legal sequence, with or without a CRF", async () => {
    await fc.assert(
      fc.property(fc.nat(), fc.integer({ min: 0, max: 4 }), fc.boolean(), (seed, length, crf) => {
        const random = new Random(seed);
        const probabilities = randomValues(random, length * labels.count, 3).map(Math.exp);
        const transitions = crf ? randomValues(random, labels.count ** 2, 2) : undefined;
        const score = (sequence) =>
          sequence.reduce(
            (sum, label, i) =>
              sum + Math.log(probabilities[i * labels.count + label]) +
              (transitions?.[sequence[i - 1] * labels.count + label] ?? 0),
            0,
          );
        const best = sequencesOf(length).filter(isLegal).reduce((a, b) =>
          score(b) > score(a) ? b : a
        );
        assert.deepEqual([...labels.decode(probabilities, transitions)], best);
      }),
      { numRuns: 60 },
    );
  });

  it("lets no entity span a token that is certainly outside", () => {
    const certain = (...sequence) =>
      Float32Array.from(sequence.flatMap((label) => ALL.map((other) => +(other === label))));
    assert.equal(names(labels.decode(certain(1, 0, 3))), "O O O");
  });
});
