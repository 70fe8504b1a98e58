import assert from "node:assert/strict";
import { compileRows } from "../../src/entities/lists/compile.ts";
import { compileLists } from "../../src/entities/lists/lists.ts";
import { RowFinder } from "../../src/entities/lists/row_finder.ts";
import { hashOf, SharedIndex, SharedIndexBuilder } from "../../src/entities/lists/shared_index.ts";
import { checkWatchedTypes } from "../../src/entities/match_types.ts";
import { stagesFor } from "../../src/entities/stages.ts";
import { watchedRows, watchStage } from "../../src/entities/watchlist.ts";
import { describe, it } from "../support/bdd.ts";
import { analysed, marked } from "../support/entities.ts";
import { fc } from "../support/property.ts";
import { anyText } from "../text/support.ts";
import { bundled, TYPES } from "./support.ts";

/** Gives a function from a text with `[Oslo|LOC]` marks to what is found. A string is a name. */
function tagging(list, settings = {}) {
  const watch = list.map((each) => typeof each === "string" ? { name: each } : each);
  const all = { watch, knownTypes: TYPES, ...settings };
  const stages = stagesFor({ ...all, ...compileLists(all, all) });
  return (source, language) => {
    const { passage, entities } = marked(source);
    const model = { tokeniser: "news", languages: language && [language] };
    return analysed([passage], entities, stages, { model });
  };
}

/** The same, to the matches, each as `group = id by reason`. */
function watching(list, settings) {
  const tag = tagging(list, settings);
  return (...text) =>
    tag(...text).groups.flatMap(({ name, matches = [] }) =>
      matches.map(({ id, by }) => `${name} = ${id} by ${by}`)
    );
}

const linked = { knowledge: bundled };

