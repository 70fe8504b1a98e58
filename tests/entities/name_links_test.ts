import assert from "node:assert/strict";
import { Doc } from "../../src/entities/doc.ts";
import { runStages, stagesFor } from "../../src/entities/stages.ts";
import { describe, it } from "../support/bdd.ts";
import { marked } from "../support/entities.ts";
import { bundled, stagesWith } from "./support.ts";

const groupsOf = stagesWith();
const first = (text) => groupsOf(text)[0];
const titles = (text) => groupsOf(text).map(({ link }) => link?.wikipedia ?? link?.name);

describe("links to people", () => {
  it("gives an id, a title and a description", () => {
    const { id, link: { confidence, ...link } } = first("[Angela Merkel|PER] retired.");
    assert.equal(id, "wikidata:Q567");
    assert.deepEqual(link, {
      name: "Angela Merkel",
      kind: "person",
      wikidata: "Q567",
      wikipedia: "Angela Merkel",
      description: "German politician",
      country: "DE",
    });
    assert.ok(confidence > 0.9);
  });

  it("gives the title's id where no Wikidata id is known", () => {
    assert.equal(first("[Sanna Marin|PER] spoke.").id, "wikipedia:Sanna_Marin");
  });

  it("finds other spellings, longer names and a famous surname", () => {
    for (const name of ["Dmitri Medvedev", "Dmitry Anatolyevich Medvedev"]) {
      assert.deepEqual(titles(`[${name}|PER] spoke.`), ["Dmitry Medvedev"]);
    }
    assert.deepEqual(titles("[Macron|PER] met the ministers."), ["Emmanuel Macron"]);
  });

  it("gives a private person no famous namesake's id", () => {
    const texts = [
      "[Tom Hanks|PER], a retired dentist, grows leeks.",
      "Nurse [Serena Williams|PER] was on duty.",
      "[Petra Obama|PER] won the raffle. [Obama|ORG] was pleased.",
      "[Hughes|PER] said that the road would stay shut.",
    ];
    for (const text of texts) assert.deepEqual(titles(text).filter(Boolean), [], text);
  });

  it("tells namesakes apart by their trade", () => {
    assert.deepEqual(
      ["sprinter", "singer"].flatMap((trade) =>
        titles(`The ${trade} [Michael Johnson|PER] spoke.`)
      ),
      ["Michael Johnson (sprinter)", "Michael Johnson (singer)"],
    );
  });

  it("tells a son from his father", () => {
    assert.deepEqual(
      titles("[Eric Adams|PER] met [Robert F. Kennedy Jr.|PER] and [Joseph R. Biden Jr.|PER]"),
      ["Eric Adams", "Robert F. Kennedy Jr.", "Joe Biden"],
    );
  });

  it("takes a surname of another type for the person", () => {
    const [full, short] = groupsOf("[Jannik Sinner|PER] won. [Sinner|ORG] served well.");
    assert.equal(short.id, full.id);
  });
});

describe("links to organisations", () => {
  it("knows companies outside the US, and reads their legal form", () => {
    assert.equal(first("[Infosys|ORG] rose.").link.kind, "company");
    assert.equal(first("[Sandvik AB|ORG] rose.").link.country, "SE");
    assert.equal(first("[Sandvik Inc.|ORG] rose.").link, undefined);
  });

  it("takes a town or a country for its team in a report of a match", () => {
    const report = "[Spain|LOC] beat [Italy|LOC] 2-1 in the cup match, with a goal from their " +
      "striker. The football coach stays in [Spain|LOC].";
    assert.deepEqual(groupsOf(report).map(({ link, mentions }) => [link.kind, mentions]), [
      ["organisation", [0]],
      ["organisation", [1]],
      ["country", [2]],
    ]);
    assert.equal(titles(report)[0], "Spain national football team");
    assert.match(
      titles("[India|LOC] won the cricket match by six wickets in 40 overs.")[0],
      /cricket/,
    );
    assert.deepEqual(titles("[Spain|LOC] beat [Italy|LOC] to the gas contract."), [
      "Spain",
      "Italy",
    ]);
  });

  it("gives each country's own body its own id", () => {
    assert.equal(titles("[India|LOC]'s [Supreme Court|ORG] ruled.")[1], "Supreme Court of India");
    const ids = [
      "[Togo|LOC]'s [Health Ministry|ORG] agreed.",
      "The [Togolese Ministry of Health|ORG] agreed.",
      "The [Ministry of Health|ORG] agreed in [Lomé|LOC].",
    ].map((text) => groupsOf(text).find(({ type }) => type === "ORG").id);
    assert.deepEqual(new Set(ids), new Set(["name:health-ministry:tg"]));
    const both = groupsOf("[Togo|LOC]'s [Senate|ORG] wrote to [Gabon|LOC]'s [Senate|ORG].");
    assert.deepEqual([both[1].id, both[3].id], ["name:senate:tg", "name:senate:ga"]);
  });
});

