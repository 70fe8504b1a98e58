import assert from "node:assert/strict";
import { WorkerPool } from "../../src/tagger/pool.ts";
import { DocumentError } from "../../src/document/document.ts";
import { readModel } from "../../src/model/folder.ts";
import { labelSettings } from "../../src/labelling/settings.ts";
import { taggerSchema } from "../../src/tagger/options.ts";
import { describe, it } from "../support/bdd.ts";

async function startPool(options = {}) {
  const model = await readModel();
  const { tokeniser, calibration } = model.manifest;
  const settings = { ...taggerSchema.parse({}), ...labelSettings(model), tokeniser, calibration };
  const script = new URL("./crashing_worker.ts", import.meta.url);
  const usual = { size: 1, eager: false, script };
  return await WorkerPool.start([{ loaded: { id: model.id, model, settings } }], {
    ...usual,
    ...options,
  });
}

const documentOf = (text) => ({ passages: [{ seq: 0, text }] });
const run = (pool, document) => pool.run(document).then(JSON.parse);
const GOOD = documentOf("Rain fell in London.");

describe("WorkerPool", () => {
  it("replaces a dead Worker, and tags what it held", async () => {
    const deaths = [];
    await using pool = await startPool({ onDeath: (reason) => deaths.push(reason) });
    const unlucky = {
      ...documentOf("fatal once"),
      visits: new Int32Array(new SharedArrayBuffer(4)),
    };
    const results = await Promise.all([GOOD, unlucky, GOOD].map((document) => run(pool, document)));
    assert.deepEqual(results.map(({ entities }) => entities.map(({ text }) => text)), [
      ["London"],
      [],
      [
        "London",
      ],
    ]);
    assert.equal(deaths.length, 1);
  });

  it("blames only the document that kills Workers", async () => {
    await using pool = await startPool();
    const documents = [GOOD, GOOD, documentOf("always fatal"), GOOD, GOOD, GOOD];
    const results = await Promise.allSettled(documents.map((document) => run(pool, document)));
    assert.deepEqual(results.map(({ status }) => status === "fulfilled"), [
      true,
      true,
      false,
      true,
      true,
      true,
    ]);
    assert.ok(results[2].reason instanceof DocumentError);
    assert.match(results[2].reason.message, /out of luck/);
  });

  it("goes on after a document makes the model throw", async () => {
    await using pool = await startPool({ onDeath: assert.fail });
    await assert.rejects(
      run(pool, { passages: [{ seq: 0, text: "", tokens: [null] }] }),
      DocumentError,
    );
    assert.equal((await run(pool, GOOD)).entities[0].text, "London");
  });

  it("gives each of many documents its own answer, on any number of Workers", async () => {
    const texts = Array.from(
      { length: 150 },
      (_, i) => `${" ".repeat(i % 50 === 7 ? 40_000 : i)}Rain fell in London.`,
    );
    const answers = [];
    for (const size of [1, 2]) {
      await using pool = await startPool({ size, eager: true });
      answers.push(await Promise.all(texts.map((text) => run(pool, documentOf(text)))));
    }
    assert.deepEqual(
      answers[0].map(({ entities }) => entities[0].start),
      texts.map((text) => text.indexOf("London")),
    );
    assert.deepEqual(answers[1], answers[0]);
  });

  it("gives a sentence to the free Worker, not to one that holds a long document", async () => {
    await using pool = await startPool({ size: 2, eager: true });
    let isDone = false;
    const long = run(pool, documentOf("Rain fell in London. ".repeat(30_000))).then(() =>
      isDone = true
    );
    await Promise.resolve();
    await Promise.all([GOOD, GOOD, GOOD].map((document) => run(pool, document)));
    assert.equal(isDone, false);
    await long;
  });

  it("finishes what Workers hold when it is disposed of, and rejects the rest", async () => {
    const pool = await startPool();
    const results = Promise.allSettled(
      Array.from({ length: pool.concurrency + 1 }, () => run(pool, GOOD)),
    );
    await pool[Symbol.asyncDispose]();
    assert.equal((await results)[0].value.entities[0].text, "London");
    assert.match((await results).at(-1).reason.message, /disposed of/);
    await assert.rejects(run(pool, GOOD), /disposed of/);
  });
});
