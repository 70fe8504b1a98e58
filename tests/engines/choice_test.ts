import assert from "node:assert/strict";
import { checkEngine } from "../../src/engines/check.ts";
import { logChoice, planAuto } from "../../src/engines/choice.ts";
import { diagnose } from "../../src/engines/doctor.ts";
import { openEngine, openFirst } from "../../src/engines/open.ts";
import { createLogger } from "../../src/log.ts";
import { openReference } from "../../tools/engine_reference.ts";
import { describe, it } from "../support/bdd.ts";
import { randomModel } from "../support/tiny_model.ts";

const WITH_GPU = { mayProbe: true, addon: "other", cudaDevices: 1 };

/** Opens ONNX Runtime in the place of `cuda`, and lets `change` at what one of its graphs gives. */
function withFakeCuda(change = (_values) => {}, graphToChange = "refine") {
  return async (model, { engine, precision }) => {
    if (engine !== "cuda") return await openEngine(model, { engine, precision });
    const opened = await openEngine(model, { engine: "onnx", precision: "float32" });
    const run = opened.runner.run.bind(opened.runner);
    opened.runner.run = async (graph, inputs) => {
      const outputs = await run(graph, inputs);
      if (graph === graphToChange) change(outputs.probabilities ?? outputs.x);
      return outputs;
    };
    return { ...opened, name: "cuda" };
  };
}

describe("auto", () => {
  async function choose(open) {
    const plan = { ...planAuto(WITH_GPU), precision: "float32" };
    const { runner, ...choice } = await openFirst(randomModel(), plan, open);
    await runner[Symbol.asyncDispose]();
    return choice;
  }

  it("plans for cuda only with an addon that may have it, and a GPU", () => {
    assert.deepEqual(planAuto(WITH_GPU).engines, ["cuda", "wasm"]);
    for (
      const [change, reason] of [
        [{ mayProbe: false }, /--allow-env/],
        [{ addon: "missing" }, /not set up/],
        [{ addon: "cpu" }, /CPU alone/],
        [{ cudaDevices: 0 }, /no NVIDIA driver/],
      ]
    ) {
      const plan = planAuto({ ...WITH_GPU, ...change });
      assert.deepEqual(plan.engines, ["wasm"]);
      assert.match(plan.reason, reason);
    }
  });

  it("takes a GPU that gives the known result", async () => {
    const { name, passedOver } = await choose(withFakeCuda());
    assert.deepEqual([name, passedOver], ["cuda", undefined]);
  });

  it("passes over a GPU that gives another result", async () => {
    const { name, passedOver } = await choose(withFakeCuda((values) => values[0] += 0.001));
    assert.equal(name, "wasm");
    assert.match(passedOver, /^the cuda engine failed: its results differ .* by 1.0e-3/);
  });

  it("gives every reason when nothing runs", async () => {
    const open = (_, { engine }) => Promise.reject(new Error(`no ${engine}`));
    await assert.rejects(choose(open), /no cuda.*no wasm/);
  });

  it("logs a GPU as news, a fall-back as a warning, and the CPU as a detail", () => {
    const lines = [];
    const write = (line) => lines.push(JSON.parse(line));
    const logger = createLogger({ format: "json", level: "debug", write });
    logChoice(logger, { name: "cuda", device: "a GPU", reason: "it is there" });
    logChoice(logger, { name: "onnx", device: "the CPU", reason: "", passedOver: "cuda failed" });
    logChoice(logger, { name: "onnx", device: "the CPU", reason: "no GPU" });
    assert.deepEqual(lines.map(({ level, reason }) => [level, reason]), [
      ["info", "it is there"],
      ["warn", "cuda failed"],
      ["debug", "no GPU"],
    ]);
  });
});

describe("diagnose", () => {
  it("expects what plain JavaScript gives; after a change, run build:reference", async () => {
    assert.ok(await checkEngine(openReference) < 1e-6);
  });

  for (const graph of ["embed", "draft", "sample", "refine"]) {
    it(`finds a fault in ${graph}`, async () => {
      for (const value of [0, NaN]) {
        const open = withFakeCuda((values) => values.fill(value), graph);
        assert.equal((await diagnose("cuda", open)).status, "wrong");
      }
    });
  }
});
