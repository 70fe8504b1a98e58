import assert from "node:assert/strict";
import { takeBatch } from "../../src/tagger/packing.ts";
import { loadAddon } from "../../src/engines/tfjs/addon.ts";
import { BatchBudget, BATCHES_BEFORE_GROWING } from "../../src/engines/tfjs/budget.ts";
import { fusedLstm, plainLstm } from "../../src/engines/tfjs/lstm.ts";
import { TfjsRunner } from "../../src/engines/tfjs/runner.ts";
import { TokenTable } from "../../src/labelling/tokens.ts";
import { describe, it } from "../support/bdd.ts";
import { labellerOf, largestGap, randomDocument, randomModel } from "../support/tiny_model.ts";

const addon = loadAddon({ gpu: false });
const { tf } = addon;
const model = randomModel({ lstmLayers: 1 });
/** 40 sentences, the longest of 10 tokens. */
const DOCUMENTS = Array.from({ length: 20 }, (_, seed) => randomDocument(seed, [10, 6]));

/** A runner that notes the shapes that its LSTM gets, and how often results are read. */
async function spiedRunner({ tokens = 16_384, lstm = fusedLstm(addon), room = Infinity } = {}) {
  await tf.setBackend("tensorflow");
  const seen = { shapes: [], batches: 0 };
  const backend = {
    tf,
    lstm(x, ...others) {
      const [time, rows] = x.shape;
      if (time * rows > room) throw new Error(`OOM when allocating tensor with shape[${x.shape}]`);
      seen.shapes.push([time, rows]);
      return lstm(x, ...others);
    },
    watch(work) {
      seen.batches++;
      return work();
    },
  };
  const limits = { tokens, padding: 4096 };
  return { seen, runner: new TfjsRunner(backend, model.manifest.network, model.weights, limits) };
}

async function label(runner, settings?) {
  return (await labellerOf(model, runner, settings).label(new TokenTable(DOCUMENTS))).probabilities;
}

describe("the batched pass", () => {
  it("runs all documents and samples as one tensor, with one read for each graph", async () => {
    const spied = await spiedRunner();
    await using runner = spied.runner;
    const backend = tf.backend(), read = backend.read;
    let reads = 0;
    backend.read = (dataId) => (reads++, read.call(backend, dataId));
    try {
      await label(runner, { samples: 8 });
    } finally {
      backend.read = read;
    }
    assert.deepEqual(spied.seen.shapes, [[10, 8 * 40], [10, 8 * 40]]);
    assert.equal(reads, 3);
  });

  for (const [name, lstm] of [["fused", fusedLstm(addon)], ["plain", plainLstm(tf)]]) {
    it(`packs samples within the token budget, and equals one pass each (${name})`, async () => {
      const spied = await spiedRunner({ tokens: 1300, lstm });
      await using runner = spied.runner;
      const packed = await label(runner, { samples: 7 });
      const rows = spied.seen.shapes.map(([, rows]) => rows);
      assert.deepEqual(rows, [120, 120, 120, 120, 40, 40]);
      assert.equal(spied.seen.batches, 3);
      const oneByOne = { limits: runner.limits, run: runner.run.bind(runner) };
      assert.ok(largestGap(packed, await label(oneByOne, { samples: 7 })) < 1e-5);
    });
  }

  it("halves its batches when memory runs out, and leaves no tensor behind", async () => {
    await using roomy = (await spiedRunner()).runner;
    await using cramped = (await spiedRunner({ tokens: 2048, room: 300 })).runner;
    const before = tf.memory().numTensors;
    const gap = largestGap(
      await label(cramped, { samples: 3 }),
      await label(roomy, { samples: 3 }),
    );
    assert.ok(gap < 1e-5);
    assert.equal(cramped.limits.tokens, 256);
    assert.equal(tf.memory().numTensors, before);
  });

  it("gives up when the smallest batch does not fit", async () => {
    await using runner = (await spiedRunner({ room: 5 })).runner;
    await assert.rejects(label(runner), { name: "Error", message: /^OOM/ });
  });

  it("keeps its batch size after another kind of failure", async () => {
    const lstm = () => assert.fail("no such kernel");
    await using runner = (await spiedRunner({ lstm })).runner;
    await assert.rejects(label(runner), /no such kernel/);
    assert.equal(runner.limits.tokens, 16_384);
  });

  it("grows back after a while, but not past its limit", () => {
    const budget = new BatchBudget({ tokens: 1024, padding: 0 });
    budget.halve();
    budget.halve();
    const sizes = [0, 1, 2].map(() => {
      for (let i = 0; i < BATCHES_BEFORE_GROWING; i++) budget.noteFit();
      return budget.limits.tokens;
    });
    assert.deepEqual(sizes, [512, 1024, 1024]);
  });
});

describe("takeBatch", () => {
  const documents = (...texts) => texts.map((text) => ({ passages: [{ seq: 0, text }] }));

  it("takes one document where there is no packing", async () => {
    const queue = documents("", "b");
    assert.deepEqual(await takeBatch(queue, 0, Infinity), documents(""));
    assert.deepEqual(queue, documents("b"));
  });

  it("waits for documents until the batch is full", async () => {
    const queue = documents("aaa");
    setTimeout(() => queue.push(...documents("bbb", "ccc")), 5);
    assert.deepEqual(await takeBatch(queue, 6, Infinity), documents("aaa", "bbb"));
    assert.deepEqual(queue, documents("ccc"));
  });

  it("goes at the deadline with what it has", async () => {
    assert.deepEqual(await takeBatch(documents("a", "b"), 1000, 5), documents("a", "b"));
  });
});