describe("watchlists", () => {
  it("gives every entry that matches, the exact name first", () => {
    const tag = tagging([
      { id: "a", name: "Zorb Holdings" },
      { id: "b", name: "Obi", aliases: ["Zorb Ltd"] },
      { id: "c", name: "Zorb" },
      { id: "d", name: "Zorb Ltd." },
      { id: "e", name: "ZORB LTD", type: "ORG" },
      { id: "f", name: "Zorb Copper" },
    ]);
    const [{ watched, matches }] = tag("[Zorb Ltd|ORG] grew.").groups;
    assert.equal(watched, "d");
    assert.deepEqual(matches, [
      { id: "d", score: 1, by: "name" },
      { id: "e", score: 1, by: "name" },
      { id: "b", score: 0.99, by: "alias" },
      { id: "c", score: 0.98, by: "name" },
    ]);
  });

  it("leaves out what scores under the threshold", () => {
    const text = "[M. Okafor|PER] met [Bill Lund|PER].", list = ["Mara Okafor", "William Lund"];
    assert.deepEqual(watching(list)(text), ["Bill Lund = William Lund by nickname"]);
    assert.deepEqual(watching(list, { watchThreshold: 0.9 })(text), []);
    assert.equal(
      watching(list, { watchThreshold: 0.7 })(text)[0],
      "M. Okafor = Mara Okafor by initials",
    );
  });

  it("matches only whole names of the listed type", () => {
    const watched = watching([{ id: "c1", name: "Ford", type: "company" }], linked);
    assert.deepEqual(
      watched("[Harrison Ford|PER] left. [Ford|PER] joined the [Ford Foundation|ORG]."),
      [],
    );
    assert.match(watched("[Ford Motor Co.|ORG] grew.")[0], /^Ford Motor Co. = c1/);
  });

  it("overrules the model's type for a clear name", () => {
    const watched = watching([{ name: "Lund Obi", type: "ORG" }, { name: "Zorbex", type: "ORG" }, {
      name: "Reed",
      type: "ORG",
    }]);
    assert.deepEqual(watched("He met [Lund Obi|PER], [Zorbex|LOC] and [Reed|PER]."), [
      "Lund Obi = Lund Obi by type",
      "Zorbex = Zorbex by type",
    ]);
  });

  it("matches through a short form, the link, a compound or the id", () => {
    const watched = watching([
      { id: "b", name: "Tärnby", type: "ORG" },
      { id: "c", name: "Britain", type: "LOC" },
      { id: "wikidata:Q114", name: "Our market" },
      { id: "name:ayatollah-reza-obi", name: "A cleric" },
      { id: "z", name: "Zorb", type: "ORG" },
    ], linked);
    assert.deepEqual(
      watched(
        "[Tarnby Copper|ORG], [Tarnby|ORG], [UK|LOC], [British|MISC], [Kenya|LOC], [Reza Obi|PER], [Zorb-backed|MISC]",
      ),
      [
        "Tarnby Copper = b by name",
        "UK = c by link",
        "Kenya = wikidata:Q114 by id",
        "Reza Obi = name:ayatollah-reza-obi by id",
        "Zorb-backed = z by compound",
      ],
    );
  });

  it("does not take a surname for a name of no type", () => {
    const text = "[Harrison Ford|PER] came. [Ford|PER] left.";
    assert.deepEqual(watching(["Ford"])(text), []);
    assert.deepEqual(watching([{ name: "Ford", type: "PER" }])(text), [
      "Harrison Ford = Ford by name",
    ]);
  });

  it("tells relatives apart, and finds both of a couple", () => {
    const watched = watching(["Ben Lund", "Ana Lund", "Sam Obi Jr."]);
    assert.deepEqual(watched("[Ben Lund Jr.|PER] met [Eva Lund|PER]. [Lund|PER] left."), []);
    assert.deepEqual(watched("[Sam Obi|PER] left."), ["Sam Obi = Sam Obi Jr. by generation"]);
    assert.deepEqual(watched("[Sam Obi|PER] met [Sam Obi Jr|PER]."), [
      "Sam Obi Jr = Sam Obi Jr. by name",
    ]);
    assert.deepEqual(watched("It is [Ana|PER] and [Ben Lund|PER]'s."), [
      "Ana = Ana Lund by couple",
      "Ben Lund = Ben Lund by name",
    ]);
    assert.equal(watched("It is [Ana & Ben Lund|PER]'s.").length, 2);
  });

  it("finds a famous surname alone, and in what goes by it", () => {
    const knowledge = {
      candidatesOf: () => [{ id: "p:1", link: { name: "Mara Okafor", kind: "person" } }],
      idOf: ({ role, plain }) =>
        role === "person" && /^(mara )?okafor$/.test(plain) ? "p:1" : undefined,
    };
    const rows = new RowFinder(
      compileRows(watchedRows([{ name: "Mara Okafor" }], {}, knowledge)),
      knowledge,
    );
    const reasons = (source) => {
      const { passage, entities } = marked(source);
      return analysed([passage], entities, [...stagesFor({}), watchStage(rows, 0.8)]).groups
        .flatMap(({ matches = [] }) => matches.map(({ by }) => by));
    };
    assert.deepEqual(reasons("[Okafor|PER] and the [Okafor-Lund Administration|ORG]"), [
      "surname",
      "within",
    ]);
    assert.deepEqual(
      reasons("[Ben Okafor|PER], [Ana Okafor|PER], [Okafor|PER], [Okafor Tower|ORG]"),
      [],
    );
  });

  it("drops a trade only from a distinctive name", () => {
    const watched = watching(["Zorbex", "Summit", "Kenya Airways"], linked);
    assert.deepEqual(watched("[Zorbex Systems|ORG] sued [Summit Systems|ORG] in [Kenya|LOC]."), [
      "Zorbex Systems = Zorbex by short",
    ]);
  });

  it("does not take a sentence's first word for a name", () => {
    const watched = watching(["Summit Ltd"]);
    assert.deepEqual(watched("[Summit|ORG] organisers were late."), []);
    for (
      const text of ["[Summit|ORG] hires 90.", "[Summit|ORG] shares fell.", "The [Summit|ORG] van"]
    ) {
      assert.equal(watched(text).length, 1, text);
    }
  });

  it("reads titles and genitives in the language of the text", () => {
    assert.deepEqual(watching(["Sergei Orlovsky"])("Es war [Sergej Orlowskis|PER] Plan.", "de"), [
      "Sergej Orlowskis = Sergei Orlovsky by spelling",
    ]);
  });

  it("matches an English list in the other languages", () => {
    const tag = tagging(["Vladimir Putin", "Germany", "NATO"], linked);
    for (
      const [language, text] of Object.entries({
        fr: "[Vladimir Poutine|PER] critique l'[Allemagne|LOC] et l'[OTAN|ORG].",
        de: "[Wladimir Putins|PER] Kritik trifft [Deutschland|LOC] und die [Nato|ORG].",
        es: "[Putin|PER] critica a [Alemania|LOC] y a la [OTAN|ORG].",
        pt: "[Putin|PER] critica a [Alemanha|LOC] e a [Otan|ORG].",
        it: "[Putin|PER] critica la [Germania|LOC] e la [Nato|ORG].",
        nl: "[Poetin|PER] bekritiseert [Duitsland|LOC] en de [NAVO|ORG].",
      })
    ) {
      const watched = tag(text, language).groups.map(({ watched }) => watched);
      assert.deepEqual([language, ...watched], [language, "Vladimir Putin", "Germany", "NATO"]);
    }
  });

  it("tells an entry's parents, whatever rings they form", () => {
    const watched = watching([
      { id: "top", name: "Obi Group", parent: "shop" },
      { id: "mid", name: "Lund Retail AB", parent: "Obi Group Ltd" },
      { id: "shop", name: "Zorb", parent: "mid" },
      { id: "other", name: "Tarnby", parent: "nobody" },
    ]);
    assert.deepEqual(watched("[Zorb|ORG] grew."), [
      "Zorb = shop by name",
      "Zorb = mid by subsidiary",
      "Zorb = top by subsidiary",
    ]);
  });

  it("matches tickers, but not the exchange that labels one", () => {
    const watched = watching(
      [{ name: "Zorb", tickers: ["ZRB.L"] }, "Obi (NYSE: OBIX)", "Microsoft", "Nasdaq"],
      linked,
    );
    assert.deepEqual(watched("They sold $ZRB, $MSFT and it ([Nasdaq|ORG]: OBIX), but not ZRB."), [
      "ZRB = Zorb by ticker",
      "MSFT = Microsoft by ticker",
      "OBIX = Obi (NYSE: OBIX) by ticker",
    ]);
  });

  it("takes an entry's brackets for an acronym or a former name", () => {
    const watched = watching([{ id: "a", name: "Lund Port Office (LPO)" }, {
      id: "b",
      name: "Zorb (formerly Obi Gas)",
    }, { id: "c", name: "Tarnby (UK)" }]);
    assert.deepEqual(watched("[LPO|ORG], [Obi Gas|ORG], [UK|LOC]"), [
      "LPO = a by alias",
      "Obi Gas = b by alias",
    ]);
  });

  it("keeps an entry to the articles that have its words", () => {
    const watched = watching([
      { id: "au", name: "Summit", requires: ["Australia", "São Tomé"] },
      { id: "us", name: "Summit", excludes: ["australia"] },
    ]);
    assert.deepEqual(watched("Australia’s [Summit|ORG] grew."), ["Summit = au by name"]);
    assert.deepEqual(watched("Australians like [Summit|ORG]."), ["Summit = us by name"]);
    assert.deepEqual(watched("People in SAO TOME shopped at Summit."), [
      "Summit = au by name",
      "Summit = us by name",
    ]);
  });

  it("keeps a pinned entry from its namesakes", () => {
    const watched = watching(
      [{ name: "Georgia", link: "https://www.wikidata.org/wiki/Q230" }],
      linked,
    );
    assert.equal(watched("[Tbilisi|LOC], [Georgia|LOC]").length, 1);
    assert.deepEqual(watched("[Atlanta|LOC], [Georgia|LOC]"), []);
    assert.throws(() => watching([{ name: "Zorb", link: "the firm" }]), /"Zorb" is "the firm"/);
  });

  it("refuses a type that the model lacks, or that is not kept", () => {
    const known = ["GPE", "LOC", "PERSON", "PRODUCT"];
    const check = (type, wanted) => checkWatchedTypes([{ name: "Zorb", type }], { known, wanted });
    check("loc", ["GPE"]);
    assert.throws(() => check("DRINK"), /"DRINK".*GPE, LOC, PERSON/);
    assert.throws(() => check("PER", ["GPE"]), /"Zorb" is watched as PER.*add PERSON/);
  });
});

