import assert from "node:assert/strict";
import { NameMatcher } from "../../src/entities/gazetteer.ts";
import { sentenceOfTokens, splitText } from "../../src/text/split.ts";
import { describe, it } from "../support/bdd.ts";
import { marked } from "../support/entities.ts";
import { fc } from "../support/property.ts";
import { anyText } from "../text/support.ts";

const named = (type, ...texts) => ({ names: texts.map((text) => ({ text, type })) });

/** The marks in `source` are the model's entities. A star in the result marks the list's. */
function applied(list, source) {
  const { passage, entities } = marked(source);
  return new NameMatcher(list).apply(passage, splitText(passage.text), entities)
    .map(({ text, type, source }) => `${text}/${type}${source ? "*" : ""}`);
}

describe("NameMatcher", () => {
  it("finds a name and says where it came from", () => {
    const passage = { seq: 3, text: "Buy Zorb Cola 's", tokens: ["Buy", "Zorb", "Cola", "'s"] };
    const matcher = new NameMatcher(named("DRINK", "Zorb Cola"));
    assert.deepEqual(matcher.apply(passage, [sentenceOfTokens(passage.tokens)], []), [{
      text: "Zorb Cola",
      type: "DRINK",
      seq: 3,
      start: 4,
      end: 13,
      confidence: 1,
      uncertainty: 0,
      stage: "draft",
      source: "names",
    }]);
  });

  it("replaces whatever the model found there", () => {
    assert.deepEqual(
      applied(
        named("ORG", "Lund Oslo"),
        "[Lima|LOC] hired [Ana Lund|PER] [Oslo|LOC] in [Peru|LOC]",
      ),
      ["Lima/LOC", "Lund Oslo/ORG*", "Peru/LOC"],
    );
  });

  it("takes the longest name, and whole words only", () => {
    assert.deepEqual(
      applied(named("X", "Zorb", "Zorb Cola", "Zorb Cola Max Two"), "Zorbs, Zorb Cola Max, Zorb's"),
      ["Zorb Cola/X*", "Zorb/X*"],
    );
  });

  it("minds case only where the name has a capital and the model disagrees", () => {
    const list = named("X", "Reed", "zorb");
    assert.deepEqual(applied(list, "a reed, REED, [reed|PER] and ZorB"), [
      "REED/X*",
      "reed/X*",
      "ZorB/X*",
    ]);
  });

  it("matches through accents, wraps, markup, dots and affixes", () => {
    assert.deepEqual(
      applied(
        named("X", "Nuñez & Co.", "Oh! Media", "Zorb", "F#"),
        "Nunez &amp;\nCo sold Oh! Media to an ex-Zorb, Zorb-owned F# firm, not F🎉",
      ),
      ["Nunez &amp;\nCo/X*", "Oh! Media/X*", "Zorb/X*", "Zorb/X*", "F#/X*"],
    );
    assert.deepEqual(applied(named("X", "Zorb Cola"), "Zorb\n\nCola <p>Zorb</p><p>Cola"), []);
  });

  it("suppresses a name and what lies in it, but no longer entity", () => {
    const list = { ...named("X", "Lima"), suppress: ["Wire", "Lima beans"] };
    assert.deepEqual(applied(list, "[WIRE|ORG]: [Lund Wire|ORG] sells [Lima|LOC] beans in Lima"), [
      "Lund Wire/ORG",
      "Lima/X*",
    ]);
  });

  it("refuses a name with no word or no type", () => {
    assert.throws(() => new NameMatcher({ suppress: [" "] }), /" ": it has no word/);
    assert.throws(() => new NameMatcher(named("", "Zorb")), /"Zorb": it has no type/);
  });

  it("holds many names with one first word", () => {
    const list = named("X", ...Array.from({ length: 20_000 }, (_, i) => `Zorb Z${i}`));
    assert.deepEqual(applied(list, "Zorb Z19999 and Zorb Z20000"), ["Zorb Z19999/X*"]);
  });

  it("gives ordered entities that do not overlap, for any text", async () => {
    const matcher = new NameMatcher({ ...named("X", "Okafor", "a", "a b"), suppress: ["the"] });
    await fc.assert(fc.property(anyText, (text) => {
      const sentences = splitText(text);
      const entities = sentences.filter((_, i) => i % 2).map((sentence) => {
        const [start, end] = [sentence[0].start, sentence.at(-1).end];
        return { start, end, text: text.slice(start, end) };
      });
      let previousEnd = 0;
      for (const entity of matcher.apply({ seq: 0, text }, sentences, entities)) {
        assert.ok(previousEnd <= entity.start);
        assert.equal(entity.text, text.slice(entity.start, entity.end));
        previousEnd = entity.end;
      }
    }));
  });
});
