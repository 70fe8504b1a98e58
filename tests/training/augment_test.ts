import assert from "node:assert/strict";
import { Random } from "../../src/random.ts";
import { Augmenter } from "../../src/training/augment.ts";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";
import { TINY } from "../support/tiny_model.ts";

const DOCUMENT = [
  {
    forms: "then Ana Lima saw Porto".split(" "),
    mentions: [{ start: 1, end: 3, type: "PER" }, { start: 4, end: 5, type: "LOC" }],
  },
  {
    forms: "Porto welcomed Okafor in New South Wales".split(" "),
    mentions: [{ start: 0, end: 1, type: "LOC" }, { start: 2, end: 3, type: "PER" }, {
      start: 4,
      end: 7,
      type: "LOC",
    }],
  },
];
const NAMES = { PER: /^(?:ana (?:\w\. )?lima|okafor)$/i, LOC: /^(?:porto|new south wales)$/i };

describe("Augmenter", () => {
  it("keeps each label on a whole name of its type, and gives a name one replacement", async () => {
    const augmenter = new Augmenter([DOCUMENT], {
      ...TINY.draft,
      swapping: 0.6,
      recasing: 0.3,
      honorifics: 0.6,
    });
    const variants = new Set();
    await fc.assert(fc.property(fc.nat(), (seed) => {
      const varied = augmenter.vary(DOCUMENT, new Random(seed));
      const names = varied.flatMap(({ forms, mentions }) =>
        mentions.map(({ start, end, type }) => [forms.slice(start, end).join(" "), type])
      );
      assert.deepEqual(names.map(([, type]) => type), ["PER", "LOC", "LOC", "PER", "LOC"]);
      for (const [name, type] of names) assert.match(name, NAMES[type]);
      assert.equal(names[1][0], names[2][0]);
      variants.add(String(varied[0].forms));
    }));
    assert.ok(variants.size > 20);
  });
});
