import assert from "node:assert/strict";
import { stripVTControlCharacters } from "node:util";
import { escapeControls, renderPretty } from "../../src/render/terminal.ts";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";
import { anyText } from "../text/support.ts";
import { grouped, markedDocument } from "./support.ts";

describe("escapeControls", () => {
  it("spells out controls and overrides, and leaves text alone", () => {
    assert.equal(
      escapeControls("\x1b[2J\x9b\r\n\u202eMalmö 👩‍👧"),
      "\\u001b[2J\\u009b\\r\\n\\u202eMalmö 👩‍👧",
    );
  });
});

describe("renderPretty", () => {
  const document = markedDocument("[Ana Lund|PER] left [Oslo|LOC].\r\n[Lund|PER] is back.", [
    {},
    { confidence: 0.625 },
  ]);

  it("reads well without colour", () => {
    assert.deepEqual(renderPretty({ ...document, part: 2 }).split("\n"), [
      "a1 (part 2, 3 entities)",
      "  [Ana Lund | PER] left [Oslo | LOC 62%].",
      "  [Lund | PER] is back.",
      "",
      "  PER  Ana Lund ×2",
      "  LOC  Oslo",
      "",
      "",
    ]);
  });

  it("says why a document is not tagged", () => {
    const skipped = { ...markedDocument("Выборы"), language: "ru", skipped: "language" };
    assert.match(renderPretty(skipped), /^a1 \(Not tagged: no model reads Russian\)/);
  });

  it("colours by type, and still names the type", () => {
    const shown = renderPretty(document, { colour: true });
    assert.ok(shown.includes("\x1b[1;35mAna Lund\x1b[0m") && shown.includes("\x1b[1;32mOslo"));
    assert.match(stripVTControlCharacters(shown), /Ana Lund\[PER\] left Oslo\[LOC 62%\]/);
  });

  it("lets no text control the terminal or pass for a heading", async () => {
    await fc.assert(fc.property(anyText, (piece) => {
      const text = `\x1b]0;${piece}\nb2`;
      const entity = { text, type: text, seq: 0, start: 0, end: text.length, confidence: 1 };
      const shown = renderPretty(
        grouped({ docId: text, messages: [{ seq: 0, text }], entities: [entity] }),
      );
      assert.doesNotMatch(shown, /(?![\n\t])[\p{Cc}\p{Bidi_Control}]/u);
      assert.equal(shown.match(/^[^ \n]/gm).length, 1);
    }));
  });
});
