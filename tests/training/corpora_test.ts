import assert from "node:assert/strict";
import { zipSync } from "../../src/deps/fflate.ts";
import { WordVectors } from "../../src/model/vectors.ts";
import { readCorpus } from "../../src/training/corpora/read.ts";
import { packVectorFile } from "../../src/training/vector_files.ts";
import { useScratch } from "../files/scratch.ts";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";

const ONTONOTES = Deno.readTextFileSync(
  new URL("../../fixtures/ontonotes.gold_conll", import.meta.url),
);

/** For each document, its entities, and then its misfits. */
async function entitiesIn(path, tokeniser = "news", columns = {}) {
  return (await readCorpus(path, { tokeniser, ...columns })).map((sentences) => [
    ...sentences.flatMap(({ forms, mentions }) =>
      mentions.map(({ start, end, type }) => `${type} ${forms.slice(start, end).join(" ")}`)
    ),
    ...sentences.flatMap(({ misfits = [] }) => misfits.map((type) => `misfit ${type}`)),
  ]);
}

const jsonLines = (...lines) => lines.map((line) => JSON.stringify(line)).join("\n");

describe("readCorpus", () => {
  const scratch = useScratch();

  it("reads columns with any line ending, wherever -DOCSTART- stands", async () => {
    const [one, two, mark] = [
      "Ana NNP B-PER\nLima NNP I-PER\n\n",
      "in IN O\nPorto NNP I-LOC\n\n",
      "-DOCSTART- -X- O\n\n",
    ];
    for (const text of [mark + one + mark + two, one + mark + two + mark]) {
      for (const ending of ["\n", "\r\n", "\r"]) {
        assert.deepEqual(await entitiesIn(scratch.write("a.txt", text.replaceAll("\n", ending))), [[
          "PER Ana Lima",
        ], ["LOC Porto"]]);
      }
    }
    assert.deepEqual(await entitiesIn(scratch.write("a.txt", one + two)), [[
      "PER Ana Lima",
      "LOC Porto",
    ]]);
    await assert.rejects(
      entitiesIn(scratch.write("a.txt", one + "Porto NNP\n")),
      /a.txt:4: expected a tag.*column 3/,
    );
    await assert.rejects(entitiesIn(scratch.write("a.txt", "\n")), /no labelled text/);
  });

  it("reads tags without a prefix or a type, and columns that are named", async () => {
    const read = (text, columns?) => entitiesIn(scratch.write("a.txt", text), "news", columns);
    assert.deepEqual(await read("Ana NNP B-NP PER\nLima NNP I-NP PER\nran VBD B-VP O\n"), [[
      "PER Ana Lima",
    ]]);
    assert.deepEqual(await read("salt\tB\nlime\tB\nand\tO\n"), [["ENTITY salt", "ENTITY lime"]]);
    assert.deepEqual(await read("see\tO\nDune\tB-Work of art\n"), [["Work of art Dune"]]);
    assert.deepEqual(await read("s1 Ana B-PER O\ns1 ran O O\n", { tokenColumn: 2, tagColumn: 3 }), [
      ["PER Ana"],
    ]);
    await assert.rejects(read("Ana B-PER\nLima I_PER\n"), /a.txt:2: expected a tag/);
  });

  it("reads a folder of OntoNotes, with a document for each part", async () => {
    scratch.write("nw/00/sample_0001.v4_gold_conll", ONTONOTES);
    const skeleton = scratch.write(
      "nw/00/sample_0001.v4_gold_skel",
      ONTONOTES.replace("Mara", "[WORD]"),
    );
    assert.deepEqual(await entitiesIn(scratch.folder), [
      ["PERSON Mara Okafor", "GPE Lisbon", "DATE last wet spring", "PERSON Okafor"],
      ["WORK_OF_ART Blue Harbour"],
    ]);
    assert.equal(
      (await readCorpus(scratch.folder, { tokeniser: "news" }))[0][0].forms.slice(4).join(" "),
      "( last wet spring ) .",
    );
    await assert.rejects(entitiesIn(skeleton), /:2: this is a skeleton/);
    await assert.rejects(
      entitiesIn(scratch.write("b", ONTONOTES.replace("(GPE)", "(GPE*"))),
      /b:7: DATE opens inside GPE/,
    );
  });

  it("reads CHEMDNER, whose names need the chemical tokeniser", async () => {
    const path = scratch.write(
      "dev.abstracts.txt",
      "11\tCa2+-bound salts.\tWe dried CuSO4·5H2O and α-pinene.\n12\tNothing.\tAt all.\n",
    );
    const annotations =
      "11\tT\t0\t4\tCa2+\tFORMULA\n11\tA\t9\t19\tCuSO4·5H2O\tFORMULA\n11\tA\t24\t32\tα-pinene\tTRIVIAL\n";
    scratch.write("dev.annotations.txt", annotations);
    assert.deepEqual(await entitiesIn(path, "chemical"), [[
      "CHEMICAL Ca 2 +",
      "CHEMICAL CuSO 4 · 5 H 2 O",
      "CHEMICAL α - pinene",
    ], []]);
    assert.equal((await entitiesIn(scratch.folder)).length, 2);
    scratch.write("dev.annotations.txt", annotations.replace("24\t32", "23\t31"));
    await assert.rejects(
      entitiesIn(path, "chemical"),
      /dev.annotations.txt:3: .*is " α-pinen", not "α-pinene"/,
    );
  });

  it("reads PubTator, and counts spans that do not fit", async () => {
    const text =
      "7|t|Aspirin-induced asthma.\n7|a|We gave aspirin.\n7\t0\t7\tAspirin\tChemical\tD1\n" +
      "7\t16\t22\tasthma\tDisease\tD2\n7\t32\t39\taspirin\tChemical\tD1\n7\tCID\tD1\tD2\n\n";
    const path = scratch.write("p.txt", text);
    assert.deepEqual(await entitiesIn(path, "chemical"), [[
      "Chemical Aspirin",
      "Disease asthma",
      "Chemical aspirin",
    ]]);
    assert.deepEqual(await entitiesIn(path), [[
      "Disease asthma",
      "Chemical aspirin",
      "misfit Chemical",
    ]]);
    await assert.rejects(
      entitiesIn(scratch.write("p.txt", text + "8\t0\t1\tA\tChemical\n")),
      /p.txt:8: there is no text for article 8/,
    );
  });

  it("reads JSON Lines as annotation tools and docl itself write them", async () => {
    const text = "😀 Ana Lima saw Porto.";
    const path = scratch.write(
      "s.jsonl",
      jsonLines(
        {
          text,
          entities: [{ start: 2, end: 10, type: "PER", text: "Ana Lima" }, {
            start: 6,
            end: 10,
            type: "LOC",
          }],
        },
        { text, spans: [{ start: 14, end: 20, label: "LOC" }] },
        { text, label: [[2, 5, "PER"], [15, 18, "LOC"]] },
        {
          offsets: "utf16",
          messages: [{ seq: 4, text }],
          entities: [{ seq: 4, start: 16, end: 21, type: "LOC" }],
        },
      ),
    );
    assert.deepEqual(await entitiesIn(path), [["PER Ana Lima", "misfit LOC"], ["LOC Porto"], [
      "PER Ana",
      "misfit LOC",
    ], ["LOC Porto"]]);
    const refusal = (line) =>
      entitiesIn(scratch.write("s.jsonl", jsonLines({ text, entities: [] }, line)));
    await assert.rejects(
      refusal({ text, entities: [[2, 99, "PER"]] }),
      /s.jsonl:2: the span 2 to 99 is not within/,
    );
    await assert.rejects(refusal({ text }), /s.jsonl:2: entities: expected a list of spans/);
    await assert.rejects(refusal({ body: text, entities: [] }), /s.jsonl:2: text: /);
  });

  it("reads Label Studio's exports, and leaves out the tasks that nobody did", async () => {
    const text = "😀 Ana saw Porto.", value = { start: 2, end: 5, text: "Ana", labels: ["PER"] };
    const result = [{ type: "labels", value }, { type: "choices", value: { choices: ["x"] } }, {
      type: "relation",
    }];
    const tasks = [
      {
        id: 1,
        data: { body: text, url: "u" },
        annotations: [{ result, ground_truth: true }, { result: [] }],
      },
      { id: 2, data: { text }, annotations: [{ result: [] }] },
      { id: 3, data: { text }, annotations: [{ result: [], was_cancelled: true }] },
      { id: 4, data: { text }, annotations: [], predictions: [{ result }] },
    ];
    const minimal = [{ text, id: 1, ner: [value], annotation_id: 7 }, {
      text,
      id: 2,
      annotation_id: 8,
    }];
    for (
      const json of [
        JSON.stringify(tasks),
        JSON.stringify(tasks, null, 2),
        JSON.stringify(minimal, null, 2),
      ]
    ) {
      const notices = [], onNotice = (notice) => notices.push(notice);
      assert.deepEqual(await entitiesIn(scratch.write("ls.json", json), "news", { onNotice }), [[
        "PER Ana",
      ], []]);
      assert.equal(
        notices.filter((each) => /2 tasks were skipped or never done/.test(each)).length,
        +json.includes("data"),
      );
    }
  });

  it("reads doccano's archive, in which each member has every text", async () => {
    const text = "😀 Ana saw Porto.", line = (id, more) => ({ id, text, Comments: [], ...more });
    const file = (...lines) => new TextEncoder().encode(jsonLines(...lines));
    const archive = zipSync({
      "admin.jsonl": file(line(1, { label: [] }), line(2, { label: [[11, 16, "LOC"]] })),
      "ana.jsonl": file(
        line(1, { entities: [{ id: 9, label: "PER", start_offset: 3, end_offset: 6 }] }),
        line(2, { label: [] }),
      ),
    });
    assert.deepEqual(await entitiesIn(scratch.write("all.zip", archive)), [["PER Ana"], [
      "LOC Porto",
    ]]);
    await assert.rejects(
      entitiesIn(scratch.write("cut.zip", archive.slice(0, 40))),
      /cut.zip: the archive cannot be read/,
    );
  });

  it("splits text by its own language's rules for a model that has languages", async () => {
    const text = "Les ministres sont arrivés hier dans le nord de l'Allemagne pour une réunion.";
    const path = scratch.write("fr.jsonl", jsonLines({ text, label: [[50, 59, "LOC"]] }));
    assert.deepEqual(await entitiesIn(path, "feed", { languages: ["de", "fr"] }), [[
      "LOC Allemagne",
    ]]);
  });

  it("loses no span, whatever the text", async () => {
    const spans = fc.array(fc.tuple(fc.nat(), fc.nat()));
    await fc.assert(
      fc.asyncProperty(
        fc.string({ unit: "grapheme" }),
        spans,
        fc.constantFrom("news", "chemical"),
        async (rest, pairs, tokeniser) => {
          const text = `Go ${rest}`;
          const label = pairs.map((
            pair,
          ) => [...pair.map((n) => n % ([...text].length + 1)).sort((a, b) => a - b), "X"]);
          const [found] = await entitiesIn(
            scratch.write("s.jsonl", jsonLines({ text, label })),
            tokeniser,
          );
          assert.equal(found.length, label.length);
        },
      ),
      { numRuns: 50 },
    );
  });
});

