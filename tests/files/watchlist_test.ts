import assert from "node:assert/strict";
import { readWatchlist } from "../../src/files/watchlist.ts";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";
import { useScratch } from "./scratch.ts";

const LIST = [
  { id: "c1", name: "Orbis, Inc.", type: "ORG", aliases: ["Orbis Air", "OA"] },
  { id: "Mara Okafor", name: "Mara Okafor", aliases: [] },
];

describe("readWatchlist", () => {
  const scratch = useScratch();
  const read = (text) => readWatchlist(scratch.write("list", text));

  for (
    const [form, text] of Object.entries({
      "CSV": 'id,name,type,aliases\nc1,"Orbis, Inc.",ORG,Orbis Air|OA\n,Mara Okafor,,\n',
      "CSV without a header": 'c1,"Orbis, Inc.",ORG,Orbis Air | OA|\n,Mara Okafor',
      "a titled table":
        "Clients;;;\nAlias;Name;Type;ID\nOrbis Air|OA;Orbis, Inc.;ORG;c1\n;Mara Okafor;;",
      "TSV":
        "# ours\nid\tname\ttype\taliases\nc1\tOrbis, Inc.\tORG\tOrbis Air|OA\n\tMara Okafor\t\t\n",
      "a JSON array": JSON.stringify([LIST[0], "Mara Okafor"], null, 2),
      "JSON Lines": LIST.map((each) => JSON.stringify({ ...each, aliases: each.aliases.join("|") }))
        .join("\n"),
    })
  ) {
    it(`reads ${form}`, async () => assert.deepEqual(await read(text), LIST));
  }

  it("reads a list of names, with or without types", async () => {
    const orbis = { id: "Orbis", name: "Orbis", aliases: [] };
    for (const text of ["Orbis\n", "name\nOrbis\n", '["Orbis"]']) {
      assert.deepEqual(await read(text), [orbis]);
    }
    for (const text of ["Orbis,ORG", "ORG\t\tOrbis", '{"Orbis": "ORG"}']) {
      assert.deepEqual(await read(text), [{ ...orbis, type: "ORG" }]);
    }
    assert.equal((await read("Name\nOrbis, Inc.\n"))[0].name, "Orbis, Inc.");
  });

  it("reads aliases however a client parts them", async () => {
    const aliasesIn = async (text) =>
      (await read(text)).map(({ name, aliases }) => [name, ...aliases]);
    for (
      const text of [
        "name,aliases\nOrbis,Orbis Air; OA",
        'name,aliases\nOrbis,"Orbis Air, OA"',
        'name,aliases\nOrbis,"Orbis Air\nOA"',
        "name;type;aliases\nOrbis;ORG;Orbis Air;OA",
        "Name,Alias 1,Alias 2,Alias 3\nOrbis,Orbis Air,OA,N/A",
        "name\nOrbis; Orbis Air; OA",
        "Orbis; Orbis Air; OA",
        "Orbis|Orbis Air|OA",
      ]
    ) assert.deepEqual(await aliasesIn(text), [["Orbis", "Orbis Air", "OA"]], text);
    assert.deepEqual(await aliasesIn('name,aka\nOA,"Orbis, Inc."\nMara Okafor,"Okafor, M"'), [
      ["OA", "Orbis, Inc."],
      ["Mara Okafor", "Okafor, M"],
    ]);
    assert.deepEqual(await aliasesIn("OKAFOR, Mara\nOrbis, Inc.\nZorb"), [["OKAFOR, Mara"], [
      "Orbis, Inc.",
    ], ["Zorb"]]);
  });

  it("reads tickers, parents, corrections, and a name in two columns", async () => {
    assert.deepEqual(
      await read(
        "Company,Symbol,Parent,Requires,Excludes,Link\n" +
          "Orbis,ORB; LSE:OA,Zorb,airline|flight,-,Q7\n,ZRB,,,,https://zorb.example\n",
      ),
      [
        {
          id: "Orbis",
          name: "Orbis",
          aliases: [],
          tickers: ["ORB", "LSE:OA"],
          parent: "Zorb",
          requires: ["airline", "flight"],
          link: "Q7",
        },
        { id: "ZRB", name: "ZRB", aliases: [], tickers: ["ZRB"] },
      ],
    );
    assert.deepEqual((await read("Ticker\nZRB"))[0].tickers, ["ZRB"]);
    assert.deepEqual(await read("Surname,First name,Type\nOkafor,Mara,Individual"), [{
      ...LIST[1],
      type: "PER",
    }]);
    assert.equal((await read("Name,Sector\nOrbis,Travel"))[0].name, "Orbis");
  });

  it("keeps the digits of an id, and an empty cell between tabs", async () => {
    assert.equal(
      (await read('[{"id":12345678901234567891,"name":"A"}]'))[0].id,
      "12345678901234567891",
    );
    assert.deepEqual((await read("name\ttype\taliases\nOrbis\t\tOA"))[0].aliases, ["OA"]);
  });

  it("reads back any table that is quoted", async () => {
    const name = fc.string({ unit: fc.constantFrom("a", " ", ",", '"', "é") }).map((each) =>
      `A${each}z`
    );
    const entry = fc.record({ id: name, name, aliases: fc.array(name) }, { noNullPrototype: true });
    await fc.assert(
      fc.asyncProperty(
        fc.array(entry, { minLength: 1 }),
        fc.constantFrom(",", ";"),
        async (list, separator) => {
          const rows = [
            ["id", "name", "aliases"],
            ...list.map(({ id, name, aliases }) => [id, name, `${aliases.join("|")}|`]),
          ];
          const quote = (field) => `"${field.replaceAll('"', '""')}"`;
          assert.deepEqual(
            await read(rows.map((row) => row.map(quote).join(separator)).join("\n")),
            list,
          );
        },
      ),
    );
  });

  it("names the place and the cause of a bad entry", async () => {
    await assert.rejects(read("id,name\nc1,Orbis\nc2,\n"), /list:3: the name is missing/);
    await assert.rejects(read("id,name\nc1,Orbis, Inc.\n"), /list:2: .*put quotes around/);
    await assert.rejects(read("c1,Orbis\nc2,Ford\n"), /add a header such as id,name/);
    await assert.rejects(read("Orbis,ORG\nReuters,-\n"), /list:2: "Reuters" has a dash/);
    await assert.rejects(read('[{"name":"Orbis","aliases":[7]}]'), /entry 1: among the aliases/);
    await assert.rejects(read("id,type\nc1,ORG\n"), /no column "name" among "id", "type"/);
    await assert.rejects(read("id,name,type\n"), /has no names/);
  });
});
