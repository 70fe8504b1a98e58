import assert from "node:assert/strict";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildKnowledge } from "../../src/knowledge/build.ts";
import { KnowledgeBuilder } from "../../src/knowledge/builder.ts";
import { readKnowledge } from "../../src/knowledge/folder.ts";
import { KnowledgeBase } from "../../src/knowledge/knowledge_base.ts";
import { readOwnTable } from "../../src/knowledge/sources/table.ts";
import { docl, parseLines } from "../cli/run.ts";
import { bundled, stagesWith } from "../entities/support.ts";
import { useScratch } from "../files/scratch.ts";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";

// The entries in these files are made up, and so are their ids.
const claim = (value, more) => [{ mainsnak: { datavalue: { value } }, rank: "normal", ...more }];
const item = (id, name, sitelinks, claims, aliases = []) => ({
  type: "item",
  id,
  labels: { en: { language: "en", value: name } },
  descriptions: [],
  aliases: { en: aliases.map((value) => ({ language: "en", value })) },
  claims,
  sitelinks: Object.fromEntries(Array.from({ length: sitelinks }, (_, i) => [`w${i}wiki`, {}])),
});
const dump = (...items) => `[\n${items.map((each) => JSON.stringify(each)).join(",\n")}\n]\n`;
const position = (latitude, longitude) =>
  claim({ latitude, longitude, globe: "http://www.wikidata.org/entity/Q2" });
const WIKIDATA = dump(
  item("Q900000001", "Mara Okafor", 40, { P569: claim({ time: "+1970-01-01T00:00:00Z" }) }),
  item("Q900000002", "Ben Obi", 2, { P569: claim({}) }),
  item("Q900000003", "Zorb Cola", 40, {
    P414: claim({ id: "Q900000009" }, { qualifiers: { P249: [{ datavalue: { value: "ZORB" } }] } }),
    P5531: claim("0009000001"),
  }, ["Zorb Drinks"]),
  item("Q900000004", "Zorbton", 20, { P625: position(1.5, 36.25), P1566: claim("90000001") }),
  item("Q900000005", "Pacific Islands Forum", 150, { P159: claim({}) }),
  { type: "property", id: "P31" },
);
const row = (id, name, code, admin1, population, others = "") =>
  [id, name, name, others, 1.5, 36.25, code.startsWith("PPL") ? "P" : "A", code, "KE", "", admin1]
    .concat("", "", "", population, "", 1700, "Africa/Nairobi", "2020-01-01").join("\t") + "\n";
const GEONAMES = row(90000001, "Zorbton", "PPL", "99", 900_000, "Zorb Town,ZBT") +
  row(90000002, "Upper Zorb", "ADM1", "99", 2e6) + row(90000003, "Zorblet", "PPL", "99", 20);
const country = (id, name, code) =>
  row(id, name, "PCLI", "00", 3e7).replace("\tKE\t", `\t${code}\t`);
const TABLE =
  "id;name;type;aliases;country\nc1;Apple;ORG;Apple Records|Apple Corps;gb\n;Ana Lund;PER;;\n";

