import assert from "node:assert/strict";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { buildKnowledge } from "../../src/knowledge/build.ts";
import { KnowledgeBuilder } from "../../src/knowledge/builder.ts";
import { identifiers } from "../../src/knowledge/entry.ts";
import { readKnowledge } from "../../src/knowledge/folder.ts";
import { KnowledgeBase } from "../../src/knowledge/knowledge_base.ts";
import { search } from "../../src/knowledge/search.ts";
import { docl, parseLines } from "../cli/run.ts";
import { bundled, stagesWith } from "../entities/support.ts";
import { useScratch } from "../files/scratch.ts";
import { describe, it } from "../support/bdd.ts";

// Release 0.1.0 made both: a base from a table of three rows, and the public ids of its own base.
const FORMAT_1 = new URL("../../fixtures/formats/kb-1/", import.meta.url);
const RELEASED_IDS = new URL("../../fixtures/formats/kb-1-ids.txt.gz", import.meta.url);

describe("a knowledge base of format 1", () => {
  const scratch = useScratch();
  const linked = (knowledge) =>
    stagesWith({ knowledge })("[Mara N. Okafor|PER] of [Zorb Drinks|ORG] left [Zorbton|LOC].")
      .map(({ id, link: { confidence: _, ...link } }) => ({ id, ...link }));
  const EXPECTED = [
    { id: "p1", name: "Mara Okafor", kind: "person" },
    {
      id: "wikidata:Q900000003",
      name: "Zorb Cola Holdings",
      kind: "company",
      wikidata: "Q900000003",
      country: "KE",
      ticker: "ZORB",
      cik: 9000001,
    },
    { id: "name:zorbton", name: "Zorbton", kind: "city", country: "KE", lat: 1.5, lon: 36.25 },
  ];

  it("opens whole", async () => {
    assert.deepEqual(linked(await readKnowledge(FORMAT_1)), EXPECTED);
  });

  it("stays whole when it is added to", async () => {
    const table = "name,kind,wikipedia,description\n" +
      "Ana Lund,person,https://en.wikipedia.org/wiki/Ana_Lund_(m%C3%A9decin),Danish doctor\n";
    const out = join(scratch.folder, "kb");
    await buildKnowledge(out, {
      base: await readKnowledge(FORMAT_1),
      tables: [scratch.write("t.csv", table)],
    });
    const knowledge = await readKnowledge(out);
    assert.deepEqual([knowledge.manifest.format, linked(knowledge)], [2, EXPECTED]);
    const [{ id, description }] = search(new KnowledgeBase(knowledge), "ana lund");
    assert.deepEqual([id, description], ["wikipedia:Ana_Lund_(médecin)", "Danish doctor"]);
  });
});

describe("the bundled base", () => {
  const kb = new KnowledgeBase(bundled);

  it("keeps every released id, on the entry that it identifies, and gives no id twice", () => {
    const entries = new Map(
      Array.from({ length: kb.size }, (_, i) => kb.describe(i)).map((entry) => [entry.id, entry]),
    );
    assert.equal(entries.size, kb.size);
    const released = gunzipSync(Deno.readFileSync(RELEASED_IDS)).toString().trim().split("\n");
    assert.ok(released.length > 129_000);
    assert.deepEqual(released.filter((id) => !identifiers(entries.get(id) ?? {}).includes(id)), []);
  });

  it("is not compiled with an id less", () => {
    const earlier = new KnowledgeBuilder();
    earlier.add({ name: "Zorb", kind: "company", rank: 5, cik: 7 });
    const open = (builder) => {
      const files = builder.files(), manifest = JSON.parse(files["kb.json"].toString());
      return new KnowledgeBase({ manifest, buffer: files["things.bin"].buffer });
    };
    const later = new KnowledgeBuilder();
    assert.throws(() => later.keepIds(open(earlier)), /cik:7 would be lost/);
    later.add({ name: "Zorb", kind: "company", rank: 5, cik: 7, wikidata: "Q9" });
    later.keepIds(open(earlier));
    assert.equal(open(later).describe(0).id, "cik:7");
  });

  it("takes at most 20 MiB", () => {
    assert.ok(bundled.buffer.byteLength <= 20 * 2 ** 20);
  });

  it("is searched by a name in any spelling or language, a ticker or an id", () => {
    const best = (query) => search(kb, query)[0]?.name;
    assert.deepEqual(
      ["angela merkel", "Sergueï Lavrov", "Duitsland", "MSFT", "Q30", "Zorbly Quux"].map(best),
      ["Angela Merkel", "Sergey Lavrov", "Germany", "Microsoft", "United States", undefined],
    );
  });

  it("is searched from the command line", async () => {
    const { stdout } = await docl([
      "kb",
      "search",
      "Mara",
      "Okafor",
      "--json",
      "--kb",
      FORMAT_1.href,
    ]);
    assert.deepEqual(parseLines(stdout), [{ id: "p1", name: "Mara Okafor", kind: "person" }]);
    assert.match(
      (await docl(["kb", "search", "Angela Merkel"])).stdout,
      /^wikidata:Q567 +Angela Merkel: German/,
    );
  });
});
