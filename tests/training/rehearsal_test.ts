import assert from "node:assert/strict";
import { readModel } from "../../src/model/folder.ts";
import { openModel } from "../../src/model/model.ts";
import { argmax } from "../../src/network/labels.ts";
import { Random } from "../../src/random.ts";
import { baseLabeller, labelled } from "../../src/training/base_labels.ts";
import { sampleNews } from "../../src/training/rehearsal/news.ts";
import { Rehearsal } from "../../src/training/rehearsal/rehearsal.ts";
import { Variety } from "../../src/training/rehearsal/variety.ts";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";

const OWN = {
  forms: "The old ferry Santa Irene sank near Cebu on Monday .".split(" "),
  mentions: [{ start: 3, end: 5, type: "SHIP" }, { start: 7, end: 8, type: "GPE" }],
};
const NAMES = new Map([
  ["place", [{ before: ["town"], name: ["Zorb"] }]],
  ["organisation", [{ before: ["firm"], name: ["Obi", "Works"] }]],
]);
const NEIGHBOURS = new Map([["ferry", ["boat"]], ["train", ["boat", "tram"]], ["Irene", [
  "Clara",
]]]);

const base = await baseLabeller(openModel(await readModel("open")));
const rehearsal = new Rehearsal(
  base,
  await labelled(base, sampleNews("feed-split").slice(0, 30)),
  new Variety(NAMES, NEIGHBOURS, ["ferry"]),
  { all: [...base.labels.types, "SHIP"], own: ["SHIP"] },
);

describe("a rehearsal", () => {
  it("keeps a new type's label on a whole name, however the sentence is varied", async () => {
    const seen = new Set();
    await fc.assert(
      fc.property(fc.nat(), fc.constantFrom("draft", "refine"), (seed, stage) => {
        const [first, ...others] = rehearsal.vary([OWN], stage, new Random(seed));
        assert.equal(first[0].mentions.filter(({ type }) => type === "SHIP").length, 1);
        for (const { forms, mentions } of [first, ...others].flat()) {
          mentions.forEach(({ start, end, type }, i) => {
            assert.ok(start < end && end <= forms.length && start >= (mentions[i - 1]?.end ?? 0));
            if (type === "SHIP") {
              assert.match(
                forms.slice(start, end).join(" "),
                /^(?:Santa (?:Irene|Clara)|Zorb|Obi Works)$/,
              );
            }
          });
        }
        seen.add(first[0].forms.join(" "));
      }),
      { numRuns: 200 },
    );
    assert.ok(seen.size > 100, `${seen.size} variations`);
  });

  it("never puts a word that announces the new type into the news", () => {
    const news = [[{ forms: Array(500).fill("train"), mentions: [] }]];
    const forms = new Set(
      rehearsal.on(news).draw(500, new Random(1)).flat().flatMap(({ forms }) => forms),
    );
    assert.deepEqual([...forms].sort(), ["train", "tram"]);
  });

  it("takes its targets from the base, except where the user's text labels", async () => {
    const { labels } = rehearsal, { length } = OWN.forms;
    const { data } = await rehearsal.targets([[OWN]], [[OWN]], "draft");
    const types = Array.from(
      { length: 2 * length },
      (_, token) => labels.typeOf(argmax(data, token * labels.count, labels.count)),
    );
    assert.equal(types.slice(0, length).join(" "), "O O O SHIP SHIP O O GPE O DATE O");
    assert.ok(!types.slice(length).includes("SHIP"));
    assert.ok(Math.abs(data.reduce((a, b) => a + b) - 2 * length) < 0.01);
  });
});
