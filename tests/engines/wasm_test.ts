import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { openEngine } from "../../src/engines/open.ts";
import { WasmRunner } from "../../src/engines/wasm/runner.ts";
import { Cascade } from "../../src/labelling/cascade.ts";
import { TokenTable } from "../../src/labelling/tokens.ts";
import { formWidth, weightSpecs } from "../../src/network/weights.ts";
import { Random } from "../../src/random.ts";
import { BINARY, buildEngine } from "../../tools/build_engine.ts";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";
import {
  labellerOf,
  largestGap,
  randomDocument,
  randomModel,
  randomValues,
  WORDS,
} from "../support/tiny_model.ts";

// One token, a sentence that needs windows, a neutral form, and more than one batch.
const DOCUMENTS = [
  [...randomDocument(1, [1, 2, 7, 150, 7, 19]), ["Okafor", "*", "Łódź", "x".repeat(40), "😀"]],
  randomDocument(2, [3, 120, 110, 5]),
];

/** A random model with other fields in its manifest, and weights of the given size. */
function modelWith(network = {}, fields = {}, size = 0.5) {
  const base = randomModel(network), random = new Random(3);
  const manifest = { ...base.manifest, ...fields };
  const weights = new Map([...weightSpecs(manifest)].map(([name, { shape }]) => [
    name,
    { shape, data: randomValues(random, shape.reduce((a, b) => a * b), size) },
  ]));
  return { ...base, manifest, weights };
}

function withScreen(model, bias, margin) {
  const weights = [...randomValues(new Random(5), formWidth(model.manifest))];
  return { ...model, manifest: { ...model.manifest, screen: { weights, bias, margin } } };
}

function tableFor({ manifest: { contextDims } }) {
  const random = new Random(4);
  const contexts = contextDims &&
    DOCUMENTS.flat().map(({ length }) => randomValues(random, length * contextDims));
  return new TokenTable(DOCUMENTS, contexts);
}

const toLabel = (documents) =>
  documents.flatMap((sentences, document) =>
    sentences.map((forms) => ({
      tokens: forms.map((form) => ({ form })),
      document,
      isWanted: true,
    }))
  );

async function onWasm(model, settings = {}, precision = "int8", cacheBytes?) {
  return labellerOf(model, await WasmRunner.open(precision, cacheBytes), settings);
}

/** ONNX Runtime runs the graphs that `network.ts` records. */
async function reference(model, settings) {
  await using runner = (await openEngine(model, { engine: "onnx", precision: "float32" })).runner;
  return await labellerOf(model, runner, settings).label(tableFor(model));
}

/** A Γ between two of the drafts' entropies that are far apart, which about a fifth exceed. */
async function thresholdFor(model) {
  const { drafts } = await (await onWasm(model, {}, "float32")).label(tableFor(model));
  const sorted = drafts.uncertainty.filter((entropy) => entropy > 0).sort();
  let i = Math.floor(0.8 * sorted.length);
  while (sorted[i + 1] - sorted[i] < 1e-4) i--;
  return (sorted[i] + sorted[i + 1]) / 2;
}

const ONE_LAYER = { lstmLayers: 1, layers: 1, reach: 1 };
const MANY_TYPES = Array.from({ length: 18 }, (_, i) => `T${i}`);

