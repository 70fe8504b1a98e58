import assert from "node:assert/strict";
import fixture from "../../fixtures/languages.json" with { type: "json" };
import { languageOf } from "../../src/text/language.ts";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";

const ENGLISH = "The council in Leeds voted on Tuesday to close two libraries and a swimming pool.";
const { samples } = fixture;
const of = (...texts) => languageOf(texts.map((text) => ({ text })));

describe("languageOf", () => {
  for (const [language, texts] of Object.entries(samples)) {
    it(`knows ${language}, alone and as an article in HTML`, async () => {
      for (const text of texts) assert.equal(await of(text), language, text);
      const link = '<a class="more of the story" href="https://example.org/the/news/of/the/day">';
      const page = texts.map((text) => `<p>${link}${text}</a></p>`).join("\n");
      assert.equal(await of("The week in pictures and in the news", page), language);
    });
  }

  it("knows English without the detector, whatever names and quotations it has", () => {
    assert.equal(of(ENGLISH), "en");
    assert.equal(of(ENGLISH.toUpperCase()), "en");
    assert.equal(of("José De La Cruz meets Zoë Müller and Łukasz Wójcik in São Paulo."), "en");
    assert.equal(
      of(`${ENGLISH} `.repeat(5), samples.ru.join(" ").slice(0, 250), `${ENGLISH} `.repeat(5)),
      "en",
    );
  });

  it("says nothing of a text that is too short, or has no words", () => {
    for (
      const text of ["", "Guten Tag", "Mara Okafor, Lisbon; Anneke Strand, Oslo", "1 ".repeat(400)]
    ) {
      assert.equal(of(text), undefined);
    }
  });

  it("takes no English for another language, for its names, results or styles", async () => {
    const style = `<style>${".de-la-nav { margin: 0 auto; font: 1em serif } ".repeat(400)}</style>`;
    assert.equal(await of(`${style}<p>${ENGLISH}</p>`), "en");
    for (
      const text of [
        "Pieter van der Merwe beats Thiago da Costa, Ana de la Vega wins again",
        "Teresa De Luca And Jan Van Dam Quit Banco De Oriente Board",
        "Union de Oro 2 Atlético de Lago 1, São Tiago 0 Estrela da Serra 3, Vasco da Ilha 1 Den Helm 1",
      ]
    ) assert.equal(await of(text) ?? "en", "en", text);
  });

  it("knows a headline, also in capitals", async () => {
    assert.equal(await of("La grève des trains se poursuit à Lyon"), "fr");
    assert.equal(await of("DIE BAHN STREIKT AUCH AM MONTAG UND NICHT NUR IN KÖLN"), "de");
  });

  it("gives a code or nothing for any passages", async () => {
    const text = fc.string({ unit: "binary", maxLength: 900, size: "max" });
    await fc.assert(fc.asyncProperty(fc.array(text, { maxLength: 6 }), async (texts) => {
      assert.match(await of(...texts) ?? "xx", /^[a-z]{2}$/);
    }));
  });
});