describe("watched names that the model misses", () => {
  const spotted = (list, source) =>
    tagging(list)(source).entities.map(({ text, type, source }) =>
      `${text}/${type}${source ? "*" : ""}`
    );

  it("are found if they are distinctive", () => {
    assert.deepEqual(
      spotted(
        ["Zorbex Ltd", "OKAFOR, Mara Ngozi", "First Light"],
        "Mara Okafor's Zorbex page praised First Light.",
      ),
      ["Mara Okafor/PER*", "Zorbex/ORG*", "First Light/ORG*"],
    );
    assert.deepEqual(watching(["Zorbex"])("They recalled [Zorbex Roadsters|MISC]."), [
      "Zorbex Roadsters = Zorbex by within",
    ]);
  });

  it("are found before an organisation's other words only if they are known brands", () => {
    assert.deepEqual(
      watching(["Microsoft", "Zorbex"], linked)(
        "[Microsoft Gizmotrons|ORG], [Microsoft Street School|ORG], [Zorbex Logistics|ORG]",
      ),
      ["Microsoft Gizmotrons = Microsoft by within"],
    );
  });

  it("are not found in ordinary words, or in a longer name", () => {
    const list = ["Summit", "First Light", "Zorbex", "May"];
    assert.deepEqual(spotted(list, "The Summit ended at first light in May, zorbex said."), []);
    assert.deepEqual(spotted(list, "Town Wakes At First Light"), []);
    assert.deepEqual(spotted(list, "He met Nikolo Zorbex and [Ana Zorbex|PER]."), [
      "Ana Zorbex/PER",
    ]);
  });

  it("are put together where the model cut them up", () => {
    assert.deepEqual(
      spotted(["Lund & Obi of Zorbia"], "He sued [Lund|PER] & Obi of [Zorbia|LOC] in [Peru|LOC]."),
      [
        "Lund & Obi of Zorbia/ORG*",
        "Peru/LOC",
      ],
    );
  });

  it("leave the entities in order and apart, for any text and list", async () => {
    const word = fc.constantFrom(
      ..."Zorbex Lund & of $ ZRBX : ( ) . Jr [Obi|PER] [Lund|ORG]".split(" "),
    );
    const words = fc.array(word, { minLength: 1 }).map((all) => all.join(" "));
    const name = fc.oneof(
      anyText.filter((text) => text.trim()),
      words.map((text) => marked(text).passage.text),
    );
    await fc.assert(fc.property(fc.array(name), words, (list, source) => {
      let previousEnd = 0;
      for (const { start, end, text } of tagging(list)(source).entities) {
        assert.ok(previousEnd <= start);
        assert.equal(text, marked(source).passage.text.slice(start, previousEnd = end));
      }
    }));
  });
});

