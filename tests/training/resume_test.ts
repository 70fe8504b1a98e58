import assert from "node:assert/strict";
import { readModel, sha256 } from "../../src/model/folder.ts";
import { checkResumable, REPLACED_MODELS, runHash } from "../../src/training/resume.ts";
import { describe, it } from "../support/bdd.ts";
import { memoryTask, taskVectors, TINY } from "../support/tiny_model.ts";

describe("a checkpoint on a bundled base", () => {
  const data = { train: memoryTask(1, 2), dev: memoryTask(2, 1), vectors: taskVectors() };
  const runOn = async (name) => ({ ...data, recipe: TINY, base: await readModel(name) });
  /** As the releases wrote it. */
  const released = (files) => ({
    run: sha256(JSON.stringify([data.train, data.dev, sha256(data.vectors), files])),
    recipe: TINY,
  });

  it("resumes, wherever its release kept the base's vectors", async () => {
    for (const [name, sharedWith] of [["fast"], ["open", "news-en"]]) {
      const run = await runOn(name), { weights, vectors } = run.base.manifest.files;
      checkResumable(released({ weights, vectors: { ...vectors, sharedWith } }), run, "a");
      checkResumable({ run: runHash(run), recipe: TINY }, run, "a");
    }
  });

  it("says how to go on when that model has been replaced", async () => {
    const run = await runOn("fast"), { bytes, sha256 } = run.base.manifest.files.vectors;
    const files = { weights: REPLACED_MODELS[0].weights, vectors: { bytes, sha256 } };
    assert.throws(
      () => checkResumable(released(files), run, "a"),
      /news-en of an earlier release.*--base the folder models\/news-en.*--restart/,
    );
    checkResumable(released(files), { ...run, base: { manifest: { files } } }, "a");
    assert.throws(() => checkResumable(released(files), { ...run, dev: [] }, "a"), /other data/);
  });
});
