import assert from "node:assert/strict";
import fixture from "../../fixtures/languages.json" with { type: "json" };
import { loadTagger } from "../../mod.ts";
import { languageOf } from "../../src/text/language.ts";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";
import { collect } from "../support/stream.ts";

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

  it("gives a code or nothing for any passages", async () => {
    const text = fc.string({ unit: "binary", maxLength: 900, size: "max" });
    await fc.assert(fc.asyncProperty(fc.array(text, { maxLength: 6 }), async (texts) => {
      assert.match(await of(...texts) ?? "xx", /^[a-z]{2}$/);
    }));
  });
});

describe("languages", () => {
  const messages = [ENGLISH, samples.de[0], samples.zh[0], "Rain in Leeds"]
    .map((text, docId) => ({ docId, text, last: true }));
  const outline = ({ language, skipped, entities }) => [language, skipped, entities.length > 0];

  it("are named in events, and all tagged by default", async () => {
    await using tagger = await loadTagger();
    const { events } = await collect(messages, { tagger });
    assert.deepEqual(events.map(({ language }) => language), ["en", "de", "zh", undefined]);
    assert.deepEqual(outline(events[1]), ["de", undefined, true]);
  });

  it("that were not asked for are published untagged", async () => {
    await using tagger = await loadTagger();
    const { events } = await collect(messages, { languages: ["en"], tagger });
    assert.deepEqual(events.map(outline), [
      ["en", undefined, true],
      ["de", "language", false],
      ["zh", "language", false],
      [undefined, undefined, true],
    ]);
    assert.equal(events[1].messages[0].text, samples.de[0]);
  });
});