const CASES = {
  "several layers of each kind": [modelWith({ reach: 3 })],
  "form layers, and sizes that are no multiple of a vector": [
    modelWith({ ...ONE_LAYER, formLayers: [70, 9], lstmUnits: 53, width: 18, heads: 3 }, {}, 0.3),
  ],
  "a form layer before two LSTM layers, with samples": [
    modelWith({ formLayers: [21], inputDropout: 0.3 }),
    { samples: 2 },
  ],
  "eighteen types": [modelWith(ONE_LAYER, { types: MANY_TYPES })],
  "Monte Carlo samples": [modelWith({ recurrentDropout: 0.3 }), { samples: 3 }],
  "contextual features": [modelWith(ONE_LAYER, { contextDims: 11 })],
  "no memory": [modelWith(ONE_LAYER), { memory: 0 }],
  "no document context": [modelWith({ ...ONE_LAYER, documentContext: false, casingDims: 0 })],
  "no labels in stage 2": [modelWith({ reach: 2, documentLabels: false, sentenceLabels: false })],
  "a CRF on the drafts": [modelWith({ ...ONE_LAYER, crf: "draft" })],
  "a CRF on stage 2": [modelWith({ ...ONE_LAYER, crf: "refine" })],
  "the disagreement gate": [modelWith(ONE_LAYER, { gate: "disagreement" }, 1)],
  "a screen": [withScreen(modelWith(ONE_LAYER), 0, 1)],
  "a screen before two layers, with samples": [withScreen(modelWith(), 0, 0), { samples: 2 }],
};