describe("packVectorFile", () => {
  const scratch = useScratch();
  const ROWS = { the: [1, -0.5, 0.25], São: [0, 2, 1e-3] };
  const TEXT = Object.entries(ROWS).map(([word, values]) => `${word} ${values.join(" ")} \n`).join(
    "",
  );
  const binary = (end) =>
    new Blob([
      "2 3\n",
      ...Object.entries(ROWS).flatMap((
        [word, values],
      ) => [`${word} `, Float32Array.from(values), end]),
    ]).bytes();

  it("reads GloVe, and word2vec as text and as binary, alike", async () => {
    const glove = await packVectorFile(scratch.write("v", TEXT));
    assert.equal(new WordVectors(glove).rowOf("São"), 1);
    for (
      const content of [
        `2 3\n${TEXT}`,
        TEXT.replaceAll("\n", "\r\n"),
        await binary("\n"),
        await binary(""),
      ]
    ) {
      assert.deepEqual(await packVectorFile(scratch.write("v", content)), glove);
    }
  });

  it("names what is wrong", async () => {
    for (const line of ["a 1 2", "a 1  2", "a 1 2 x", "a 1 2 3 4"]) {
      await assert.rejects(
        packVectorFile(scratch.write("v", TEXT + line)),
        /v:3: expected a word and 3 numbers/,
      );
    }
    await assert.rejects(
      packVectorFile(scratch.write("v", (await binary("\n")).subarray(0, -5))),
      /promises 2 vectors, but it has 1/,
    );
    await assert.rejects(packVectorFile(scratch.write("v", "")), /no word vectors/);
  });
});
