import assert from "node:assert/strict";
import { confidenceOf, UNCALIBRATED } from "../../src/labelling/confidence.ts";
import { Random } from "../../src/random.ts";
import { calibrationError, fitCalibration } from "../../src/training/calibrate.ts";
import { Scorer } from "../../src/training/score.ts";
import { mentionsOfTags } from "../../src/training/tags.ts";
import { describe, it } from "../support/bdd.ts";

const mentions = (tags: string) => mentionsOfTags(tags.split(" "));
const spans = (tags: string) =>
  mentions(tags).map(({ start, end, type }) => `${type} ${start}-${end}`);

describe("mentionsOfTags", () => {
  it("reads every scheme alike", () => {
    for (
      const tags of [
        "I-PER I-PER I-PER B-PER O I-LOC I-ORG",
        "B-PER I-PER I-PER B-PER O B-LOC B-ORG",
        "B-PER I-PER E-PER S-PER O S-LOC S-ORG",
        "B-PER I-PER L-PER U-PER O U-LOC U-ORG",
        "B-PER M-PER E-PER S-PER O S-LOC S-ORG",
      ]
    ) assert.deepEqual(spans(tags), ["PER 0-3", "PER 3-4", "LOC 5-6", "ORG 6-7"], tags);
  });

  it("reads a broken sequence as conlleval does", () => {
    assert.deepEqual(spans("B-PER I-LOC E-LOC I-LOC O E-WORK-OF-ART"), [
      "PER 0-1",
      "LOC 1-3",
      "LOC 3-4",
      "WORK-OF-ART 5-6",
    ]);
  });
});

describe("Scorer", () => {
  it("counts exact matches of span and type, and misfits as missed", () => {
    const scorer = new Scorer();
    scorer.add({ mentions: mentions("B-PER I-PER O B-LOC") }, mentions("B-PER O O B-LOC"));
    scorer.add(
      { mentions: mentions("B-ORG B-PER O"), misfits: ["PER"] },
      mentions("B-LOC B-PER O"),
    );
    assert.deepEqual(scorer.overall, {
      gold: 5,
      found: 4,
      correct: 2,
      precision: 50,
      recall: 40,
      f1: 400 / 9,
    });
    assert.deepEqual(Object.entries(scorer.byType).map(([type, { f1 }]) => [type, f1]), [
      ["LOC", 200 / 3],
      ["ORG", 0],
      ["PER", 40],
    ]);
  });
});

describe("fitCalibration", () => {
  it("recovers the true confidence of an overconfident model", () => {
    const random = new Random(1), truth = [-0.5, 0.4, 0.2];
    const outcomes = Array.from({ length: 3000 }, () => {
      const odds = 10 * random.next() - 2, features = [1, odds, odds - 3 * random.next()];
      return { features, correct: random.next() < confidenceOf(features, truth) };
    });
    assert.ok(calibrationError(outcomes, UNCALIBRATED) > 0.1);
    assert.ok(calibrationError(outcomes, fitCalibration(outcomes)) < 0.02);
  });
});
