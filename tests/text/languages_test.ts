import assert from "node:assert/strict";
import { languageData, LANGUAGES } from "../../src/lang/languages.ts";
import { tokenise } from "../../src/text/tokenisers.ts";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";

const split = (code, text) =>
  tokenise(text, "feed", languageData(code).splitting)
    .map((tokens) => tokens.map(({ start, end }) => text.slice(start, end)).join("|"));

describe("a language's splitting", () => {
  it("parts an elided word from the name after it", () => {
    assert.deepEqual(split("fr", "L’Espagne répond aujourd'hui qu'Orbis part."), [
      "L’|Espagne|répond|aujourd'hui|qu'|Orbis|part|.",
    ]);
    assert.deepEqual(split("it", "Il no dell'Austria a O'Neill."), [
      "Il|no|dell'|Austria|a|O'Neill|.",
    ]);
    assert.deepEqual(split("en", "L'Oreal grew."), ["L'Oreal|grew|."]);
  });

  it("tells an ordinal from a number that ends a sentence", () => {
    assert.deepEqual(
      split("de", "Montag, 9. März, spielt der 1. FC Köln. Es waren 12. Dann kam er."),
      [
        "Montag|,|9.|März|,|spielt|der|1.|FC|Köln|.",
        "Es|waren|12|.",
        "Dann|kam|er|.",
      ],
    );
  });

  it("knows its abbreviations, with accents too", () => {
    assert.equal(split("fr", "Le 2 févr. Mme. Roux a vu M. Blanc.").length, 1);
    assert.equal(split("es", "La Sra. Ruiz viajó a EE. UU. con el Dr. Paz.").length, 1);
    assert.equal(split("pt", "A Sra. Lima mora na Av. Paulista.").length, 1);
    assert.equal(split("nl", "Volgens dhr. Bakker kost het 3 mln. euro.").length, 1);
  });

  it("keeps quotation marks and inverted marks with their sentence", () => {
    assert.deepEqual(split("fr", "« Il part. » Roux reste."), ["«|Il|part|.|»", "Roux|reste|."]);
    assert.deepEqual(split("es", "Dijo: “¿Quién viene?” Nadie."), [
      "Dijo|:|“|¿|Quién|viene|?|”",
      "Nadie|.",
    ]);
  });

  it("puts each visible character in exactly one token", async () => {
    const piece = fc.constantFrom(
      "l'",
      "dell’",
      "am",
      "3.",
      "Mai",
      "«",
      "»",
      "¿",
      "?",
      ".",
      " ",
      "\n",
      "É",
    );
    const text = fc.array(piece, { maxLength: 30 }).map((pieces) => pieces.join(""));
    await fc.assert(fc.property(fc.constantFrom(...LANGUAGES), text, ({ code }, text) => {
      assert.equal(split(code, text).join("").replace(/[|\s]/g, ""), text.replace(/\s/g, ""));
    }));
  });
});
