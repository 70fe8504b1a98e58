import assert from "node:assert/strict";
import { openEngine } from "../../src/engines/open.ts";
import { Cascade } from "../../src/labelling/cascade.ts";
import { readModel } from "../../src/model/folder.ts";
import { openModel } from "../../src/model/model.ts";
import { labelSettings } from "../../src/labelling/settings.ts";
import { TokenTable } from "../../src/labelling/tokens.ts";
import { describe, it } from "../support/bdd.ts";
import { labellerOf, largestGap, randomModel } from "../support/tiny_model.ts";

const FORMATS = new URL("../../fixtures/formats/", import.meta.url);
const PLAIN = ["minister", "Xabo", "spoke"], DOUBTFUL = ["and", "Xkilo", "again"];

/** Stands in for the accurate tier: it is sure that each sentence's second token has `type`. */
function certainOf(type, labels, asked) {
  return {
    draft(table) {
      asked.push(...table.sentences.map((sentence) => table.formsOf(sentence)));
      const data = new Float32Array(table.length * labels.count);
      for (const { start, end } of table.sentences) {
        labels.encode([{ start: 1, end: 2, type }], end - start).forEach((label, i) =>
          data[(start + i) * labels.count + label] = 1
        );
      }
      return { probabilities: { data } };
    },
  };
}

describe("a cascade", () => {
  async function label(model, document, { type, above, ...settings }) {
    await using runner = (await openEngine(model, { engine: "onnx", precision: "float32" })).runner;
    const fast = labellerOf(model, runner, settings),
      asked = [],
      table = new TokenTable([document]);
    const accurate = certainOf(type, fast.labels, asked);
    const cascade = new Cascade(model, runner, fast.settings, { accurate, above });
    const labelling = await cascade.label(table);
    const types = table.sentences.map((sentence) =>
      cascade.labels.typeOf(cascade.decode(labelling, sentence)[1])
    );
    return { asked, types, labelling, alone: await fast.label(table) };
  }

  it("asks the accurate tier about uncertain sentences only, and takes its word", async () => {
    const stored = await readModel(new URL("model-1", FORMATS));
    for (const type of ["PER", "LOC"]) {
      const settings = { ...labelSettings(stored), type, above: 0.85, threshold: Infinity };
      const { asked, types } = await label(openModel(stored), [PLAIN, DOUBTFUL], settings);
      assert.deepEqual([asked, types], [[DOUBTFUL], ["PER", type]]);
    }
  });

  it("is the fast model when nothing escalates", async () => {
    const { asked, labelling, alone } = await label(randomModel(), [PLAIN, DOUBTFUL], {
      type: "PER",
      above: 9,
    });
    assert.deepEqual([asked, largestGap(labelling.probabilities, alone.probabilities)], [[], 0]);
  });

  it("lets other mentions read the better label from the memory", async () => {
    const stored = await readModel(new URL("model-1", FORMATS));
    const refined = [];
    for (const type of ["PER", "LOC"]) {
      const settings = { ...labelSettings(stored), type, above: 0.85, threshold: 2 };
      const document = [DOUBTFUL, ["in", "Xkilo", "today"], PLAIN];
      refined.push([
        ...(await label(openModel(stored), document, settings)).labelling.refined.keys(),
      ]);
    }
    // One of the two types overturns the draft, and then the name's other mention is looked at again.
    assert.deepEqual(refined.sort(), [[], [4]]);
  });
});