describe("links to places", () => {
  it("parts two towns of one name", () => {
    const groups = groupsOf(
      "[Columbus|LOC], [Ohio|LOC], is larger than [Columbus|LOC], [Georgia|LOC]. [Columbus|LOC] grows.",
    ).filter(({ name }) => name === "Columbus");
    assert.deepEqual(groups.map(({ mentions, link }) => [mentions, Math.round(link.lat)]), [
      [[0], 40],
      [[2, 4], 32],
    ]);
  });

  it("reads the country of the organisations, a list and a title", () => {
    assert.equal(
      first("[Georgia|LOC] asked the [U.S. Coast Guard|ORG] for help.").link.country,
      "US",
    );
    assert.equal(first("[Washington|LOC] and [Idaho|LOC] had snow.").link.kind, "province");
    assert.equal(first("[Washington|LOC] Gov. [Ann Roe|PER] spoke.").link.kind, "province");
  });

  it("reads an umlaut written as two letters", () => {
    assert.equal(first("[Saarbruecken|LOC]").link.name, "Saarbrücken");
  });
});

describe("ids across languages", () => {
  const stages = stagesFor({ knowledge: bundled });
  function idIn(language, source) {
    const { passage, entities } = marked(source, { seq: 0 });
    const doc = new Doc([passage], {
      language,
      model: { tokeniser: "news", languages: [language] },
    });
    return runStages(stages, Object.assign(doc, { entities })).groups[0].id;
  }
  const LANGUAGES = ["fr", "de", "es", "pt", "it", "nl"];
  const NAMES = [
    ["Germany", "LOC", "Allemagne; Deutschland; Alemania; Alemanha; Germania; Duitsland"],
    ["United States", "LOC", "États-Unis; USA; EE. UU.; EUA; Stati Uniti; Verenigde Staten"],
    ["London", "LOC", "Londres; London; Londres; Londres; Londra; Londen"],
    ["Vienna", "LOC", "Vienne; Wiens; Viena; Viena; Vienna; Wenen"],
    ["Bavaria", "LOC", "Bavière; Bayern; Baviera; Baviera; Baviera; Beieren"],
    ["Africa", "LOC", "Afrique; Afrika; África; África; Africa; Afrika"],
    ["NATO", "ORG", "OTAN; Nato; OTAN; Otan; Nato; NAVO"],
    ["European Union", "ORG", "Union européenne; EU; UE; União Europeia; Ue; Europese Unie"],
    [
      "Sergey Lavrov",
      "PER",
      "Sergueï Lavrov; Sergej Lawrow; Serguéi Lavrov; Serguei Lavrov; Sergej Lavrov; Sergej Lavrov",
    ],
    ["Vladimir Putin", "PER", "Poutine; Putins; Putin; Vladimir Putin; Putin; Poetin"],
  ];

  it("gives a thing one id in all seven", () => {
    for (const [english, type, others] of NAMES) {
      const id = idIn("en", `[${english}|${type}]`);
      assert.doesNotMatch(id, /^name:/);
      others.split("; ").forEach((name, i) =>
        assert.equal(idIn(LANGUAGES[i], `[${name}|${type}]`), id, name)
      );
    }
  });

  it("does not read a foreign name in English text", () => {
    for (const mention of ["[Suède|LOC]", "[Polen|LOC]", "[OMS|ORG]", "[VN|ORG]"]) {
      assert.match(idIn("en", mention), /^name:/, mention);
    }
  });
});