describe("the user's own names", () => {
  const found = (names, source) =>
    tagging([], { names, ...linked })(source).groups.map(({ name, type, id }) =>
      `${name}/${type} ${id}`
    );

  it("leave a person's surname alone", () => {
    assert.deepEqual(
      found({ names: [{ text: "Q", type: "ORG" }] }, "[Benedikt Q|PER] wrote on Q."),
      [
        "Benedikt Q/PER name:benedikt-q",
        "Q/ORG name:q",
      ],
    );
  });

  it("are pinned and suppressed by the words of the article", () => {
    const list = {
      names: [
        { text: "Zorb", type: "LOC", link: "Q114", requires: ["safari"] },
        { text: "Zorb", type: "ORG", link: "crm:17" },
        { text: "Kenya", type: "LOC", link: "none" },
      ],
      suppress: [{ text: "Obi", excludes: ["bank"] }],
    };
    assert.deepEqual(found(list, "A safari in Zorb, by [Obi|ORG]"), ["Zorb/LOC wikidata:Q114"]);
    assert.deepEqual(found(list, "Zorb, Kenya and the bank [Obi|ORG]").slice(0, 2), [
      "Zorb/ORG crm:17",
      "Kenya/LOC name:kenya",
    ]);
    assert.equal(found(list, "the bank [Obi|ORG]").length, 1);
  });

  it("give their type to another form of the name", () => {
    assert.deepEqual(
      found({ names: [{ text: "ORLOVSKY, Sergei", type: "PER" }] }, "[Sergey Orlovsky|ORG] won."),
      [
        "Sergey Orlovsky/PER name:sergey-orlovsky",
      ],
    );
  });
});

describe("SharedIndex", () => {
  it("gives back each key's rows in order", async () => {
    await fc.assert(
      fc.property(fc.array(fc.tuple(fc.constantFrom(..."abcdef"), anyText)), (rows) => {
        const builder = new SharedIndexBuilder();
        rows.forEach(([key], i) => builder.add(hashOf(key), i));
        const index = new SharedIndex(builder.build(rows));
        for (const key of "abcdefg") {
          assert.deepEqual(
            index.find(hashOf(key)).map((i) => index.row(i)),
            rows.filter(([own]) => own === key),
          );
        }
      }),
    );
  });
});
