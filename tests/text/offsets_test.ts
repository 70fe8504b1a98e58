import assert from "node:assert/strict";
import { loadTagger } from "../../src/tagger/tagger.ts";
import { OFFSET_UNITS, offsetConverter } from "../../src/text/offsets.ts";
import { splitText } from "../../src/text/split.ts";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";
import { anyText } from "./support.ts";

/** How a consumer that counts in each unit cuts a string. */
const SLICE = {
  utf16: (text, start, end) => text.slice(start, end),
  codepoint: (text, start, end) => Array.from(text).slice(start, end).join(""),
  utf8: (text, start, end) =>
    new TextDecoder("utf-8", { fatal: true, ignoreBOM: true })
      .decode(new TextEncoder().encode(text).slice(start, end)),
};

describe("offsetConverter", () => {
  it("counts code units, code points and bytes", () => {
    const converted = OFFSET_UNITS.map((unit) => [5, 0, 4, 2].map(offsetConverter("aé👍€", unit)));
    assert.deepEqual(converted, [[5, 0, 4, 2], [4, 0, 3, 2], [10, 0, 7, 3]]);
  });

  for (const unit of OFFSET_UNITS) {
    it(`finds every token of any text again in ${unit}`, async () => {
      await fc.assert(
        fc.property(anyText, (text) => {
          const convert = offsetConverter(text, unit);
          for (const { start, end } of splitText(text).flat()) {
            assert.equal(
              SLICE[unit](text, convert(start), convert(end)).toWellFormed(),
              text.slice(start, end).toWellFormed(),
            );
          }
        }),
        { numRuns: 500 },
      );
    });
  }
});

describe("a tagger's offsets", () => {
  it("find each entity again in every unit, amid any text", async () => {
    await using tagger = await loadTagger({ workers: 1 });
    let checked = 0;
    const property = fc.asyncProperty(anyText, anyText, async (before, after) => {
      const text = `${before} Talks began in Bogota\u0301, Colom\u00adbia. ${after}`;
      for (const offsets of OFFSET_UNITS) {
        for (const entity of (await tagger.tag(text, { offsets })).entities) {
          const stretch = SLICE[offsets](text, entity.start, entity.end);
          assert.equal(stretch.toWellFormed(), entity.text.toWellFormed());
          assert.match(entity.text, /^\S(?:[^]*\S)?$/);
          checked++;
        }
      }
    });
    await fc.assert(property, { numRuns: 40 });
    assert.ok(checked > 100);
  });
});
