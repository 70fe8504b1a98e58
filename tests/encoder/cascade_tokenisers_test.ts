import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { loadTagger } from "../../mod.ts";
import { ROOT } from "../cli/run.ts";
import { useScratch } from "../files/scratch.ts";
import { describe, it } from "../support/bdd.ts";

describe("a cascade of models with different tokenisers", () => {
  const scratch = useScratch();

  function modelWith(tokeniser) {
    const folder = join(scratch.folder, tokeniser);
    cpSync(join(ROOT, "fixtures/formats/model-1"), folder, { recursive: true });
    const manifest = JSON.parse(Deno.readTextFileSync(join(folder, "model.json")));
    scratch.write(`${tokeniser}/model.json`, JSON.stringify({ ...manifest, tokeniser }));
    return folder;
  }
  const load = (first, second) =>
    loadTagger({ model: modelWith(first), escalateTo: modelWith(second), escalation: 0 });

  it("joins a folder of release 0.1 to a later model, either way round", async () => {
    for (const pair of [["news", "feed"], ["feed", "news"]]) {
      await using tagger = await load(...pair);
      const { entities } = await tagger.tag("minister Xabo spoke");
      assert.deepEqual(entities.map(({ text, tier }) => [text, tier]), [["Xabo", "accurate"]]);
    }
  });

  it("is refused when only one is for chemistry", async () => {
    await assert.rejects(load("feed", "chemical"), /tokeniser/);
  });
});
