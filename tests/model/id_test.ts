import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { loadTagger } from "../../mod.ts";
import { readModel } from "../../src/model/folder.ts";
import { idOf, modelId } from "../../src/model/id.ts";
import { ROOT } from "../cli/run.ts";
import { useScratch } from "../files/scratch.ts";
import { describe, it } from "../support/bdd.ts";

const FORMAT_1 = join(ROOT, "fixtures/formats/model-1");

describe("the id in an event's model", () => {
  const scratch = useScratch();

  async function idWith(options) {
    await using tagger = await loadTagger({ model: FORMAT_1, workers: 1, ...options });
    const messages = ReadableStream.from([{ docId: "a", text: "in Xkilo today" }]);
    const [event] = await Array.fromAsync(messages.pipeThrough(tagger.stream()));
    return event.model;
  }

  it("changes with each setting that could change the results", async () => {
    const settings = [
      {},
      { threshold: 0.77 },
      { threshold: Infinity },
      { memory: 1 },
      { samples: 2 },
      { engine: "onnx" },
      { engine: "onnx", precision: "float32" },
      { types: ["PER"] },
      { minConfidence: 0.5 },
      { link: false },
      { names: { suppress: ["Xkilo"] } },
      { watch: [{ id: "c1", name: "Xkilo" }] },
    ];
    const ids = [];
    for (const options of settings) ids.push(await idWith(options));
    assert.equal(new Set(ids).size, settings.length, String(ids));
  });

  it("does not change with the model's place, the Workers, or a default that is spelled out", async () => {
    const model = join(scratch.folder, "copy");
    cpSync(FORMAT_1, model, { recursive: true });
    const { memory } = (await readModel(model)).manifest;
    assert.equal(await idWith({ model, memory, workers: 2 }), await idWith({}));
  });

  it("depends on an encoder's files and layers, and not on where it is", async () => {
    const { manifest } = await readModel("accurate");
    const idWith = (change) =>
      modelId({ ...manifest, encoder: { ...manifest.encoder, ...change } });
    assert.equal(idWith({ name: "/opt/roberta" }), idWith({}));
    assert.notEqual(idWith({ layers: [1] }), idWith({}));
    assert.notEqual(idWith({ sha256: { ...manifest.encoder.sha256, weights: "0" } }), idWith({}));
  });

  it("sees into maps and sets, and not the order of keys", () => {
    assert.equal(idOf("m", { a: 1, b: 2, c: undefined }), idOf("m", { b: 2, a: 1 }));
    assert.notEqual(
      idOf("m", new Map([["a", new Set([1])]])),
      idOf("m", new Map([["a", new Set()]])),
    );
  });
});
