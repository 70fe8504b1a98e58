import assert from "node:assert/strict";
import { stagesFor } from "../../src/entities/stages.ts";
import { LANGUAGES } from "../../src/lang/languages.ts";
import { describe, it } from "../support/bdd.ts";
import { analysed, marked } from "../support/entities.ts";
import { bundled } from "./support.ts";

const CUT = 0.7;
const stages = stagesFor({ knowledge: bundled });
const model = { tokeniser: "news", languages: LANGUAGES.map(({ code }) => code) };

/** Each group's salience, by its name. */
function scores(paragraphs, language = "en") {
  const read = [paragraphs].flat().map((source, seq) => marked(source, { seq }));
  const passages = read.map(({ passage }) => passage);
  const entities = read.flatMap(({ entities }) => entities);
  const { groups } = analysed(passages, entities, stages, { model, language });
  return Object.fromEntries(groups.map(({ name, salience }) => [name, salience]));
}

describe("salience in a short item", () => {
  it("passes the company that it is about, wherever that stands", () => {
    for (
      const text of [
        "[Zorb|ORG] withdraws 90,000 kettles",
        "The [Kenyan|MISC] regulator in [Nairobi|LOC] fines kettle maker [Zorb|ORG] over safety.",
        "[Danish|MISC] retailer [Zorb|PER] will close twelve shops in [Norway|LOC] next spring.",
        "[Zorb|ORG] reported a loss on Monday.",
        "A regulator told [Zorb|ORG] to stop selling kettles.",
      ]
    ) assert.ok(scores(text).Zorb >= CUT, `${text}: ${scores(text).Zorb}`);
  });

  it("puts a company that only describes someone below the cut", () => {
    const found = scores(
      "[Acme Inc.|ORG] will miss its target for the year, said [Ana Lund|PER], an analyst at [Zorb|ORG].",
    );
    assert.ok(found["Acme Inc."] >= CUT && found.Zorb < CUT, JSON.stringify(found));
  });

  it("does not pass a company that a long article names once, late", () => {
    const filler = "Little else happened that day, and the weather stayed mild. ".repeat(20);
    const found = scores([
      "[Acme|ORG] to close",
      `[Acme|ORG] will close. ${filler} [Zorb Inc.|ORG] too.`,
    ]);
    assert.ok(found.Acme >= CUT && found["Zorb Inc."] < 0.55, JSON.stringify(found));
  });
});

describe("a source or a channel", () => {
  // Each text names Zorb, which it is about, and one other name.
  const ATTRIBUTED = {
    en: [
      "[Reuters|ORG] reported that [Zorb|ORG] will close.",
      "[Zorb|ORG] will close, it said on [Twitter|LOC].",
      "([Reuters|ORG]) - [Zorb|ORG] will close.",
      "[Zorb|ORG] will close, its owner told the [Lund Herald|ORG].",
      "[Zorb|ORG] will close, [Quill|ORG] reported.",
      "In an interview with [Quill|ORG], the owner said that [Zorb|ORG] will close.",
      "On [Facebook|MISC], [Zorb|ORG] says it will close.",
    ],
    fr: ["Selon l'[AFP|ORG], [Zorb|ORG] va fermer.", "[Zorb|ORG] ferme, a-t-il écrit sur [X|ORG]."],
    de: ["Laut [dpa|ORG] schließt [Zorb|ORG].", "[Zorb|ORG] schließt, schrieb er auf [X|ORG]."],
    es: ["Según [EFE|ORG], [Zorb|ORG] cierra.", "[Zorb|ORG] cierra, escribió en [Twitter|ORG]."],
    pt: ["Segundo a [Lusa|ORG], a [Zorb|ORG] fecha.", "A [Zorb|ORG] fecha, escreveu no [X|ORG]."],
    it: ["Secondo l'[Ansa|ORG], [Zorb|ORG] chiude.", "[Zorb|ORG] chiude, ha scritto su [X|ORG]."],
    nl: ["Volgens de [NOS|ORG] sluit [Zorb|ORG].", "[Zorb|ORG] sluit, schreef hij op [X|ORG]."],
  };

  for (const { code } of LANGUAGES) {
    it(`is not what a story in ${code} is about`, () => {
      for (const text of ATTRIBUTED[code]) {
        const { Zorb, ...others } = scores(text, code), [other] = Object.values(others);
        assert.ok(Zorb >= CUT && other < 0.4, `${text}: ${Zorb}, ${other}`);
      }
    });
  }

  it("is what a story is about where it also acts", () => {
    for (
      const text of [
        "[Twitter|ORG] will cut 300 jobs, it said on [Twitter|ORG].",
        "[Twitter|ORG] reported a loss.",
        "[Twitter|ORG] reported that its sales fell.",
        "A court lifts the ban on [Twitter|ORG].",
      ]
    ) assert.ok(scores(text).Twitter >= CUT, text);
  });
});
