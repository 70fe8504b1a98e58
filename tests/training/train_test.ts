import assert from "node:assert/strict";
import { copyFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { openEngine } from "../../src/engines/open.ts";
import { readModel } from "../../src/model/folder.ts";
import { openModel } from "../../src/model/model.ts";
import { Labeller } from "../../src/labelling/labeller.ts";
import { labelSettings } from "../../src/labelling/settings.ts";
import { evaluate } from "../../src/training/evaluate.ts";
import { PRESETS } from "../../src/training/presets.ts";
import { recipeWith } from "../../src/training/recipe.ts";
import { checkpointPath, train } from "../../src/training/train.ts";

import { useScratch } from "../files/scratch.ts";
import { describe, it } from "../support/bdd.ts";
import { memoryTask, taskVectors, TINY } from "../support/tiny_model.ts";

const FORMATS = new URL("../../fixtures/formats/", import.meta.url);

describe("train", () => {
  const scratch = useScratch();

  async function trained(changes = {}, options = {}) {
    const out = join(scratch.folder, options.name ?? "tiny");
    const data = { train: memoryTask(1, 80), dev: memoryTask(2, 30), vectors: taskVectors() };
    await train({ ...data, recipe: recipeWith(TINY, changes), name: "tiny", out, ...options });
    return await readModel(out);
  }

  async function scored(stored, { test = memoryTask(3, 100), ...settings } = {}) {
    const model = openModel(stored);
    await using runner = (await openEngine(model, { engine: "onnx", precision: "float32" })).runner;
    const labeller = new Labeller(model, runner, labelSettings(stored, settings));
    return await evaluate(labeller, test, stored.manifest);
  }

  const killAt = (when) => ({ phase, epoch }) => {
    if (`${phase} ${epoch}` === when) throw new Error("killed");
  };

  it("learns a task that only the memory can solve", async () => {
    const model = await trained();
    const { drafts, refined, mended, broken, interval, uncertaintyRatio } = await scored(model);
    // Half the mentions are a toss-up without the memory, so 75 is the most that chance allows.
    assert.ok(drafts.f1 > 65 && drafts.f1 < 82, `drafts ${drafts.f1}`);
    assert.ok(refined.f1 > 98, `refined ${refined.f1}`);
    assert.equal(mended - broken, refined.correct - drafts.correct);
    assert.ok(interval[0] <= refined.f1 && refined.f1 <= interval[1]);
    assert.ok(uncertaintyRatio > 2 && refined.recurringAccuracy === refined.recall);
    assert.ok((await scored(model, { memory: 0 })).refined.f1 < 82);
  });

  it("cannot learn it when stage 2 may not read the memory", async () => {
    const model = await trained({ network: { documentContext: false, documentLabels: false } });
    assert.ok((await scored(model)).refined.f1 < 82);
  });

  for (
    const [name, changes] of Object.entries({
      "with both losses at once": { joint: true, draft: { epochs: 5, learningRate: 0.01 } },
      "with a CRF": { network: { crf: "refine" } },
      "from the document's labels alone": {
        network: { documentContext: false, sentenceLabels: false },
      },
      "from the document's context alone": { network: { documentLabels: false } },
    })
  ) {
    it(`learns it ${name}`, async () => {
      const { refined } = await scored(await trained(changes));
      assert.ok(refined.f1 > 95, `refined ${refined.f1}`);
    });
  }

  it("trains the BiLSTM-CRF baseline, which never refines", async () => {
    const model = await trained({ network: { crf: "draft" }, refine: { epochs: 0 } });
    const { drafts, refinedTokens } = await scored(model);
    assert.ok(drafts.f1 > 65);
    assert.equal(refinedTokens, 0);
    assert.ok(openModel(model).weights.get("draft.transitions").data.some((score) => score > 0.1));
  });

  it("takes a step with each of the paper's presets", async () => {
    const data = { train: memoryTask(1, 2), dev: memoryTask(2, 1) };
    for (const name of Object.keys(PRESETS).filter((name) => name.startsWith("paper"))) {
      const losses = [];
      // As published but for stage 2's width, which would take a gigabyte.
      const recipe = recipeWith(PRESETS[name], {
        draft: { epochs: 1 },
        network: { width: 14, feedForward: 8 },
      });
      await trained({}, {
        ...data,
        recipe,
        name,
        onEpoch: ({ phase, loss }) => losses.push([phase, loss > 0]),
      });
      assert.deepEqual(losses, [["joint", true]]);
    }
  });

  it("resumes after a kill, to the very same model", async () => {
    const whole = await trained({}, { name: "whole" });
    await assert.rejects(trained({}, { onEpoch: killAt("draft 2") }), /killed/);
    await assert.rejects(trained({ seed: 2 }), /other data or settings.*--restart/);
    await assert.rejects(trained({}, { onEpoch: killAt("refine 1") }), /killed/);
    const epochs = [];
    const resumed = await trained({}, { onEpoch: ({ epoch }) => epochs.push(epoch) });
    assert.deepEqual(epochs, [2, 3]);
    assert.deepEqual(resumed.manifest.files, whole.manifest.files);
    assert.ok(!existsSync(checkpointPath(join(scratch.folder, "tiny"))));
  });

  it("resumes a checkpoint of format 1, and refuses a damaged one", async () => {
    const path = checkpointPath(join(scratch.folder, "tiny"));
    const recipe = JSON.parse(Deno.readTextFileSync(new URL("checkpoint-1.recipe.json", FORMATS)));
    copyFileSync(new URL("checkpoint-1.safetensors", FORMATS), path);
    const epochs = [];
    const model = await trained(recipe, {
      onEpoch: ({ phase, epoch }) => epochs.push(`${phase} ${epoch}`),
    });
    assert.deepEqual(epochs, ["refine 2", "refine 3"]);
    assert.ok((await scored(model)).refined.f1 > 98);

    Deno.writeTextFileSync(path, "cut short");
    await assert.rejects(trained(), /cannot resume from .*tiny.checkpoint.*--restart/);
  });

  it("stops early when dev scores stop rising", async () => {
    const reports = [];
    await trained({ draft: { epochs: 40, patience: 2 }, refine: { epochs: 0 } }, {
      onEpoch: (report) => reports.push(report),
    });
    assert.ok(reports.length < 40);
    assert.deepEqual(reports.slice(-3).map(({ isBest }) => isBest), [true, false, false]);
  });

  it("fine-tunes a model to a new type, and keeps what else its folder holds", async () => {
    const base = await readModel(new URL("model-1", FORMATS));
    const types = ["PER", "CITY"];
    const data = { train: memoryTask(4, 80, types), dev: memoryTask(5, 30, types), base };
    scratch.write("tiny/model.json", "{}");
    const card = scratch.write("tiny/README.md", "our notes");
    const model = await trained({}, data);
    assert.deepEqual(model.manifest.types, ["LOC", "PER", "CITY"]);
    assert.ok((await scored(model, { test: memoryTask(6, 50, types) })).refined.f1 > 95);
    assert.equal(Deno.readTextFileSync(card), "our notes");

    const untouched = await trained({ draft: { epochs: 0 }, refine: { epochs: 0 } }, {
      ...data,
      train: memoryTask(1, 80),
    });
    assert.deepEqual(untouched.manifest.files, base.manifest.files);
    await assert.rejects(trained({ network: { width: 8 } }, data), /refine.reset=true/);
  });

  it("names what is wrong in a recipe", () => {
    assert.throws(() => recipeWith(TINY, { draft: { epoch: 3 } }), /"draft".*epoch/);
    assert.throws(() => recipeWith(TINY, { network: { heads: 3 } }), /multiple of heads/);
    assert.throws(() => recipeWith(TINY, { network: { crf: "draft" } }), /refine.epochs to 0/);
  });
});
