import assert from "node:assert/strict";
import { decodeText, encodeText } from "../../src/knowledge/entry_text.ts";
import { matchRecords } from "../../tools/kb/matching.ts";
import { usualName } from "../../tools/kb/other_names.ts";
import { keepReleasedNames } from "../../tools/kb/released.ts";
import { withoutAnchors } from "../../tools/kb/rows.ts";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";

const firm = (name, more) => ({ name, kind: "company", rank: 6, ...more });
const person = (name, more) => ({ name, kind: "person", rank: 6, wikipedia: name, ...more });
const ids = (entries) => entries.map(({ wikidata, wikipedia }) => [wikidata, wikipedia]);

describe("compiling the bundled base", () => {
  it("joins the records of one firm or person", () => {
    const records = [
      firm("Zorb Cola Ltd", { wikidata: "Q1" }),
      firm("Zorb Cola", { wikipedia: "Zorb Cola", rank: 5 }),
      person("Sergey Orlovsky", { wikidata: "Q2", rank: 7 }),
      person("Sergei Orlovsky", { rank: 5 }),
    ];
    assert.deepEqual(ids(matchRecords(records)), [["Q1", "Zorb Cola"], ["Q2", "Sergey Orlovsky"]]);
  });

  it("keeps namesakes apart", () => {
    const pairs = [
      [firm("Zorb", { country: "KE" }), firm("Zorb", { country: "AU" })],
      [firm("Zorb", { wikidata: "Q1" }), firm("Zorb", { wikidata: "Q2" })],
      [firm("Zorb, Inc.", { cik: 7, ticker: "Z" }), firm("Zorb Group", { country: "GB" })],
      [person("Ana Lund", { born: "1950" }), person("Ana Lund", { born: "1980", wikipedia: "" })],
    ];
    for (const pair of pairs) assert.equal(matchRecords(pair).length, 2, pair[1].name);
  });

  it("calls a thing by its usual name, where a source lists its names in no order", () => {
    const named = (name, aliases, labels) =>
      usualName({ name, aliases, labels, sources: ["xfactr"] });
    assert.equal(named("ZL", ["Zorb League"]), "Zorb League");
    assert.equal(
      named("Zorb", ["Zorb Media", "Zorb Media Corporation"], { fr: ["Zorb Media"] }),
      "Zorb Media",
    );
    assert.equal(named("Ana Maria Lund", ["Ana Lund", "Lady Lund"]), "Ana Lund");
  });

  it("leaves a released name with its entry", () => {
    const brand = firm("Zorb", {
      wikidata: "Q1",
      rank: 4,
      released: { name: "Zorb", rank: 6 },
      names: [],
    });
    const titled = firm("Zorb", { wikipedia: "Zorb", rank: 7, names: [] });
    const [kept, ...others] = keepReleasedNames([brand, titled]);
    assert.deepEqual([kept.wikidata, kept.wikipedia, kept.rank, others], ["Q1", "Zorb", 7, []]);
  });

  it("takes held-out links back out of the rows", () => {
    const row = (wikipedia, sources, anchors) => ({ wikipedia, sources, anchors, links: 2 });
    const rows = [
      row("A", ["event_links"], { a: 2 }),
      row("B", ["event_links"], { b: 1, bee: 1 }),
      row("C", ["births", "event_links"], { c: 2 }),
    ];
    const left = withoutAnchors(rows, [["a", "A"], ["a", "A"], ["bee", "B"], ["c", "C"], [
      "c",
      "C",
    ]]);
    assert.deepEqual(left.map(({ wikipedia, anchors, links }) => [wikipedia, anchors, links]), [
      ["B", { b: 1 }, 1],
      ["C", undefined, undefined],
    ]);
  });

  it("reads an entry's text as it was written", async () => {
    const words = fc.stringMatching(/^[A-Za-zé=(]{1,4}(?: [a-z)]{1,4})?$/);
    const entries = fc.record(
      { name: words, wikipedia: words, description: words, country: words, id: words },
      { requiredKeys: ["name"] },
    );
    await fc.assert(fc.property(entries, (entry) => {
      const shared = [];
      const text = encodeText({ ...entry, kind: "city", rank: 1 }, (each) => shared.push(each) - 1);
      const read = decodeText(text, 2, (index) => shared[index]);
      for (const field in entry) assert.equal(read[field], entry[field]);
    }));
  });
});
