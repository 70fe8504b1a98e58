import assert from "node:assert/strict";
import { RowSplitter } from "../../src/files/rows.ts";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";

const linesOf = (text) => text.split("\n").map((text, i) => ({ text, number: i + 1 }));
const split = (separator, text, limit?) =>
  new RowSplitter(separator, limit).split(linesOf(text), { end: true })
    .map((row) => row.problem ? `bad line ${row.number}` : row.fields);

describe("RowSplitter", () => {
  it("reads back whatever was quoted, in batches of any size", async () => {
    const field = fc.string({ unit: fc.constantFrom("a", " ", ",", ";", '"', "\n", "é") });
    const table = fc.array(fc.array(field, { minLength: 1 }), { minLength: 1 });
    await fc.assert(
      fc.property(table, fc.constantFrom(",", ";"), fc.nat(9), (rows, separator, cut) => {
        const quote = (field) => /[",;\n]/.test(field) ? `"${field.replaceAll('"', '""')}"` : field;
        const lines = linesOf(rows.map((row) => row.map(quote).join(separator)).join("\n"));
        const splitter = new RowSplitter(separator);
        const read = [
          ...splitter.split(lines.slice(0, cut)),
          ...splitter.split(lines.slice(cut), { end: true }),
        ];
        assert.deepEqual(read.map((row) => row.fields), rows);
      }),
    );
  });

  it("puts every line of any text into exactly one row", async () => {
    const noise = fc.string({ unit: fc.constantFrom("a", ",", "\t", '"', "\n"), size: "medium" });
    await fc.assert(fc.property(noise, fc.constantFrom(",", "\t", ""), (text, separator) => {
      const rows = new RowSplitter(separator).split(linesOf(text), { end: true });
      assert.equal(rows.map((row) => row.text).join("\n"), text);
    }));
  });

  it("loses only the row that has a stray quote", () => {
    assert.deepEqual(split(",", '1,"open\n2,b\n3,"c, d"'), ["bad line 1", ["2", "b"], [
      "3",
      "c, d",
    ]]);
    assert.deepEqual(split(",", '1,"open\n2,b'), ["bad line 1", ["2", "b"]]);
    assert.deepEqual(split(",", '1,"open\n2,b\n3,c"', 10), ["bad line 1", ["2", "b"], ["3", 'c"']]);
  });

  it("takes quotes in unquoted TSV as text", () => {
    assert.deepEqual(split("\t", '1\t"We won," she said\n2\t"It was\n3\tclose"'), [
      ["1", '"We won," she said'],
      ["2", '"It was'],
      ["3", 'close"'],
    ]);
    assert.deepEqual(split("\t", '1\t"two\nlines"'), [["1", "two\nlines"]]);
  });
});
