import assert from "node:assert/strict";
import { loadTagger } from "../../mod.ts";
import { describe, it } from "../support/bdd.ts";
import { collect } from "../support/stream.ts";

const ARTICLES = [
  ...Map.groupBy(
    Deno.readTextFileSync(new URL("../../fixtures/news.jsonl", import.meta.url)).trim().split("\n")
      .map((line) => JSON.parse(line)),
    ({ docId }) => docId,
  ).values(),
].map((messages) => messages.map(({ text, tokens }) => text ?? tokens.join(" ")));

const summary = ({ entities }) => entities.map(({ text, type }) => `${type} ${text}`);

describe("loadTagger", () => {
  it("finds entities, with their places and groups", async () => {
    await using tagger = await loadTagger();
    const texts = ["😀 Mara Okafor flew to Lisbon.", "Okafor spoke there."];
    const result = await tagger.tag(texts);
    assert.deepEqual(summary(result), ["PER Mara Okafor", "LOC Lisbon", "PER Okafor"]);
    for (const { text, seq, start, end } of result.entities) {
      assert.equal(texts[seq].slice(start, end), text);
    }
    assert.deepEqual(result.groups.map(({ name, count }) => [name, count]), [["Mara Okafor", 2], [
      "Lisbon",
      1,
    ]]);
    assert.equal((await tagger.tag(texts, { offsets: "utf8" })).entities[0].start, 5);
    assert.deepEqual(await tagger.tag(["", " \n"]), { entities: [], groups: [] });
  });

  it("gives exactly the same entities whatever the batch mates and the number of Workers", async () => {
    for (const options of [{}, { samples: 3 }]) {
      await using one = await loadTagger({ ...options, workers: 1 });
      await using three = await loadTagger({ ...options, workers: 3 });
      const alone = [];
      for (const article of ARTICLES) alone.push(await one.tag(article));
      const together = await Promise.all(
        ARTICLES.toReversed().map((article) => three.tag(article)),
      );
      assert.deepEqual(together.toReversed(), alone);
      assert.ok(alone.some(({ entities }) => entities.some(({ stage }) => stage === "refined")));
    }
  });

  it("reads earlier parts as it would the same passages in one document", async () => {
    await using tagger = await loadTagger({ precision: "float32", threshold: 0, explain: true });
    const passages = [
      "The coach, Tom Wellington, resigned.",
      "It rained.",
      "Wellington was not in Paris.",
    ]
      .map((text, seq) => ({ seq, text }));
    const whole = await tagger.tagDocument({ passages });
    const part = await tagger.tagDocument({
      passages: passages.slice(2),
      earlier: passages.slice(0, 2),
    });
    assert.deepEqual(part, whole.filter(({ seq }) => seq === 2));
    assert.deepEqual(part[0].evidence, [{
      seq: 0,
      start: 15,
      end: 25,
      draftType: "PER",
      weight: 1,
    }]);
    assert.deepEqual((await tagger.tagDocument({ passages: passages.slice(2) }))[0].evidence, []);
  });

  it("refines a token only when its uncertainty is above the threshold", async () => {
    // With no memory to read, the gate cannot open for drafts that disagree.
    await using tagger = await loadTagger({ threshold: 0.3, memory: 0 });
    const { entities } = await tagger.tag(ARTICLES.flat());
    for (const { stage, uncertainty } of entities) {
      assert.equal(stage, uncertainty > 0.3 ? "refined" : "draft");
    }
    assert.equal(new Set(entities.map(({ stage }) => stage)).size, 2);
  });

  it("tags to the end of a sentence far longer than a window", async () => {
    await using tagger = await loadTagger();
    const tokens = Array(400).fill("then they flew on to London and".split(" ")).flat();
    const entities = await tagger.tagDocument({
      passages: [{ seq: 0, text: tokens.join(" "), tokens }],
    });
    assert.deepEqual(summary({ entities }), Array(400).fill("LOC London"));
  });

  it("filters by type and confidence, after the user's names", async () => {
    const names = { names: [{ text: "Zorb Cola", type: "DRINK" }], suppress: ["Lisbon"] };
    await using tagger = await loadTagger({ names, types: ["DRINK", "loc"] });
    const text = "Mara Okafor sold Zorb Cola in Lisbon and in Madrid.";
    assert.deepEqual(summary(await tagger.tag(text)), ["DRINK Zorb Cola", "LOC Madrid"]);

    await using all = await loadTagger();
    await using sure = await loadTagger({ minConfidence: 0.9 });
    const { entities } = await all.tag(ARTICLES.flat());
    const kept = (await sure.tag(ARTICLES.flat())).entities;
    assert.deepEqual(kept, entities.filter(({ confidence }) => confidence >= 0.9));
    assert.ok(kept.length < entities.length);
  });

  for (const engine of ["wasm", "tensorflow"]) {
    it(`runs on ${engine} in Workers`, async () => {
      await using tagger = await loadTagger({ engine, workers: 2 });
      assert.equal(tagger.engine, engine);
      assert.deepEqual(summary(await tagger.tag("Rain fell in London.")), ["LOC London"]);
    });
  }

  it("refuses a malformed or overlong document, and goes on", async () => {
    await using tagger = await loadTagger();
    await assert.rejects(tagger.tagDocument({ passages: [{ seq: 0 }] }), {
      name: "DocumentError",
      message: /passages\[0\].text/,
    });
    await assert.rejects(tagger.tag("a ".repeat(10_000_001)), {
      name: "DocumentError",
      message: /at most 20000000/,
    });
    assert.deepEqual(summary(await tagger.tag("Rain fell in London.")), ["LOC London"]);
  });

  it("tags a long text in slices, with one group for each name", async () => {
    await using tagger = await loadTagger();
    const paragraph = `Rain fell in London. ${
      "And so it went on, day after day. ".repeat(100)
    }\n\n`;
    const { entities, groups } = await tagger.tag(paragraph.repeat(300));
    assert.deepEqual(
      entities.map(({ start }) => start),
      Array.from({ length: 300 }, (_, i) => i * paragraph.length + 13),
    );
    assert.deepEqual(groups.map(({ name, count }) => [name, count]), [["London", 300]]);
  });

  it("refuses a long text that is nearly all tokens, as too large", async () => {
    await using tagger = await loadTagger();
    const { deadLetters } = await collect([{ docId: "a", text: "A,".repeat(2e6) }], { tagger });
    assert.deepEqual(deadLetters.map(({ code }) => code), ["too-large"]);
    assert.match(deadLetters[0].reason, /not prose/);
  });

  it("names a wrong option", async () => {
    await assert.rejects(loadTagger({ workers: 0 }), /workers/);
    await assert.rejects(loadTagger({ treshold: 1 }), /treshold/);
    await assert.rejects(
      loadTagger({ types: ["PERSON"] }),
      /no type "PERSON"; the types are LOC, MISC, ORG, PER/,
    );
    await using tagger = await loadTagger();
    await assert.rejects(tagger.tag(7), /expected a string/);
  });
});
