import assert from "node:assert/strict";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";
import { stagesWith } from "./support.ts";

const groupsOf = stagesWith();
const first = (text) => groupsOf(text)[0];
/** The first group's kind, country, and latitude to the degree. */
const where = (text) => {
  const { link } = first(text);
  return link && `${link.kind} ${link.country} ${Math.round(link.lat)}`;
};

describe("links", () => {
  it("makes one group of a country's names", () => {
    const groups = groupsOf("[U.S.|LOC] envoys left the [United States|LOC]. [America|LOC] waits.");
    assert.deepEqual(groups.map(({ name, id, mentions }) => [name, id, mentions]), [
      ["United States", "wikidata:Q30", [0, 1, 2]],
    ]);
    const { kind, geonames, country } = groups[0].link;
    assert.deepEqual([kind, geonames, country], ["country", 6252001, "US"]);
  });

  it("resolves a place by the others in its document", () => {
    assert.equal(where("Rain fell in [London|LOC]."), "city GB 52");
    assert.equal(
      where(
        "Snow shut [London|LOC] schools, and roads in [Kitchener|LOC], [Sarnia|LOC] and much of [Ontario|LOC].",
      ),
      "city CA 43",
    );
    assert.match(where("[Georgia|LOC] votes, and [Atlanta|LOC] counts."), /^province US/);
    assert.match(where("[Georgia|LOC] votes, and [Tbilisi|LOC] counts."), /^country GE/);
  });

  it("reads the area after a comma, found by the model or not", () => {
    assert.equal(where("in [London|LOC], [Ky.|LOC], on Friday"), "city US 37");
    assert.equal(where("in [London|LOC], Ky., on Friday"), "city US 37");
    assert.equal(where("in [London, Ky.|LOC] on Friday"), "city US 37");
    assert.equal(where("[London|LOC], [Ontario|LOC] and [Lexington|LOC], [Ky.|LOC]"), "city CA 43");
    assert.equal(where("[Paris|LOC], [Italy|LOC] and [Spain|LOC]"), "city FR 49");
    assert.equal(where("[Madrid|LOC], [Alaska|LOC], is small."), undefined);
  });

  it("tells the city of Washington from the state", () => {
    assert.equal(where("[WASHINGTON|LOC] (AP) - Talks ended."), "city US 39");
    assert.equal(where("Talks in [Washington|LOC] ended."), "city US 39");
    assert.match(where("Fires spread in [Washington|LOC] state."), /^province US 4[78]/);
  });

  it("gives a city-state one id", () => {
    for (const name of ["Singapore", "Hong Kong", "Vatican City"]) {
      const { id, link } = first(`[${name.toUpperCase()}|LOC] (AP) - Rain fell.`);
      assert.equal(id, first(`It is in [${name}|LOC].`).id);
      assert.match(link.kind, /country|territory/);
    }
  });

  it("gives no link where it would be a guess, and an id all the same", () => {
    assert.deepEqual(
      groupsOf("[Springfield|LOC], said [Dr. Zoë O'Hara|PER] of [Zorb Cola Ltd.|ORG]")
        .map(({ id, link }) => link ?? id),
      ["name:springfield", "name:zoe-ohara", "name:zorb-cola"],
    );
  });

  it("goes by the type, between a company, a person, a town and its team", () => {
    const { link, id } = first("[Apple|ORG] rose.");
    assert.deepEqual([id, link.kind, link.ticker, link.cik], [
      "wikidata:Q312",
      "company",
      "AAPL",
      320193,
    ]);
    assert.equal(first("[Ford|ORG] rose.").id, first("[Ford Motor Co.|ORG] rose.").id);
    assert.equal(first("[Ford|PER] rose.").link, undefined);
    assert.equal(first("[Liverpool|ORG] won.").link.name, "Liverpool F.C.");
  });

  it("takes a ticker as evidence", () => {
    assert.equal(first("[Cadence|ORG] (NASDAQ: CDNS) rose.").link.ticker, "CDNS");
    assert.equal(first("[Cadence Dance School|ORG] (AAPL) rose.").link, undefined);
  });

  it("links a body by its acronym, in capitals only", () => {
    assert.equal(first("[WHO|ORG]").id, first("[World Health Organisation|ORG]").id);
    assert.notEqual(first("[Who|ORG]").id, first("[WHO|ORG]").id);
  });

  it("links a union of states that the model calls a place", () => {
    const { id } = first("[European Union|ORG]");
    for (const text of ["[EU|LOC] and [France|LOC]", "[the European Union|GPE]", "[EU-led|MISC]"]) {
      assert.equal(first(text).id, id, text);
    }
    assert.equal(where("[Eu|LOC], [France|LOC]"), "city FR 50");
  });

  it("takes a name under two types as no evidence for itself", () => {
    const groups = groupsOf("[Springfield|GPE] and [Springfield|LOC]");
    assert.deepEqual(groups.map(({ link }) => link), [undefined, undefined]);
  });

  it("does not take a full legal name as short for a longer one", () => {
    assert.doesNotMatch(first("[Rolls-Royce plc|ORG]").link?.name ?? "", /Motor Cars/);
  });

  it("keeps a listed company apart from a brand of a like name", () => {
    assert.equal(first("[Alibaba|ORG]").link.ticker, "BABA");
    assert.match(first("[Alibaba|ORG]").link.name, /^Alibaba Group/);
  });

  it("keeps a well-known company apart from a longer name that starts with it", () => {
    assert.equal(groupsOf("[Microsoft Garden Club|ORG] thanked [Microsoft|ORG].").length, 2);
  });

  it("takes nationalities and compounds to their thing, and says so", () => {
    const groups = groupsOf(
      "[Kenya|LOC], [Kenyans|MISC], [Microsoft-backed|MISC], [anti-French|MISC], " +
        "[Zorb Cola|ORG] or [Zorb|ORG], [Zorb-owned|MISC], a book in [German|MISC].",
    );
    assert.deepEqual(groups.map(({ id, via }) => `${id} ${via}`), [
      "wikidata:Q114 undefined",
      "wikidata:Q114 nationality",
      "wikidata:Q2283 compound",
      "wikidata:Q142 compound",
      "name:zorb-cola undefined",
      "name:zorb-cola compound",
      "name:german undefined",
    ]);
  });

  it("goes by the types' roles", () => {
    const ids = (groups) => groups.map(({ id }) => id);
    assert.deepEqual(ids(groupsOf("[Kenya|GPE] [Kenyan|NORP] [French|LANGUAGE] [-5%|PERCENT]")), [
      "wikidata:Q114",
      "wikidata:Q114",
      "name:french",
      "name:-5%",
    ]);
    const own = stagesWith({ roles: { ORT: "place", LOC: "other" } });
    assert.deepEqual(ids(own("[Kenya|ORT] [Peru|LOC]")), ["wikidata:Q114", "name:peru"]);
  });

  it("gives ids from names without a knowledge base", () => {
    const groups = stagesWith({ knowledge: undefined })("the [U.S.|LOC], the [United States|LOC]");
    assert.deepEqual(groups.map(({ id, link }) => [id, link]), [["name:united-states", undefined]]);
  });

  it("gives a document the same groups whatever came before it", async () => {
    const mention = fc.tuple(
      fc.constantFrom(
        "London",
        "Ontario",
        "Georgia",
        "Ky.",
        "U.S.",
        "Apple",
        "Georgian",
        "US-led",
        "Paris",
      ),
      fc.constantFrom("LOC", "LOC", "ORG", "MISC"),
      fc.constantFrom(", ", " and ", " (AAPL) "),
    ).map(([name, type, gap]) => `[${name}|${type}]${gap}`);
    await fc.assert(fc.property(fc.array(mention), (mentions) => {
      const groups = groupsOf(mentions.join(""));
      assert.deepEqual(groups, stagesWith()(mentions.join("")));
      assert.deepEqual(groups.flatMap((group) => group.mentions).sort((a, b) => a - b), [
        ...mentions.keys(),
      ]);
      for (const { salience } of groups) assert.ok(salience >= 0 && salience <= 1);
    }));
  });
});

describe("salience", () => {
  it("rises with the headline, an early place and the count", () => {
    const filler = "Little else happened that day, and the weather stayed mild. ".repeat(6);
    const [headed, repeated, late] = groupsOf(
      "[Zorb|ORG] to close",
      `[Zorb|ORG] will close, [Ana Lund|PER] said. ${filler} [Lund|PER] met [Ben Obi|PER]. ${filler}`,
    ).map(({ salience }) => salience);
    assert.ok(headed > repeated && repeated > late, `${[headed, repeated, late]}`);
  });
});
