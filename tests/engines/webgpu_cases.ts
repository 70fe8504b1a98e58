// Run by webgpu_test.ts, in a process of their own.
import assert from "node:assert/strict";
import { openEngine } from "../../src/engines/open.ts";
import { loadWebGpu } from "../../src/engines/webgpu/backend.ts";
import { throwingErrors } from "../../src/engines/webgpu/device.ts";
import { TokenTable } from "../../src/labelling/tokens.ts";
import { describe, it } from "../support/bdd.ts";
import { labellerOf, largestGap, randomDocument, randomModel } from "../support/tiny_model.ts";

const model = randomModel({ lstmLayers: 1 });
const open = async (engine) => (await openEngine(model, { engine, precision: "float32" })).runner;

async function label(runner, documents, settings?) {
  const { drafts, probabilities } = await labellerOf(model, runner, settings)
    .label(new TokenTable(documents));
  return Float32Array.of(...drafts.probabilities.data, ...probabilities);
}

async function assertAgrees(runner, documents, settings?) {
  await using cpu = await open("onnx");
  const expected = await label(cpu, documents, settings);
  const gap = largestGap(await label(runner, documents, settings), expected);
  assert.ok(gap < 1e-4, `the gap is ${gap}`);
}

describe("the webgpu engine", () => {
  it("agrees with the CPU on documents that share batches", async () => {
    await using runner = await open("webgpu");
    await assertAgrees(runner, [randomDocument(1, [1, 2, 7, 40]), randomDocument(2, [19, 7, 3])]);
  });

  it("agrees with the CPU on packed Monte Carlo samples", async () => {
    await using runner = await open("webgpu");
    await assertAgrees(runner, [randomDocument(1, [1, 5, 9])], { samples: 12 });
  });

  it("keeps no tensor, buffer or new shader for a new shape", async () => {
    const { tf } = await loadWebGpu();
    const footprint = () => {
      const { numTensors, numBytesAllocatedInGPU } = tf.memory();
      return { numTensors, numBytesAllocatedInGPU };
    };
    const shaders = () => Object.keys(tf.backend().pipelineCache).length;
    const empty = footprint().numTensors;
    {
      await using runner = await open("webgpu");
      await label(runner, [randomDocument(3, [9, 5, 3])]);
      const [compiled, withWeights] = [shaders(), footprint()];
      await label(runner, [randomDocument(3, [11, 5, 3])]);
      assert.equal(shaders(), compiled);
      assert.deepEqual(footprint(), withWeights);
    }
    assert.equal(footprint().numTensors, empty);
  });

  it("halves its batches when the device refuses a buffer, and is still right", async () => {
    const { device } = await loadWebGpu();
    await using runner = await open("webgpu");
    const { tokens } = runner.limits, createBuffer = device.createBuffer.bind(device);
    // The refusal is the device's own: a buffer that it cannot give, and an error that is not thrown.
    device.createBuffer = (wanted) =>
      createBuffer(
        wanted.size > 80_000 && !wanted.mappedAtCreation ? { ...wanted, size: 2 ** 50 } : wanted,
      );
    try {
      await assertAgrees(runner, [randomDocument(4, new Array(100).fill(3))]);
    } finally {
      device.createBuffer = createBuffer;
    }
    assert.ok(runner.limits.tokens < tokens);
  });

  it("throws the device's errors", async () => {
    const { device } = await loadWebGpu();
    const compile = () => Promise.resolve(device.createShaderModule({ code: "not a shader" }));
    await assert.rejects(throwingErrors(device, compile), /WebGPU failed: /);
  });
});
