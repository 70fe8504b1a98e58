import assert from "node:assert/strict";
import { openEngine } from "../../src/engines/open.ts";
import { loadAddon } from "../../src/engines/tfjs/addon.ts";
import { readModel } from "../../src/model/folder.ts";
import { openModel } from "../../src/model/model.ts";
import { TokenTable } from "../../src/labelling/tokens.ts";
import { describe, it } from "../support/bdd.ts";
import { labellerOf, largestGap, randomDocument, randomModel } from "../support/tiny_model.ts";

// One token, several lengths, and a sentence that needs windows.
const DOCUMENT = randomDocument(1, [1, 2, 7, 7, 19, 150]);

async function label(
  model,
  engine,
  { documents = [DOCUMENT], precision = "float32", ...settings } = {},
) {
  await using runner = (await openEngine(model, { engine, precision })).runner;
  const { drafts, probabilities } = await labellerOf(model, runner, settings).label(
    new TokenTable(documents),
  );
  return { drafts: drafts.probabilities.data, refined: probabilities };
}

async function assertEnginesAgree(model, options?) {
  const expected = await label(model, "onnx", options);
  assert.ok(largestGap(expected.drafts, expected.refined) > 0.01, "stage 2 ran");
  for (const engine of ["tensorflow", "wasm"]) {
    const { drafts, refined } = await label(model, engine, options);
    assert.ok(largestGap(drafts, expected.drafts) < 1e-4, `${engine}'s drafts`);
    assert.ok(largestGap(refined, expected.refined) < 1e-4, `${engine}'s refined labels`);
  }
}

describe("the engines", () => {
  it("agree on random weights", () => assertEnginesAgree(randomModel()));

  it("agree on Monte Carlo samples", () => assertEnginesAgree(randomModel(), { samples: 3 }));

  // Every token is refined: a trained draft's entropy can be 0 on one engine and 1e-7 on another.
  it("agree on the bundled model", async () =>
    assertEnginesAgree(openModel(await readModel()), { threshold: -1 }));

  it("agree with every part of stage 2 left out", () =>
    assertEnginesAgree(
      randomModel({
        documentContext: false,
        documentLabels: false,
        sentenceLabels: false,
        casingDims: 0,
      }),
    ));

  it("stay close to float32 in int8", async () => {
    const model = openModel(await readModel());
    const documents = [[["Mara", "Okafor", "flew", "to", "Lisbon", "."], ["Okafor", "spoke", "."]]];
    const [exact, rounded] = [
      await label(model, "onnx", { documents }),
      await label(model, "onnx", { documents, precision: "int8" }),
    ];
    const gap = largestGap(exact.refined, rounded.refined);
    assert.ok(gap > 0 && gap < 0.1, `the gap is ${gap}`);
  });

  it("draw the same samples in int8 as in float32, however many", async () => {
    const model = randomModel(), documents = [randomDocument(3, [9, 4])];
    for (const samples of [2, 70]) {
      const drafts = async (options) =>
        (await label(model, "onnx", { documents, samples, ...options })).drafts;
      const exact = await drafts(), gap = largestGap(exact, await drafts({ precision: "int8" }));
      assert.ok(gap > 0 && gap < 0.02, `the gap is ${gap}`);
      if (samples === 2) assert.ok(largestGap(exact, await drafts({ seed: 9 })) > 4 * gap);
    }
  });

  it("give a document the same result when it shares batches, as on a GPU", async () => {
    const model = randomModel();
    for (const samples of [1, 2]) {
      const alone = await label(model, "tensorflow", { samples });
      const documents = [DOCUMENT, randomDocument(2, [30, 7, 3, 18])];
      const { refined } = await label(model, "tensorflow", { samples, documents });
      assert.ok(largestGap(refined.subarray(0, alone.refined.length), alone.refined) < 1e-5);
    }
  });

  it("draw the same samples for the same seed, and others for another", async () => {
    const model = randomModel();
    const sample = async (seed) => (await label(model, "onnx", { samples: 2, seed })).drafts;
    assert.deepEqual(await sample(1), await sample(1));
    assert.ok(largestGap(await sample(1), await sample(9)) > 1e-3);
  });

  it("leave no tensor behind", async () => {
    const { tf } = loadAddon({ gpu: false });
    const before = tf.memory().numTensors;
    await label(randomModel(), "tensorflow", { samples: 2 });
    assert.equal(tf.memory().numTensors, before);
  });

  it("refuse cuda without a GPU, rather than fall back", async () => {
    loadAddon({ gpu: false });
    await assert.rejects(
      label(randomModel(), "cuda"),
      /cuda engine cannot run: TensorFlow finds no GPU/,
    );
  });
});
