import assert from "node:assert/strict";
import { loadTagger } from "../../mod.ts";
import { describe, it } from "../support/bdd.ts";

const ARTICLE = [
  "President Maria Santos flew to London on Monday for talks with the World Bank.",
  "Santos told Reuters that Portuguese exports had recovered.",
];
const ENTITIES = [
  "PER Maria Santos",
  "LOC London",
  "ORG World Bank",
  "PER Santos",
  "ORG Reuters",
  "MISC Portuguese",
];

// The first run on a machine downloads RoBERTa, 500 MB, into docl's cache folder.
describe("the bundled models over an encoder", () => {
  async function tag(options, text) {
    await using tagger = await loadTagger({ workers: 1, ...options });
    assert.match(tagger.model, new RegExp(`^${options.model}@`));
    return await Promise.all(text.map(async (each) => (await tagger.tag(each)).entities));
  }
  const named = (entities) => entities.map(({ type, text }) => `${type} ${text}`);

  it("accurate tags a sample", async () => {
    const [entities] = await tag({ model: "accurate" }, [ARTICLE]);
    assert.deepEqual(named(entities), ENTITIES);
  });

  it("balanced tags a sample, and sends on what is uncertain", async () => {
    const uncertain = "Zorvath beat Quillen Marsh at Oddie, and Tarn signed for Velox on loan.";
    const [entities, hard] = await tag({ model: "balanced" }, [ARTICLE, uncertain]);
    assert.deepEqual(named(entities), ENTITIES);
    assert.ok(hard.some(({ tier }) => tier === "accurate"));
  });
});
