import assert from "node:assert/strict";
import { groupStage } from "../../src/entities/groups.ts";
import { nameStage } from "../../src/entities/names.ts";
import { describe, it } from "../support/bdd.ts";
import { analysed, marked } from "../support/entities.ts";
import { fc } from "../support/property.ts";
import { anyText } from "../text/support.ts";

const groupMentions = (entities) =>
  analysed([{ seq: 0, text: "" }], entities.map((entity) => ({ seq: 0, start: 0, ...entity })))
    .groups.map(({ name, type, count, first, mentions }) => ({
      name,
      type,
      count,
      first,
      mentions,
    }));

/** Each group as its name and its mentions' indices. */
const grouped = (type, ...texts) =>
  groupMentions(texts.map((text) => ({ text, type })))
    .map(({ name, mentions }) => `${name}: ${mentions.join(" ")}`);

describe("groups", () => {
  it("gives each entity a name, a count and a first mention", () => {
    const { entities } = marked("[OKAFOR|PER] IN [OSLO|LOC]. [Mara Okafor|PER] left [Oslo|LOC].");
    assert.deepEqual(groupMentions(entities), [
      { name: "Mara Okafor", type: "PER", count: 2, first: 0, mentions: [0, 2] },
      { name: "Oslo", type: "LOC", count: 2, first: 1, mentions: [1, 3] },
    ]);
  });

  it("looks past case, accents, possessives, wraps and markup", () => {
    assert.deepEqual(
      grouped("LOC", "São\n<b>Tom&eacute;", "sao tome", "Sa\u0303o To\u00admé’s", "the Sao-Tome"),
      ["São Tomé: 0 1 2 3"],
    );
  });

  it("joins the short forms of a person's name", () => {
    assert.deepEqual(
      grouped("PER", "Jan P. van Dam", "van Dam", "Jan van Dam", "J. van Dam", "Mr Dam", "Jan"),
      ["Jan P. van Dam: 0 1 2 3 4 5"],
    );
  });

  it("does not guess between two people of one surname", () => {
    assert.deepEqual(grouped("PER", "Mara Okafor", "Okafor", "Ben Okafor", "Okafor", "B. Okafor"), [
      "Mara Okafor: 0 1",
      "Ben Okafor: 2 4",
      "Okafor: 3",
    ]);
  });

  it("has the type's role, and the id of the name without its title or legal form", () => {
    const { passage, entities } = marked("[Gen. Mara Okafor|PERSON] left [PT Zorb Jaya Tbk|ORG].");
    assert.deepEqual(
      analysed([passage], entities).groups.map(({ role, nameId }) => [role, nameId]),
      [
        ["person", "name:mara-okafor"],
        ["organisation", "name:zorb-jaya"],
      ],
    );
  });

  it("keeps relatives apart", () => {
    assert.deepEqual(grouped("PER", "Ben Lund", "Ben Lund Jr.", "Ana T. Obi", "Ana R. T. Obi"), [
      "Ben Lund: 0",
      "Ben Lund Jr.: 1",
      "Ana T. Obi: 2",
      "Ana R. T. Obi: 3",
    ]);
    assert.deepEqual(grouped("PER", "Ben Lund Jr.", "Lund"), ["Ben Lund Jr.: 0 1"]);
  });

  it("joins spellings, nicknames and the first of two surnames", () => {
    assert.deepEqual(
      grouped(
        "PER",
        "Lucía Ferrer Montoya",
        "Ferrer",
        "Sergei Orlovsky",
        "Orlovskiy",
        "Bill Lund",
        "William Lund",
      ),
      ["Lucía Ferrer Montoya: 0 1", "Sergei Orlovsky: 2 3", "William Lund: 4 5"],
    );
  });

  it("joins a genitive where the language writes it without an apostrophe", () => {
    const { passage, entities } = marked("[Okafors|PER] Plan: [Okafor|PER] geht.");
    const namesIn = (language) =>
      analysed([passage], entities, undefined, {
        model: { tokeniser: "news", languages: [language] },
      })
        .groups.map(({ name }) => name);
    assert.deepEqual([namesIn("de"), namesIn("en")], [["Okafor"], ["Okafors", "Okafor"]]);
  });

  it("does not give a famous surname to a relative who is named later", () => {
    const known = {
      standsAlone: () => false,
      idOf: ({ text }) => text === "Lund" ? "p:1" : undefined,
    };
    const namesIn = (source) => {
      const { passage, entities } = marked(source);
      return analysed([passage], entities, [nameStage(), groupStage(known)]).groups.map((
        { name },
      ) => name);
    };
    assert.deepEqual(namesIn("President [Lund|PER] spoke. [Ana Lund|PER] came."), [
      "Lund",
      "Ana Lund",
    ]);
    assert.deepEqual(namesIn("[Lund|PER] wins\n[Ana Lund|PER] won. [Lund|PER] smiled."), [
      "Ana Lund",
    ]);
  });

  it("joins the names that the text itself equates", () => {
    const { passage, entities } = marked(
      "The [Green Farmers' Party|ORG] ([PAV|ORG]) sued [Zorb Power|ORG], formerly known as " +
        "[Lund Gas|ORG], and [Obi Bank|ORG] ([UK|ORG]). The [PAV|ORG] lost.",
    );
    assert.deepEqual(analysed([passage], entities).groups.map(({ mentions }) => mentions), [
      [0, 1, 6],
      [2, 3],
      [4],
      [5],
    ]);
  });

  it("gives an acronym to the name that defines it", () => {
    const { passage, entities } = marked(
      "The [Lund Armed Forces|ORG] thanked the [Lund Air Force|ORG] ([LAF|ORG]).",
    );
    assert.deepEqual(analysed([passage], entities).groups.map(({ mentions }) => mentions), [[0], [
      1,
      2,
    ]]);
  });

  it("keeps namesakes of different legal forms apart", () => {
    assert.deepEqual(grouped("ORG", "Zorb Group", "Zorb Inc.", "Obi s.r.o.", "Obi"), [
      "Zorb Group: 0",
      "Zorb Inc.: 1",
      "Obi s.r.o.: 2 3",
    ]);
  });

  it("prefers a surname to a first name", () => {
    assert.deepEqual(grouped("PERSON", "Martin Lund", "Ana Martin", "Martin"), [
      "Martin Lund: 0",
      "Ana Martin: 1 2",
    ]);
  });

  it("knows a family name that comes first", () => {
    assert.deepEqual(grouped("PER", "Min Sung-ho", "Park Ji-min", "Min", "Park", "PARK JI MIN"), [
      "Min Sung-ho: 0 2",
      "Park Ji-min: 1 3 4",
    ]);
  });

  it("joins a body with and without its owner, if the document names that too", () => {
    assert.deepEqual(
      grouped(
        "ORG",
        "AU",
        "African Union Port Council",
        "Port Council",
        "Old Lund Bank",
        "Lund Bank",
      ),
      ["AU: 0", "African Union Port Council: 1 2", "Old Lund Bank: 3", "Lund Bank: 4"],
    );
  });

  it("joins acronyms, but not words that happen to spell one", () => {
    assert.deepEqual(
      grouped(
        "ORG",
        "Port Authority of Lima",
        "P.A.L.",
        "Ministry of Works",
        "MoW",
        "Inland Co",
        "Ic",
      ),
      ["Port Authority of Lima: 0 1", "Ministry of Works: 2 3", "Inland Co: 4", "Ic: 5"],
    );
  });

  it("joins a company with and without its legal form", () => {
    assert.deepEqual(
      grouped("ORG", "Lund & Obi", "Lund and Obi Holdings Ltd.", "Lund Bank", "Lund"),
      [
        "Lund and Obi Holdings Ltd.: 0 1",
        "Lund Bank: 2",
        "Lund: 3",
      ],
    );
  });

  it("joins an organisation and the start of its name", () => {
    assert.deepEqual(
      grouped(
        "ORG",
        "Tärnby Copper",
        "Tarnby",
        "Bank of Lund",
        "Bank",
        "National Grid",
        "National",
      ),
      ["Tärnby Copper: 0 1", "Bank of Lund: 2", "Bank: 3", "National Grid: 4", "National: 5"],
    );
  });

  it("keeps amounts apart that differ in a sign", () => {
    assert.deepEqual(grouped("MONEY", "€5", "$5", "$ 5", "$1.5", "$15", "$1,500", "$1500", "5"), [
      "€5: 0",
      "$5: 1 2",
      "$1.5: 3",
      "$15: 4",
      "$1,500: 5 6",
      "5: 7",
    ]);
    for (const type of ["PERCENT", "MISC"]) {
      assert.deepEqual(grouped(type, "-5%", "5%", "−5 %"), ["-5%: 0 2", "5%: 1"]);
    }
  });

  it("keeps places apart that share a word, and types apart that share a name", () => {
    assert.equal(grouped("LOC", "New Mexico", "Mexico", "Mexico City").length, 3);
    assert.equal(groupMentions(marked("[Ana Lima|PER] left [Lima|LOC]").entities).length, 2);
  });

  it("copes with very many people of one surname", () => {
    const names = Array.from({ length: 3000 }, (_, i) => [`Ana${i} Lund`, "Lund"]).flat();
    assert.equal(grouped("PER", ...names).length, 3001);
  });

  it("puts every entity in exactly one group of its type", async () => {
    const words = fc.array(fc.constantFrom("Ana", "A.", "Lund", "AL", "Inc", "Jr", "the"));
    const entity = fc.record({
      text: fc.oneof(anyText, words.map((words) => words.join(" "))),
      type: fc.constantFrom("PER", "ORG"),
    });
    await fc.assert(fc.property(fc.array(entity), (entities) => {
      const groups = groupMentions(entities);
      const all = groups.flatMap((group) => group.mentions).sort((a, b) => a - b);
      assert.deepEqual(all, [...entities.keys()]);
      for (const { type, count, first, mentions } of groups) {
        assert.deepEqual([count, first], [mentions.length, Math.min(...mentions)]);
        assert.ok(mentions.every((index) => entities[index].type === type));
      }
    }));
  });
});
