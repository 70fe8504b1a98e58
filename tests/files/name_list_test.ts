import assert from "node:assert/strict";
import { readNames } from "../../src/files/name_list.ts";
import { describe, it } from "../support/bdd.ts";
import { useScratch } from "./scratch.ts";

const LIST = {
  names: [{ text: "Orbis, Inc.", type: "ORG" }, { text: "#Zéro", type: "PRODUCT" }],
  suppress: ["Reuters"],
};
const ENTRIES = [...LIST.names, { text: "Reuters", type: "-" }];

describe("readNames", () => {
  const scratch = useScratch();

  for (
    const [form, text] of Object.entries({
      "TSV with comments": "# ours\nOrbis, Inc.\tORG\n\n#Zéro\t\tPRODUCT\nReuters\t-\n",
      "CSV": '"Orbis, Inc.",ORG\n#Zéro, PRODUCT\nReuters,O',
      "a titled table":
        "Our list;;\nNote;Label;Name\n;ORG;Orbis, Inc.\nx;PRODUCT;#Zéro\n;-;Reuters",
      "the module's JSON": JSON.stringify(LIST, null, 2),
      "a JSON array": JSON.stringify(ENTRIES),
      "JSON Lines": ENTRIES.map((e) => JSON.stringify({ pattern: e.text, label: e.type })).join(
        "\n",
      ),
      "a JSON map": JSON.stringify(Object.fromEntries(ENTRIES.map((e) => [e.text, e.type]))),
    })
  ) {
    it(`reads ${form}`, async () => {
      assert.deepEqual(await readNames(scratch.write("names", text)), LIST);
    });
  }

  it("reads TSV that has the type first, or notes after", async () => {
    assert.deepEqual(await readNames(scratch.write("names", "ORG\tOrbis\tours\n-\tReuters\n")), {
      names: [{ text: "Orbis", type: "ORG" }],
      suppress: ["Reuters"],
    });
  });

  it("names the place and the cause of a bad entry", async () => {
    const refuses = (text, cause) => assert.rejects(readNames(scratch.write("names", text)), cause);
    await refuses("Orbis\tORG\nLisbon\n", /names:2: "Lisbon" has no type/);
    await refuses("Orbis,ORG\nOrbis, Inc.,ORG\n", /names:2: .*put quotes around/);
    await refuses("Orbis,ORG\nOrbis, Inc.\n", /names:2: "Orbis" has the type "Inc."/);
    await refuses("Orbis,ORG\n,LOC\n", /names:2: the name is missing/);
    await refuses('[{"text":"Orbis"}]', /names: entry 1: "Orbis" has no type/);
    await refuses('{"names":', /names: broken JSON/);
  });
});
