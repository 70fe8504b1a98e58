import assert from "node:assert/strict";
import { join } from "node:path";
import fixture from "../../fixtures/languages.json" with { type: "json" };
import { loadTagger } from "../../mod.ts";
import { useScratch } from "../files/scratch.ts";
import { describe, it } from "../support/bdd.ts";
import { collect } from "../support/stream.ts";

const ENGLISH = "The council in Leeds voted on Tuesday to close two libraries and a swimming pool.";
const GERMAN = "Die Stadt Hamburg hat am Montag beschlossen, dass der Hafen nicht verkauft wird.";
const OPEN = new URL("../../models/open/", import.meta.url);
const whole = (...texts) => texts.map((text, docId) => ({ docId, text, last: true }));
const outline = ({ language, model, skipped, entities }) =>
  [language, skipped ?? model.split("@")[0], entities.length > 0].join(" ");

describe("routing", () => {
  const scratch = useScratch();

  /** A copy of `open` that claims to read `languages`. */
  function claiming(name, languages, { withWeights = true } = {}) {
    const manifest = JSON.parse(Deno.readTextFileSync(new URL("model.json", OPEN)));
    const folder = join(
      scratch.write(`${name}/model.json`, JSON.stringify({ ...manifest, name, languages })),
      "..",
    );
    if (withWeights) {
      Deno.copyFileSync(new URL("weights.safetensors", OPEN), join(folder, "weights.safetensors"));
    }
    return folder;
  }

  it("gives each document to the first model that reads its language, or to none", async () => {
    await using tagger = await loadTagger({
      model: ["fast", claiming("german", ["de"])],
      workers: 2,
    });
    const messages = whole(ENGLISH, GERMAN, fixture.samples.zh[0], "Rain in Leeds", GERMAN);
    const { events } = await collect(messages, { tagger });
    assert.deepEqual(events.map(outline), [
      "en news-en true",
      "de german true",
      "zh language false",
      " news-en true",
      "de german true",
    ]);
    assert.equal(events[0].model, tagger.model);
    const only = await collect(messages.slice(0, 2), { tagger, languages: ["de"] });
    assert.deepEqual(only.events.map(outline), ["en language false", "de german true"]);
    assert.equal((await tagger.tag("Regen in Leeds", { language: "ru" })).skipped, "language");
  });

  it("reads a later model on first need, and stops with the cause if it cannot", async () => {
    const broken = claiming("broken", ["de"], { withWeights: false });
    await using tagger = await loadTagger({ model: ["fast", broken] });
    assert.equal((await tagger.tag(ENGLISH)).entities[0].text, "Leeds");
    await assert.rejects(tagger.tag(GERMAN), { name: "Error", message: /no weights.safetensors/ });
  });

  it("gives any language to a model that names none, and keeps types by their role", async () => {
    await using tagger = await loadTagger({ model: ["fast", claiming("ours")], types: ["PER"] });
    const { language, entities } = await tagger.tag(`Angela Merkel sagte das am Montag. ${GERMAN}`);
    assert.deepEqual([language, entities[0].text, entities[0].type], [
      "de",
      "Angela Merkel",
      "PERSON",
    ]);
  });

  it("keeps all parts of a document with the model of the first", async () => {
    await using tagger = await loadTagger({ model: ["fast", claiming("parts", ["de"])] });
    const messages = [GERMAN, ENGLISH.repeat(9), ENGLISH.repeat(9)].map((text) => ({
      docId: "a",
      text,
    }));
    const { events } = await collect(messages, { tagger, window: { maxMessages: 1 } });
    assert.deepEqual(events.map(outline), Array(3).fill("de parts true"));
  });

  it("puts a new watchlist in force for all models, under a new id", async () => {
    await using tagger = await loadTagger({ model: ["fast", claiming("lists", ["de"])] });
    const before = tagger.model;
    await tagger.update({ watch: [{ name: "Leeds" }, { name: "Angela Merkel" }] });
    await assert.rejects(tagger.update({ watch: [{ name: "Leeds", type: "SHIP" }] }), /SHIP/);
    const { events } = await collect(
      whole(ENGLISH, `Angela Merkel sagte das am Montag. ${GERMAN}`),
      { tagger },
    );
    assert.deepEqual(events.map(({ groups }) => groups.flatMap(({ watched }) => watched ?? [])), [[
      "Leeds",
    ], ["Angela Merkel"]]);
    assert.deepEqual([events[0].model === before, events[0].model === tagger.model], [false, true]);
  });
});
