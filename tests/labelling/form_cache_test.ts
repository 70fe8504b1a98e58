import assert from "node:assert/strict";
import { openEngine } from "../../src/engines/open.ts";
import { readModel } from "../../src/model/folder.ts";
import { openModel } from "../../src/model/model.ts";
import { FormCache } from "../../src/labelling/form_cache.ts";
import { TokenTable } from "../../src/labelling/tokens.ts";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";
import { labellerOf, WORDS } from "../support/tiny_model.ts";

describe("the cache of spellings", () => {
  it("keeps the recent ones, each with its own row, and no more than its capacity", async () => {
    const forms = Array.from({ length: 30 }, (_, i) => "x".repeat(i + 1));
    await fc.assert(fc.property(fc.array(fc.constantFrom(...forms), { size: "large" }), (seen) => {
      const cache = new FormCache(8);
      seen.forEach((form, i) => {
        const row = cache.get(form);
        if (row) assert.equal(row[0], form.length);
        else {
          assert.ok(!seen.slice(Math.max(0, i - 4), i).includes(form));
          cache.set(form, Float32Array.of(form.length));
        }
      });
      assert.ok(forms.filter((form) => cache.get(form)).length <= 8);
    }));
  });

  it("leaves a document's result exactly as it is without earlier documents", async () => {
    const model = openModel(await readModel());
    const word = fc.oneof(fc.constantFrom(...WORDS), fc.stringMatching(/^[A-Za-z]{1,20}$/));
    const sentence = fc.array(word, { minLength: 1 });
    for (const engine of ["onnx", "tensorflow"]) {
      await using runner = (await openEngine(model, { engine, precision: "int8" })).runner;
      const label = async (labeller, forms) =>
        (await labeller.label(new TokenTable([[forms]]))).probabilities;
      await fc.assert(
        fc.asyncProperty(sentence, sentence, async (forms, others) => {
          const [cold, warm] = [0, 1].map(() => labellerOf(model, runner, { threshold: 9 }));
          await label(warm, [forms[0]]);
          await label(warm, [...others, forms.at(-1)]);
          assert.deepEqual(await label(warm, forms), await label(cold, forms), engine);
        }),
        { numRuns: 25 },
      );
    }
  });
});
