import assert from "node:assert/strict";
import { articleEvent, linked } from "../live/support.ts";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";
import { anyText } from "../text/support.ts";
import { grouped, markedDocument, pageOf } from "./support.ts";

const wordsOf = (html) => html.replace(/<[^>]*>/g, " ").replace(/\s+/g, " ");

describe("HtmlPage", () => {
  it("is one page that loads nothing", () => {
    const html = pageOf([markedDocument("[Oslo|LOC]"), markedDocument("[Lima|LOC]")]);
    assert.match(html, /^<!doctype html>[^]*default-src 'none'[^]*<\/html>\n$/);
    assert.doesNotMatch(html, /<script|src=|url\(|@import|href="[^#]/);
    assert.match(html, /2 entities in 2 documents/);
    const ids = [...html.matchAll(/<mark id="([^"]+)"/g)].map((match) => match[1]);
    assert.equal(new Set(ids).size, 2);
    assert.deepEqual([...html.matchAll(/<li><a href="#([^"]+)"/g)].map((match) => match[1]), ids);
  });

  it("gives each type of any label set its own hue, in all documents", () => {
    const document = markedDocument("[a|PER] [b|GENE] [c|DRUG] [d|constructor] [e|LOC]");
    const hues = pageOf([document, document]).match(/(?<=<mark [^>]*--hue:)[\d.]+/g);
    assert.equal(new Set(hues).size, 5);
    assert.deepEqual(hues.slice(0, 5), hues.slice(5));
  });

  it("shows doubt, the draft, and what the memory read", () => {
    const evidence = [
      { seq: 0, start: 4, end: 8, draftType: "PER", weight: 0.75 },
      { seq: 9, start: 0, end: 4, draftType: "O", weight: 0.25 },
    ];
    const refined = {
      confidence: 0.6,
      uncertainty: 0.9,
      stage: "refined",
      draftType: "LOC",
      evidence,
    };
    const html = pageOf([markedDocument("[Ana Lima|PER] won. [Lima|PER] left.", [{}, refined])]);
    assert.match(html, /class="doubtful refined g0" .*data-label="LOC → PER 60%"/);
    assert.match(wordsOf(html), /0\.90 nats Draft LOC refined to PER/);
    assert.match(html, /Ana <b>Lima<\/b> won\./);
    assert.match(wordsOf(html), /PER 75% In an earlier part none 25%/);
  });

  it("says when a name comes from the user's list", () => {
    assert.match(pageOf([markedDocument("[Zorb|X]", [{ source: "names" }])]), /your list of names/);
  });

  it("colours OntoNotes' 18 types apart, and mutes its amounts", () => {
    const types = `PERSON NORP FAC ORG GPE LOC PRODUCT EVENT WORK_OF_ART LAW LANGUAGE
      DATE TIME PERCENT MONEY QUANTITY ORDINAL CARDINAL`.split(/\s+/);
    const html = pageOf([markedDocument(types.map((type) => `[a|${type}]`).join(" "))]);
    const colours = html.match(/(?<=<mark [^>]*--hue:)[\d.]+;--vivid:[\d.]+/g);
    assert.equal(new Set(colours).size, 18);
    assert.equal(colours.filter((colour) => colour.endsWith(":1")).length, 11);
  });

  it("shows a group's id, link, salience and place on the watchlist", () => {
    const event = articleEvent("a", "[Oslo|LOC], a [Kenyan|MISC] and [Veltrix|ORG]");
    event.groups[1].link = { ...event.groups[1].link, wikidata: "Q114" };
    const html = pageOf([event]);
    assert.match(
      wordsOf(html),
      /Refers to Kenya \(country\) Read more Wikidata Id wikidata:Q114 Salience 0\.50/,
    );
    assert.match(html, /<mark [^>]*class="watched[^>]*><label><span [^>]*>Veltrix/);
    assert.match(wordsOf(html), /Watched c1/);
    assert.match(wordsOf(/<aside>.*/.exec(html)[0]), /Veltrix.*Oslo.*Kenyan/);
    assert.match(html, /href="https:\/\/www\.wikidata\.org\/wiki\/Q114"/);
  });

  it("says who a name is in its card, beside the text and in the index", () => {
    const link = { kind: "person", description: "<judge>", wikipedia: "Ann Holt" };
    const event = linked(articleEvent("a", "[Ann Holt|PER]"), { "Ann Holt": { link } });
    const html = pageOf([event, articleEvent("b", "x"), articleEvent("c", "x")]);
    for (const part of [/<nav[^]*<\/nav>/, /<mark.*<\/mark>/, /<aside.*<\/aside>/]) {
      assert.match(part.exec(html)[0], /&#60;judge&#62;.*en\.wikipedia\.org\/wiki\/Ann_Holt"/);
    }
  });

  it("shows a document's source, time and language, and why it is not tagged", () => {
    const words = wordsOf(pageOf([
      articleEvent("a", "x", { language: "fr", published: "2005-03-02", meta: { source: "Wire" } }),
      articleEvent("b", "x", { language: "zh", skipped: "language" }),
      articleEvent("c", "x", { published: "2005-03-02T09:30:00.000" }),
      articleEvent("d", "x", { published: "2005-03-02T09:30:00.000Z" }),
    ]));
    assert.match(words, /Wire · 2005-03-02 · French · 0 entities/);
    assert.match(words, /c 2005-03-02 09:30 · .*d 2005-03-02 09:30 UTC/);
    assert.match(words, /b Not tagged: no model reads Chinese x/);
  });

  it("gives many documents an index, with totals by type and by id", () => {
    const html = pageOf([
      articleEvent("a", {
        title: "<b>[Ann Holt|PER]</b> &amp; the [U.S.|LOC]",
        body: "[America|LOC]",
      }),
      articleEvent("b", "[America|LOC] votes\nMore."),
      articleEvent("c", '"3 < 4", said [Veltrix|ORG]'),
    ]);
    const index = /<nav[^]*<\/nav>/.exec(html)[0];
    assert.match(
      wordsOf(index),
      /3 documents 5 entities .*LOC 3 PER 1 ORG 1 .*People Ann Holt in 1/,
    );
    assert.match(
      wordsOf(index),
      /Watched Veltrix.*United States in 2 country America votes Ann Holt &#38; the U.S./,
    );
    assert.match(index, /href="#d3"><bdi>&#34;3 &#60; 4/);
    assert.match(html, /<article id="d3">/);
  });

  it("has the same elements and attributes whatever the text", async () => {
    const structure = (text) => {
      const span = { seq: 0, start: 0, end: text.length, draftType: `${text}!` };
      const entity = {
        ...span,
        text,
        type: text,
        confidence: 0.5,
        uncertainty: 1,
        stage: "refined",
        evidence: [{ ...span, weight: 1 }],
      };
      const document = {
        docId: text,
        language: text,
        messages: [{ seq: 0, text: text + text }],
        entities: [entity],
      };
      const html = pageOf([grouped(document)], { title: text, model: text });
      assert.doesNotMatch(html, /(?![\n\t])[\p{Cc}\p{Bidi_Control}]/u);
      return html.replaceAll('</p>\n<p dir="auto">', "").replace(/[^<>"]/g, "");
    };
    await fc.assert(fc.property(anyText, (text) => {
      assert.equal(structure(`"><script>${text}\u202e`), structure("Oslo"));
    }));
  });
});
