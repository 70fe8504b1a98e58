import assert from "node:assert/strict";
import { describe, it } from "../support/bdd.ts";
import { stagesWith } from "./support.ts";

const watching = (watch, settings) => {
  const groupsOf = stagesWith({ watch, ...settings });
  return (text) => groupsOf(text).map(({ name, watched }) => `${name}: ${watched ?? "-"}`);
};

describe("watchlists", () => {
  it("matches only whole entities of the listed type", () => {
    const watched = watching([{ id: "c1", name: "Ford", type: "org" }, {
      name: "Shell",
      type: "company",
    }]);
    assert.deepEqual(watched("[Harrison Ford|PER] or [Ford|PER] found Shell casings."), [
      "Harrison Ford: -",
    ]);
    assert.deepEqual(watched("[Ford Foundation|ORG], [Ford Motor Co.|ORG], [Shell plc|ORG]"), [
      "Ford Foundation: -",
      "Ford Motor Co.: c1",
      "Shell plc: Shell",
    ]);
  });

  it("matches through an alias, a short form, the link or the id", () => {
    const watched = watching([
      { id: "a", name: "Zorb Cola", type: "ORG", aliases: ["ZC Drinks"] },
      { id: "b", name: "Tärnby", type: "ORG" },
      { id: "c", name: "Britain", type: "LOC" },
      { id: "wikidata:Q114", name: "Our market" },
    ]);
    assert.deepEqual(
      watched(
        "[ZC DRINKS Ltd|ORG] [Tarnby Copper|ORG] [Tarnby|ORG] [UK|LOC] [British|MISC] [Kenya|LOC]",
      ),
      ["ZC DRINKS Ltd: a", "Tarnby Copper: b", "UK: c", "British: -", "Kenya: wikidata:Q114"],
    );
  });

  it("does not take a surname for a name of no type", () => {
    const text = "[Harrison Ford|PER] came. [Ford|PER] left.";
    assert.deepEqual(watching([{ name: "Ford" }])(text), ["Harrison Ford: -"]);
    assert.deepEqual(watching([{ name: "Ford", type: "PER" }])(text), ["Harrison Ford: Ford"]);
  });

  it("reads its types by their roles, and refuses one that the model lacks", () => {
    const knownTypes = ["GPE", "LOC", "PRODUCT", "EVENT"];
    const watched = watching([{ name: "Peru", type: "LOC" }, { name: "Zorb", type: "product" }], {
      knownTypes,
    });
    assert.deepEqual(watched("[Peru|GPE] [Zorb|PRODUCT] [Zorb|EVENT]"), [
      "Peru: Peru",
      "Zorb: Zorb",
      "Zorb: -",
    ]);
    assert.throws(
      () => watching([{ name: "Zorb", type: "DRINK" }]),
      /"DRINK".*PER, ORG, LOC, MISC/,
    );
  });
});
