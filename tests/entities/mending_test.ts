import assert from "node:assert/strict";
import { stagesFor } from "../../src/entities/stages.ts";
import { describe, it } from "../support/bdd.ts";
import { analysed, marked } from "../support/entities.ts";
import { fc } from "../support/property.ts";
import { bundled } from "./support.ts";

const stages = stagesFor({ knowledge: bundled, knownTypes: ["PER", "ORG", "LOC", "DATE"] });

function entitiesIn(source) {
  const { passage, entities } = marked(source);
  return analysed([passage], entities, stages).entities;
}
const mended = (source) => entitiesIn(source).map(({ text, type }) => `${text}/${type}`);

describe("entities' borders", () => {
  it("take in a nickname, and leave out honours", () => {
    assert.deepEqual(
      mended("[Ignatius|PER] “[Iggy|PER]” [Lund|PER] met [Mara Okafor OBE|PER], [Ana WU|PER]."),
      [
        "Ignatius “Iggy” Lund/PER",
        "Mara Okafor/PER",
        "Ana WU/PER",
      ],
    );
  });

  it("take in the rest of a legal form, but not the next sentence", () => {
    assert.deepEqual(
      mended("[Zorb S.A.|ORG] de [C.V.|LOC] sued [Obi|ORG]. As if. [Lund Sp|ORG]. z o.o. won."),
      [
        "Zorb S.A. de C.V./ORG",
        "Obi/ORG",
        "Lund Sp. z o.o./ORG",
      ],
    );
  });

  it("join the halves of one place", () => {
    assert.deepEqual(mended("[Antigua|LOC] and [Barbuda|LOC] beat [Peru|LOC] and [Chile|LOC]."), [
      "Antigua and Barbuda/LOC",
      "Peru/LOC",
      "Chile/LOC",
    ]);
  });

  it("take in an amount's sign and scale", () => {
    assert.deepEqual(mended("It cost ¥[7|MONEY][bn|MONEY] or $[9|MONEY]k for [5|QUANTITY]m."), [
      "¥7bn/MONEY",
      "$9k/MONEY",
      "5/QUANTITY",
    ]);
  });

  it("stay in order and apart", async () => {
    const piece = fc.constantFrom(
      ...'[Al|PER] " [Zorb_Sp|ORG] . [z|LOC] o.o. $ [5|MONEY] m [m|MONEY] _ _ and [Obi_MP|PER] 2020-01-02'
        .split(" ").map((each) => each.replaceAll("_", " ")),
    );
    await fc.assert(fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
      let previousEnd = 0;
      for (const { start, end, text } of entitiesIn(pieces.join(""))) {
        assert.ok(previousEnd <= start);
        assert.equal(text, marked(pieces.join("")).passage.text.slice(start, previousEnd = end));
      }
    }));
  });
});

describe("dates in figures", () => {
  it("are found in the text, but not in markup or an address", () => {
    assert.deepEqual(
      mended(
        '<time datetime="2021-03-04">By 2031-12-09</time>, see example.com/2020-01-01/a or 2020-13-01.',
      ),
      ["2031-12-09/DATE"],
    );
  });

  it("replace a piece of themselves, but no longer entity", () => {
    assert.deepEqual(
      mended("From [2019|DATE]-07-[30|ORG] to [noon on 2020-02-01|DATE] or [2021-03-04|ORG]."),
      ["2019-07-30/DATE", "noon on 2020-02-01/DATE", "2021-03-04/ORG"],
    );
  });
});

describe("a company's short names", () => {
  it("get its type", () => {
    assert.deepEqual(
      mended(
        "[Lund Obi Inc.|ORG] fell. [Lund Obi|PER] cut jobs, and we doubt that [Lund|PER] can.",
      ),
      [
        "Lund Obi Inc./ORG",
        "Lund Obi/ORG",
        "Lund/ORG",
      ],
    );
  });

  it("stay a person or a place that the article also has", () => {
    for (
      const text of [
        "[Lund Obi Inc.|ORG] lost its designer [Lund Obi|PER].",
        "[Lund Obi Inc.|ORG] lost [Lund Obi|PER]. [Obi|PER] left.",
        "[Obi Inc.|ORG] lost [Ana Obi|PER]. [Obi|PER] left.",
        "[Zorbton Ltd|ORG] is in [Zorbton|LOC].",
      ]
    ) assert.equal(mended(text).filter((each) => each.endsWith("/ORG")).length, 1, text);
  });
});
