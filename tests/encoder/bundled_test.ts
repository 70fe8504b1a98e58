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
  async function assertTags(options) {
    await using tagger = await loadTagger({ workers: 1, ...options });
    assert.match(tagger.model, new RegExp(`^${options.model}@`));
    const { entities } = await tagger.tag(ARTICLE);
    assert.deepEqual(entities.map(({ type, text }) => `${type} ${text}`), ENTITIES);
    return entities;
  }

  it("accurate tags a sample", async () => {
    await assertTags({ model: "accurate" });
  });

  it("balanced tags a sample, through both of its models", async () => {
    // At 0, any doubt sends a sentence on.
    const entities = await assertTags({ model: "balanced", escalation: 0 });
    assert.ok(entities.some(({ tier }) => tier === "accurate"));
  });
});
