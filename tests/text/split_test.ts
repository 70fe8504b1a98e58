import assert from "node:assert/strict";
import { NEUTRAL_FORM } from "../../src/text/normalise.ts";
import { MAX_WORD_LENGTH, sentenceOfTokens, splitText } from "../../src/text/split.ts";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";
import { anyPlainText, anyText, forms, spans } from "./support.ts";

const characters = (text) => [...new Intl.Segmenter("en").segment(text)];
const RUNS = { numRuns: 1500 };

describe("splitText", () => {
  it("finds nothing in blank text", () => {
    for (const text of ["", " \n\t", "\u200b", "<p></p>"]) assert.deepEqual(splitText(text), []);
  });

  it("gives ordered tokens of whole characters, with no white space at their edges", async () => {
    await fc.assert(
      fc.property(anyText, (text) => {
        const edges = new Set([...characters(text).map(({ index }) => index), text.length]);
        let previousEnd = 0;
        for (const sentence of splitText(text)) {
          assert.ok(sentence.length > 0);
          for (const { start, end, form } of sentence) {
            assert.ok(previousEnd <= start && start < end);
            assert.ok(edges.has(start) && edges.has(end));
            assert.doesNotMatch(text.slice(start, end), /^[\s\x85]|[\s\x85]$/);
            assert.match(form, /^\S+$/);
            previousEnd = end;
          }
        }
      }),
      RUNS,
    );
  });

  it("puts every visible character of plain text in a token", async () => {
    const blank = /[\p{White_Space}\p{Cc}]|^[\p{Default_Ignorable_Code_Point}\p{Cf}]+$/u;
    await fc.assert(
      fc.property(anyPlainText, (text) => {
        const tokens = splitText(text).flat();
        for (const { segment, index } of characters(text)) {
          if (blank.test(segment)) continue;
          assert.ok(tokens.some(({ start, end }) => start <= index && index < end));
        }
      }),
      RUNS,
    );
  });

  it("reads the same through decomposed accents, invisible characters and references", async () => {
    const text = "Dr. Núñez’s firm left São Tomé. “Éire won’t,” she said in the U.S. It rained.";
    const disguises = [
      (letter) => letter,
      (letter) => letter.normalize("NFD"),
      (letter) => `${letter}\u200b`,
      (letter) => `\u2066${letter}`,
      (letter) => `&#${letter.codePointAt(0)};`,
    ];
    const choices = fc.array(fc.constantFrom(...disguises), {
      minLength: text.length,
      maxLength: text.length,
    });
    await fc.assert(fc.property(choices, (chosen) => {
      const disguised = Array.from(text, (letter, i) => chosen[i](letter)).join("");
      assert.deepEqual(forms(disguised), forms(text));
    }));
  });

  it("keeps an overlong word as one neutral token", () => {
    const longest = "a".repeat(MAX_WORD_LENGTH);
    assert.deepEqual(forms(`${longest} ${longest}a b`), [`${longest} ${NEUTRAL_FORM} b`]);
    assert.deepEqual(spans(`${longest}a`), [`${longest}a`]);
  });

  it("keeps a very long sentence whole", () => {
    assert.deepEqual(splitText("and Oslo ".repeat(50_000)).map((s) => s.length), [100_000]);
  });

  // A rule that took quadratic time would hold this test up for many minutes.
  it("reaches the end of floods of one thing", () => {
    // deno-fmt-ignore
    const floods = [
      "a", "a.", "a-", "A. ", ". ", '."', "'", "(", "a\n", "A\n", "1. ", "a@", "<", "<a ", '<a b="',
      "<!--", "<script>", "&", "&amp;", "\u0301\u0323", "🇵", "👩‍", "\u200b", "é", " ", "a-\n",
    ];
    for (const flood of floods) {
      const text = `${flood.repeat(60_000 / flood.length)}\n\nOslo`;
      assert.equal(spans(text).at(-1), "Oslo");
    }
  });
});

describe("sentenceOfTokens", () => {
  it("takes tokens exactly as split", () => {
    assert.deepEqual(sentenceOfTokens(["Peru’s", "New York", " x ", ""]), [
      { start: 0, end: 6, form: "Peru's" },
      { start: 7, end: 15, form: "NewYork" },
      { start: 17, end: 18, form: "x" },
      { start: 20, end: 20, form: NEUTRAL_FORM },
    ]);
  });

  it("points into the tokens joined by spaces", async () => {
    await fc.assert(fc.property(fc.array(anyText), (tokens) => {
      const text = tokens.join(" ");
      assert.deepEqual(
        sentenceOfTokens(tokens).map(({ start, end }) => text.slice(start, end)),
        tokens.map((token) => token.trim()),
      );
    }));
  });
});
