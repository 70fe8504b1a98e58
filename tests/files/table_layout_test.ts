import assert from "node:assert/strict";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";
import { useReader } from "./reader.ts";

describe("a table with no header", () => {
  const read = useReader();

  it("has every row's text tagged, or reports a row", async () => {
    const row = fc.constantFrom(
      "1,Rain fell on Lima all day.",
      "1,Rain fell on Lima all day.,wire",
      "1,Rain fell all day, said a farmer in Lima.",
      "1,wire,Rain fell on Lima all day.",
      "Rain fell on Lima all day.",
    );
    await fc.assert(fc.asyncProperty(fc.array(row, { minLength: 1 }), async (rows) => {
      const records = await read("a.csv", rows.join("\n"));
      assert.equal(records.length, rows.length);
      if (records.some((record) => typeof record === "string")) return;
      assert.deepEqual(records.filter(({ text }) => !text.includes("Lima")), []);
    }));
  });

  it("has its columns found with a space after each comma, unlike running text", async () => {
    const texts = async (table) => (await read("a.csv", table)).map(({ text }) => text);
    const [a, b] = ["Rain fell on Lima all day.", "Roads closed, police said."];
    assert.deepEqual(await texts(`a1, ${a}, wire\na2, "${b}", desk`), [a, b]);
    assert.deepEqual(await texts(`a1, ${a}\na2, ${b}\na3, ${a}`), [a, b, a]);
    assert.deepEqual(await texts(`Today, ${a}\n${b}`), [`Today, ${a}`, b]);
  });

  it("keeps a first row that is as short as a header", async () => {
    for (const id of ["a", "https://example.org/"]) {
      const records = await read("a.csv", `${id}1,Rain in Lima\n${id}2,Snow in Bern\n`);
      assert.deepEqual(records.map(({ text }) => text), ["Rain in Lima", "Snow in Bern"]);
    }
  });
});
