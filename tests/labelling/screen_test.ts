import assert from "node:assert/strict";
import { mayBeName, screenedRange } from "../../src/labelling/screen.ts";
import { fitScreen } from "../../src/training/screen.ts";
import { describe, it } from "../support/bdd.ts";

/** The words that are left to stage 1, where those with an X may be in a name. */
function screened(text: string, margin: number): string {
  const words = text.split(" ");
  const { start, end } = screenedRange({ start: 0, end: words.length }, margin, {
    passes: (token) => /x/i.test(words[token]),
    hasCapital: (token) => /[A-Z]/.test(words[token]),
  });
  return words.slice(start, end).join(" ");
}

describe("the screen", () => {
  it("keeps all from the first possible name to the last, and a margin", () => {
    assert.equal(screened("A b X c X d e", 0), "X c X");
    assert.equal(screened("A b X c X d e", 1), "b X c X d");
    assert.equal(screened("A X b", 5), "A X b");
  });

  it("keeps nothing of a sentence with no possible name, unless it has no capital", () => {
    assert.equal(screened("A b c", 1), "");
    assert.equal(screened("a b x c d", 0), "a b x c d");
  });

  it("is fitted to let names through, and no other words", () => {
    const rows = new Map(
      Object.entries({ We: [0, 1], we: [0, 1], saw: [0.1, 1], Faro: [1, 0.2], faro: [0.9, 0.3] })
        .map(([form, row]) => [form, Float32Array.from(row)]),
    );
    const document = [{ forms: ["We", "saw", "saw", "Faro"], mentions: [{ start: 3, end: 4 }] }];
    const options = { miss: 0, margin: 0 };
    const { screen, labelled, missed } = fitScreen(
      { heldOut: document, rest: Array(4).fill(document[0]) },
      rows,
      options,
    );
    assert.deepEqual([labelled, missed], [0.25, 0]);
    assert.ok(mayBeName(rows.get("Faro"), screen) && !mayBeName(rows.get("saw"), screen));
    assert.throws(
      () => fitScreen({ heldOut: document, rest: [] }, rows, options),
      /several documents/,
    );
  });
});
