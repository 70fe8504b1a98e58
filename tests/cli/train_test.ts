import assert from "node:assert/strict";
import { join } from "node:path";
import { loadOnnxRuntime } from "../../src/engines/onnx/load.ts";
import { useScratch } from "../files/scratch.ts";
import { describe, it } from "../support/bdd.ts";
import { asColumns, memoryTask, TINY } from "../support/tiny_model.ts";
import { docl, ROOT } from "./run.ts";

describe("train, eval and export", () => {
  const scratch = useScratch();
  const inScratch = (line: string) => docl(line.split(" "), { cwd: scratch.folder });

  it("make a model, score it and write it as ONNX", async () => {
    scratch.write("train.txt", asColumns(memoryTask(1, 80)));
    scratch.write("dev.txt", asColumns(memoryTask(2, 30)));
    scratch.write("vectors.txt", "minister 1 0 0\nin 0 1 0\nand 0 0 1\n");
    scratch.write("recipe.json", JSON.stringify(TINY));
    const trained = await inScratch(
      "train train.txt --dev dev.txt --out ours --vectors vectors.txt --recipe recipe.json --set refine.epochs=4",
    );
    assert.equal(trained.code, 0, trained.stderr);
    assert.match(trained.stderr, /Stage 2, epoch 4 of 4: loss [\d.]+, dev F1 [\d.]+/);

    const { model, drafts, refined } = JSON.parse(
      (await inScratch("eval dev.txt --model ours --json")).stdout,
    );
    assert.match(model, /^ours@[\da-f]{6}$/);
    assert.ok(refined.f1 > drafts.f1 + 10);
    assert.equal(refined.byType.PER.gold, 60);
    assert.match((await inScratch("eval dev.txt --model ours --types loc")).stdout, /^All +60 /m);

    assert.equal((await inScratch("export --model ours --out onnx")).code, 0);
    const session = await (await loadOnnxRuntime()).InferenceSession.create(
      join(scratch.folder, "onnx/draft.onnx"),
    );
    assert.deepEqual([session.inputNames, session.outputNames], [["x", "lengths"], [
      "hidden",
      "probabilities",
    ]]);
  });

  it("train form layers and the disagreement gate, and keep both and the roles in fine-tuning", async () => {
    scratch.write("train.txt", asColumns(memoryTask(1, 80)));
    scratch.write("dev.txt", asColumns(memoryTask(2, 30)));
    const { tokeniser: _, ...recipe } = TINY;
    scratch.write("recipe.json", JSON.stringify(recipe));
    const succeeds = async (line: string) => {
      const { code, stderr } = await inScratch(line);
      assert.equal(code, 0, stderr);
    };
    const manifestOf = (name: string) =>
      JSON.parse(Deno.readTextFileSync(join(scratch.folder, name, "model.json")));

    await succeeds(
      `train train.txt --dev dev.txt --out first --vectors ${ROOT}/fixtures/formats/model-1 --recipe recipe.json --set network.formLayers=[32],gate=disagreement`,
    );
    const screen = { weights: Array(32).fill(0), bias: 1, margin: 2 };
    const first = { ...manifestOf("first"), roles: { LOC: "facility" }, screen };
    assert.ok(first.scores.devF1 > 90, `dev F1 ${first.scores.devF1}`);
    scratch.write("first/model.json", JSON.stringify(first));
    await succeeds("export --model first --out onnx");
    await succeeds(
      "train dev.txt --dev dev.txt --base first --out second --set draft.epochs=1,draft.passes=1,draft.rehearsal=1,refine.epochs=1,refine.passes=1",
    );
    const { tokeniser, gate, roles, network } = manifestOf("second");
    assert.deepEqual(
      [tokeniser, gate, roles, network.formLayers],
      ["feed", "disagreement", first.roles, [32]],
    );
    assert.notDeepEqual(manifestOf("second").screen, screen, "it was fitted to the old weights");
  });

  it("resume a checkpoint of release 0.1 with that release's defaults", async () => {
    scratch.write("train.txt", asColumns(memoryTask(1, 80)));
    scratch.write("dev.txt", asColumns(memoryTask(2, 30)));
    const formats = join(ROOT, "fixtures/formats");
    const { tokeniser: _, ...recipe } = JSON.parse(
      Deno.readTextFileSync(join(formats, "checkpoint-1.recipe.json")),
    );
    scratch.write("recipe.json", JSON.stringify(recipe));
    Deno.copyFileSync(
      join(formats, "checkpoint-1.safetensors"),
      join(scratch.folder, "ours.checkpoint"),
    );
    const { code, stderr } = await inScratch(
      `train train.txt --dev dev.txt --out ours --recipe recipe.json --vectors ${formats}/model-1`,
    );
    assert.equal(code, 0, stderr);
    assert.doesNotMatch(stderr, /Stage 1/);
    const manifest = JSON.parse(Deno.readTextFileSync(join(scratch.folder, "ours/model.json")));
    assert.equal(manifest.tokeniser, "news");
  });

  it("resume a fine-tuning that the second release began, with that release's defaults", async () => {
    scratch.write("train.txt", asColumns(memoryTask(1, 80)));
    scratch.write("dev.txt", asColumns(memoryTask(2, 30)));
    const formats = join(ROOT, "fixtures/formats");
    Deno.copyFileSync(
      join(formats, "checkpoint-1-tuning.safetensors"),
      join(scratch.folder, "tuned.checkpoint"),
    );
    const { code, stderr } = await inScratch(
      `train train.txt --dev dev.txt --base ${formats}/model-1 --out tuned`,
    );
    assert.equal(code, 0, stderr);
    assert.match(stderr, /Stage 1, epoch 2 /);
    assert.doesNotMatch(stderr, /Stage 1, epoch 1 |rehearse/);
  });

  it("train the OntoNotes preset on a file in that format", async () => {
    const file = join(ROOT, "fixtures/ontonotes.gold_conll");
    const narrower =
      "network.characterWidths=[2,3],network.width=14,network.feedForward=8,draft.epochs=1";
    const { code, stderr } = await docl([
      "train",
      file,
      "--dev",
      file,
      "--out",
      scratch.folder + "/m",
      "--preset",
      "paper-ontonotes",
      "--vectors",
      "none",
      "--set",
      narrower,
    ]);
    assert.equal(code, 0, stderr);
    const { types, network } = JSON.parse(Deno.readTextFileSync(scratch.folder + "/m/model.json"));
    assert.deepEqual([types, network.lstmLayers, network.characterWidths], [
      ["DATE", "GPE", "PERSON", "WORK_OF_ART"],
      2,
      [2, 3],
    ]);
  });

  it("say what is missing or wrong", async () => {
    scratch.write("plain.txt", "a O\nb O\n");
    for (
      const [line, code, message] of [
        ["train a.txt", 2, /needs --out/],
        ["train a.txt --dev a.txt --out m --set draft.epochs=many", 2, /"draft.epochs"/],
        ["train a.txt --dev a.txt --out m", 1, /a.txt: no such file/],
        ["train plain.txt --dev plain.txt --out m", 1, /has no entity/],
        ["train plain.txt --dev plain.txt --out plain.txt", 2, /is not a model's folder/],
        ["eval plain.txt --model nowhere", 1, /cannot load the model nowhere/],
      ]
    ) {
      const result = await inScratch(line);
      assert.equal(result.code, code, line);
      assert.match(result.stderr, message);
    }
  });
});