describe("the wasm engine", () => {
  it("rebuilds from its source to the same bytes", async () => {
    assert.ok(
      Buffer.from(await buildEngine()).equals(await Deno.readFile(BINARY)),
      "run `deno task build:engine`",
    );
  });

  for (const [name, [model, given]] of Object.entries(CASES)) {
    it(`gives what network.ts does with ${name}`, async () => {
      const settings = { ...given, threshold: given?.samples ? 0 : await thresholdFor(model) };
      const expected = await reference(model, settings);
      const labeller = await onWasm(model, settings, "float32");
      const { drafts, probabilities, refined } = await labeller.label(tableFor(model));
      assert.ok(largestGap(drafts.probabilities.data, expected.drafts.probabilities.data) < 1e-4);
      assert.ok(largestGap(drafts.uncertainty, expected.drafts.uncertainty) < 1e-4);
      assert.ok(largestGap(probabilities, expected.probabilities) < 1e-4);
      assert.ok(refined.size > 0 && refined.size === expected.refined.size);
      for (const [token, attention] of refined) {
        drafts.memory.read(token).forEach((_, i) =>
          assert.ok(Math.abs(attention[i] - expected.refined.get(token)[i]) < 1e-4)
        );
      }

      const rounded = await (await onWasm(model, settings)).draft(tableFor(model));
      const gap = largestGap(rounded.probabilities.data, drafts.probabilities.data);
      assert.ok(gap > 0 && gap < 0.05, `in integers the gap is ${gap}`);
    });

    if (model.manifest.contextDims) continue;
    it(`gates and decodes as TypeScript does with ${name}`, async () => {
      const labeller = await onWasm(model, { ...given, threshold: await thresholdFor(model) });
      const sentences = toLabel(DOCUMENTS);
      sentences[2].isWanted = false;
      const explained = await labeller.spans(sentences, true);
      assert.ok(explained.some(({ reads }) => reads));
      assert.deepEqual(
        await labeller.spans(sentences),
        explained.map(({ reads: _, ...span }) => span),
      );
    });
  }

  it("decodes as TypeScript does when most labels are very unlikely", async () => {
    for (const size of [1.5, 2.5, 4]) {
      const model = modelWith(ONE_LAYER, { types: MANY_TYPES }, size);
      const labeller = await onWasm(model, { threshold: 9 });
      const sentences = toLabel([
        randomDocument(7, Array.from({ length: 200 }, (_, i) => 1 + i % 6)),
      ]);
      const explained = await labeller.spans(sentences, true);
      assert.ok(explained.length > 20);
      assert.deepEqual(
        await labeller.spans(sentences),
        explained.map(({ reads: _, ...span }) => span),
      );
    }
  });

  it("opens the gate on disagreement alone, unless no entropy could open it", async () => {
    const [model] = CASES["the disagreement gate"], most = Math.log(9);
    const refined = async (threshold) =>
      (await (await onWasm(model, { threshold })).spans(toLabel(DOCUMENTS)))
        .filter(({ draftType }) => draftType !== undefined).length;
    assert.ok(await refined(most - 1e-9) > 0);
    assert.equal(await refined(most), 0);
  });

  it("leaves the drafts that a screen lets through exactly as they are", async () => {
    const model = modelWith(ONE_LAYER), table = tableFor(model);
    const all = await (await onWasm(model)).draft(table);
    const some = await (await onWasm(withScreen(model, -1, 0))).draft(table);
    const skipped = [...all.uncertainty.keys()].filter((token) =>
      some.uncertainty[token] !== all.uncertainty[token]
    );
    assert.ok(skipped.length > 0 && skipped.length < table.length);
    for (const token of skipped) assert.equal(some.probabilities.data[9 * token], 1);
  });

  it("screens no sentence that has no capital", async () => {
    const labeller = await onWasm(withScreen(modelWith(ONE_LAYER), -1e6, 0));
    const { uncertainty } = await labeller.draft(new TokenTable([[["to", "Lisbon"], ["lisbon"]]]));
    assert.deepEqual([...uncertainty].map(Math.sign), [0, 0, 1]);
  });

  it("runs an LSTM whose weights are too large for integers", async () => {
    const model = modelWith(ONE_LAYER);
    model.weights.get("draft.lstm0.forward.recurrent").data[5] = 20;
    const { probabilities } = await (await onWasm(model)).draft(tableFor(model));
    const { drafts } = await reference(model, {});
    assert.ok(largestGap(probabilities.data, drafts.probabilities.data) < 0.05);
  });

  it("gives a document the same bits whatever came before it, with it, or fits the cache", async () => {
    const model = modelWith(ONE_LAYER), settings = { threshold: await thresholdFor(model) };
    const word = fc.oneof(fc.constantFrom(...WORDS), fc.stringMatching(/^[A-Ca-c1]{1,4}$/));
    const document = fc.array(fc.array(word, { minLength: 1, maxLength: 40, size: "max" }));
    const runner = await WasmRunner.open("int8");
    // Room for about twenty forms.
    const cramped = await onWasm(model, settings, "int8", 8000);
    await fc.assert(
      fc.asyncProperty(document, document, async (ours, other) => {
        const alone = await labellerOf(model, runner, settings).spans(toLabel([ours]));
        const shared = await cramped.spans(toLabel([ours, other]));
        assert.deepEqual(shared.filter(({ sentence }) => sentence < ours.length), alone);
        assert.deepEqual(await cramped.spans(toLabel([ours])), alone);
      }),
      { numRuns: 40 },
    );
  });

  it("labels two tables at once", async () => {
    const labeller = await onWasm(modelWith(ONE_LAYER));
    const tables = DOCUMENTS.map((document) => new TokenTable([document]));
    const together = await Promise.all(tables.map((table) => labeller.label(table)));
    for (const [i, table] of tables.entries()) {
      assert.deepEqual(together[i].probabilities, (await labeller.label(table)).probabilities);
    }
  });

  it("refines from the drafts that a cascade's accurate tier has changed", async () => {
    const model = modelWith(ONE_LAYER, {}, 1), results = [];
    const above = await thresholdFor(model),
      table = new TokenTable([randomDocument(6, Array(40).fill(3))]);
    for (const engine of ["onnx", "wasm"]) {
      await using runner = (await openEngine(model, { engine, precision: "float32" })).runner;
      const accurate = await onWasm(modelWith({}, {}, 2), {}, "float32");
      const settings = { ...accurate.settings, threshold: 2.19 };
      results.push(await new Cascade(model, runner, settings, { accurate, above }).label(table));
    }
    assert.ok(results[1].escalated.size > 0 && results[1].refined.size > 0);
    assert.ok(largestGap(results[0].probabilities, results[1].probabilities) < 1e-4);
  });
});