describe("knowledge bases", () => {
  const scratch = useScratch();
  const out = () => join(scratch.folder, "kb");
  async function build(options) {
    await buildKnowledge(out(), options);
    const groupsOf = stagesWith({ knowledge: await readKnowledge(out()) });
    return (text) => groupsOf(text)[0];
  }

  it("keeps Wikidata's items by their sitelinks", async () => {
    const first = await build({ wikidata: [scratch.write("all.json.gz", gzipSync(WIKIDATA))] });
    assert.equal(first("[Mara Okafor|PER]").id, "wikidata:Q900000001");
    assert.equal(first("[Ben Obi|PER]").link, undefined);
    assert.equal(first("[Kenya|LOC]").link, undefined);
    const { kind, ticker, cik } = first("[Zorb Drinks|ORG]").link;
    assert.deepEqual([kind, ticker, cik], ["company", "ZORB", 9000001]);
  });

  it("joins sources on top of the bundled base, whose ids stay", async () => {
    const first = await build({
      base: bundled,
      geonames: [scratch.write("KE.txt", GEONAMES)],
      wikidata: [scratch.write("all.json", WIKIDATA)],
      tables: [scratch.write("own.csv", TABLE)],
    });
    const { id, link: { confidence: _, ...link } } = first("[Zorb Town|LOC], [Upper Zorb|LOC]");
    assert.equal(id, "geonames:90000001");
    assert.deepEqual(link, {
      name: "Zorbton",
      kind: "city",
      wikidata: "Q900000004",
      geonames: 90000001,
      country: "KE",
      lat: 1.5,
      lon: 36.25,
    });
    assert.equal(first("[Zorblet|LOC], [Upper Zorb|LOC]").link, undefined);
    assert.equal(first("[Apple Corps|ORG]").id, "c1");
    assert.equal(first("[Apple|ORG]").id, "c1");
    assert.equal(first("[Ana Lund|PER]").link.kind, "person");
    const body = first("[Pacific Islands Forum|ORG]");
    assert.deepEqual([body.id, body.link.wikidata], [
      stagesWith()("[Pacific Islands Forum|ORG]")[0].id,
      "Q900000005",
    ]);
    assert.deepEqual(
      first("[Paris|LOC], [Texas|LOC]"),
      stagesWith()("[Paris|LOC], [Texas|LOC]")[0],
    );
  });

  it("goes only by the statements that Wikidata holds true", async () => {
    const denied = [{ mainsnak: { snaktype: "novalue" }, rank: "preferred" }];
    const town = item("Q900000004", "Zorbton", 20, {
      P625: position(1.5, 36.25),
      P1082: [
        ...denied,
        ...claim({ amount: "+900000" }, { qualifiers: { P582: [{ snaktype: "novalue" }] } }),
      ],
      P452: claim({ id: "Q1" }, { rank: "deprecated" }),
      P159: denied,
    });
    const first = await build({ wikidata: [scratch.write("all.json", dump(town))] });
    assert.equal(first("[Zorbton|LOC]").link.kind, "city");
  });

  it("reads numbers as spreadsheets write them", async () => {
    const read = async (population) => {
      const table = `name;kind;population;lat;lon\nZorbton;city;${population};−4,05;39.6\n`;
      return (await Array.fromAsync(readOwnTable(scratch.write("own.csv", table))))[0];
    };
    const forms = ["250000", "250000.0", "250.000", "250,000", "250 000", "250'000", "2,50,000"];
    for (const form of [...forms, "250,000.00", "2.5E+05"]) {
      const { rank, lat } = await read(form);
      assert.deepEqual([Math.round(10 ** rank), lat], [250_000, -4.05], form);
    }
    await assert.rejects(read("250.5"), /population of "Zorbton" is "250.5"/);
  });

  it("refuses too long a table before it reads a row", async () => {
    const path = scratch.write("long.csv", `name,kind\nLima,\n${"\n".repeat(10_000_100)}`);
    await assert.rejects(build({ tables: [path] }), /over 10,000,000 lines.*leave rows out/);
  });

  it("keeps namesakes without ids apart", async () => {
    const table = "name,kind,country\nZorbton,city,KE\nZorbton,city,AU\nZorbton,company,\n" +
      "Zorbton,city,AU\n";
    const geonames = [
      scratch.write("countries.txt", country(1, "Kenya", "KE") + country(2, "Australia", "AU")),
    ];
    const first = await build({ geonames, tables: [scratch.write("own.csv", table)] });
    assert.deepEqual(
      ["[Zorbton|LOC], [Kenya|LOC]", "[Zorbton|LOC], [Australia|LOC]", "[Zorbton|ORG]"]
        .map((text) => [first(text).id, first(text).link.country]),
      [["name:zorbton", "KE"], ["name:zorbton:au", "AU"], ["name:zorbton:company", undefined]],
    );
  });

  it("keeps a base's permissions, and a link to it", async () => {
    const tables = [scratch.write("own.csv", TABLE)], link = join(scratch.folder, "current");
    await build({ tables });
    Deno.chmodSync(out(), 0o750), Deno.chmodSync(join(out(), "things.bin"), 0o600);
    Deno.symlinkSync(out(), link);
    await buildKnowledge(link, { tables });
    assert.ok(Deno.lstatSync(link).isSymlink);
    const mode = (name) => Deno.statSync(join(out(), name)).mode & 0o777;
    assert.deepEqual([mode("."), mode("things.bin")], [0o750, 0o600]);
  });

  it("adds to the base that is there, unless asked to replace it", async () => {
    const run = (name, row, ...flags) => {
      const table = scratch.write(name, `id,name,kind\n${row}\n`);
      return docl(["kb", "build", "--table", table, "--out", out(), ...flags]);
    };
    const names = async () => {
      const kb = new KnowledgeBase(await readKnowledge(out()));
      return Array.from(kb.columns.kinds, (_, i) => kb.describe(i).name);
    };
    await run("a.csv", "p1,Ana Lund,person\np2,Ben Obi,person", "--alone");
    await run("b.csv", "p2,Benedict Obi,person\np3,Cy Wren,person");
    assert.match((await run("c.csv", "p4,Di Roe,person", "--alone")).stderr, /a.csv, b.csv.*lost/);
    assert.deepEqual(await names(), ["Ana Lund", "Benedict Obi", "Cy Wren"]);
    await run("c.csv", "p4,Di Roe,person", "--alone", "--replace");
    assert.deepEqual(await names(), ["Di Roe"]);
  });

  it("names the file, the line and the cause of bad input, and writes nothing", async () => {
    const cases = [
      ["wikidata", WIKIDATA.slice(0, 200), /in\b.*2.*not a line of Wikidata's/],
      ["wikidata", "[\n]\n", /nothing was kept/],
      ["geonames", `${GEONAMES}1\tLima\n`, /in\b.*4.*19 columns/],
      ["geonames", GEONAMES.replace("\t1.5\t", "\t\t"), /in\b.*1.*a position/],
      ["tables", "name,kind,lat,lon\nLima,city,95,1\n", /in\b.*2.*lat of "Lima"/],
      ["tables", "name,kind\nLima,\n", /"Lima" has no kind/],
      ["tables", "Lima\n", /a header that has "name" and "kind"/],
    ];
    for (const [source, text, message] of cases) {
      await assert.rejects(build({ [source]: [scratch.write("in", text)] }), message);
    }
    await assert.rejects(readKnowledge(out()), /there is no kb.json/);
  });

  it("refuses a damaged or newer base, with the cause", async () => {
    await build({ tables: [scratch.write("own.csv", TABLE)] });
    const data = Deno.readFileSync(join(out(), "things.bin"));
    const manifest = Deno.readTextFileSync(join(out(), "kb.json"));
    const cases = [
      ["things.bin", data.subarray(1), /things.bin is damaged: it has \d+ bytes/],
      ["things.bin", data.with(9, 77), /things.bin is damaged: its checksum/],
      ["kb.json", manifest.replace('"person"', '"city"'), /kb.json is damaged: its checksum/],
      ["kb.json", manifest.slice(0, 50), /kb.json is damaged: it is not JSON/],
      ["kb.json", '{"format": 3}', /format 3.*Upgrade docl/],
    ];
    for (const [name, contents, message] of cases) {
      scratch.write(`kb/${name}`, contents);
      await assert.rejects(readKnowledge(out()), message);
    }
  });

  it("gives back what was put in", async () => {
    const names = fc.uniqueArray(fc.stringMatching(/^[a-z]{1,9}$/), {
      maxLength: 1500,
      size: "max",
    });
    await fc.assert(
      fc.asyncProperty(names, async (names) => {
        const builder = new KnowledgeBuilder();
        names.forEach((name, i) => builder.add({ name, kind: "city", rank: 3, geonames: i + 1 }));
        const files = await builder.files();
        const manifest = JSON.parse(new TextDecoder().decode(files["kb.json"]));
        const kb = new KnowledgeBase({ manifest, buffer: files["things.bin"].buffer });
        names.forEach((name, i) => {
          const found = kb.find(name).map(({ entry }) => kb.describe(entry));
          assert.deepEqual(found.map(({ id, name }) => [id, name]), [[`geonames:${i + 1}`, name]]);
        });
        assert.deepEqual(kb.find("not there"), []);
      }),
      { numRuns: 10 },
    );
  });

  it("builds, links and watches from the command line", async () => {
    const table = scratch.write("own.csv", "id,name,kind\np1,Maria Santos,person\n");
    assert.equal((await docl(["kb", "build", "--table", table, "--out", scratch.folder])).code, 2);
    assert.equal((await docl(["kb", "build", "--table", table, "--out", out()])).code, 0);
    const watch = scratch.write("watch.csv", "id,name,type\nw1,London,LOC\n");
    const tag = async (...flags) => {
      const stdin = "President Maria Santos flew to London on Monday.";
      const { stdout } = await docl(["tag", "--watch", watch, ...flags], { stdin });
      return parseLines(stdout)[0].groups.map(({ id, link, watched }) => [id, link?.kind, watched]);
    };
    assert.deepEqual(await tag("--kb", out()), [["p1", "person", undefined], [
      "geonames:2643743",
      "city",
      "w1",
    ]]);
    assert.deepEqual(await tag("--no-link"), [["name:maria-santos", undefined, undefined], [
      "name:london",
      undefined,
      "w1",
    ]]);
  });
});
