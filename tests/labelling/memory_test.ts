import assert from "node:assert/strict";
import { Memory, sentencesRemembered } from "../../src/labelling/memory.ts";
import { TokenTable } from "../../src/labelling/tokens.ts";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";

const WORD_OF = {
  Paris: "paris",
  PARIS: "paris",
  1996: "year",
  2026: "year",
  7: "digit",
  the: "the",
};
const sentences = fc.array(fc.array(fc.constantFrom(...Object.keys(WORD_OF))), { maxLength: 6 });
const size = fc.integer({ min: 0, max: 4 });

describe("Memory", () => {
  it("reads the first other occurrences of a word, in order, within its document", async () => {
    await fc.assert(fc.property(fc.array(sentences, { maxLength: 3 }), size, (documents, size) => {
      const memory = new Memory(new TokenTable(documents), size, 2);
      const words = documents.flatMap((document, i) =>
        document.flat().map((form) => `${i} ${WORD_OF[form]}`)
      );
      words.forEach((word, token) => {
        const others = [...words.keys()].filter((other) =>
          other !== token && words[other] === word
        );
        assert.deepEqual(memory.read(token), others.slice(0, size));
      });
      words.forEach((_, token) => memory.keyOf(token)?.fill(token));
      for (const read of words.flatMap((_, token) => memory.read(token))) {
        assert.deepEqual([...memory.keyOf(read)], [read, read]);
      }
    }));
  });

  it("reads the same from only the earlier sentences that it remembers", async () => {
    await fc.assert(fc.property(sentences, sentences, size, (earlier, own, size) => {
      const readsWith = (kept) => {
        const all = [
          ...kept.map((i) => [`earlier ${i}`, earlier[i]]),
          ...own.map((sentence, i) => [`own ${i}`, sentence]),
        ];
        const names = all.flatMap(([name, sentence]) => sentence.map((_, i) => `${name}.${i}`));
        const memory = new Memory(new TokenTable([all.map(([, sentence]) => sentence)]), size, 1);
        return names.flatMap((name, token) =>
          name.startsWith("own") ? [memory.read(token).map((read) => names[read])] : []
        );
      };
      assert.deepEqual(
        readsWith(sentencesRemembered(earlier, own, size)),
        readsWith([...earlier.keys()]),
      );
    }));
  });
});
