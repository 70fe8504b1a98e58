import assert from "node:assert/strict";
import { NEUTRAL_FORM, normalise, withoutAccents } from "../../src/text/normalise.ts";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";
import { anyText } from "./support.ts";

describe("normalise", () => {
  const cases = {
    "leaves printable ASCII alone": { "O'Neil": "O'Neil", "U.S.-led": "U.S.-led", "~": "~" },
    "drops invisible characters": { "Lis\u00adbon": "Lisbon", "\u202eO\u200bslo\ufeff": "Oslo" },
    "composes accents": { "Malmo\u0308": "Malmö", "Co\u200d\u0301rdoba": "Córdoba" },
    "undoes ligatures, wide and styled letters": {
      "Paciﬁc": "Pacific",
      "ＮＨＫ": "NHK",
      "𝐎𝐬𝐥𝐨": "Oslo",
    },
    "spells punctuation in ASCII": { "’s": "'s", "«": '"', "—": "--", "3–1": "3-1", "…": "..." },
    "reads any currency as dollars": { "€": "$", "₹": "$" },
    "drops trade marks": { "Acme™": "Acme", "Acme®": "Acme" },
    "is neutral where nothing can be read": { "🎉": "*", "": "*", " ": "*", "\u0301": "*" },
  };
  for (const [name, pairs] of Object.entries(cases)) {
    it(name, () => assert.deepEqual(Object.keys(pairs).map(normalise), Object.values(pairs)));
  }

  it("gives a visible, well-formed word that it then leaves alone", async () => {
    await fc.assert(
      fc.property(anyText, (text) => {
        const form = normalise(text);
        assert.match(form, /^[^\p{White_Space}\p{C}]+$/u);
        assert.equal(normalise(form), form);
      }),
      { numRuns: 1000 },
    );
  });

  it("keeps only the first of a flood of marks", () => {
    const form = normalise(`x${"\u0301\u0323".repeat(100_000)}`);
    assert.notEqual(form, NEUTRAL_FORM);
    assert.ok(form.length < 10);
  });
});

describe("withoutAccents", () => {
  it("spells Latin letters in ASCII and leaves other scripts alone", () => {
    assert.deepEqual(
      ["Łódź", "Tromsø", "Gießen", "Nguyễn", "Київ", "서울"].map(withoutAccents),
      ["Lodz", "Tromso", "Giessen", "Nguyen", "Київ", "서울"],
    );
  });
});
