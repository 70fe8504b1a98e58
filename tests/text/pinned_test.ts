// Models are trained on the tokenisers' output, and knowledge bases and ids are made of names' keys.
// These digests were taken from the release. A change that moves one breaks what users have stored.
import assert from "node:assert/strict";
import { hashOf } from "../../src/events/hash.ts";
import { keyOf, nameId, trimmed, wordsOf } from "../../src/knowledge/name_key.ts";
import { Random } from "../../src/random.ts";
import { tokenise } from "../../src/text/tokenisers.ts";
import { describe, it } from "../support/bdd.ts";

// deno-fmt-ignore
const PIECES = [
  "The", "the", "said", "He", "was", "Mr.", "Gen.", "Sen.", "Inc.", "Calif.", "No. 5", "Jan.", "U.S.", "Okafor's", "don't",
  "L'Oréal", "Łódź", "Saint Lucia", "Acme Ltd", "AT&T", "Canal+", "Yahoo!", "Oslo-based", "Peru-Chile", "Ca2+", "700km", "5-2",
  "$3.5", "LISBON -", "1.", "a)", "•", ".", ".", ",", "?", "…", "“", "”", "(", ")", "\n", "\n\n", "<b>", "</b>", "&amp;",
  "**bold**", "www.example.org/a", "MÃ¼ller", "東京", "👍", "Defence Centre",
];

function samples(count, length) {
  const random = new Random(20);
  const piece = () => PIECES[random.below(PIECES.length)] + (random.below(5) > 0 ? " " : "");
  return Array.from({ length: count }, () => Array.from({ length }, piece).join(""));
}

describe("what stored data depends on", () => {
  const TOKENS = {
    "news": "a49746f9cc14",
    "chemical": "4f78c256aeed",
    "feed": "b6a7fb80cc91",
    "feed-split": "bacdd68ac4cf",
  };
  for (const [tokeniser, digest] of Object.entries(TOKENS)) {
    it(`keeps the tokens of ${tokeniser}`, () => {
      assert.equal(hashOf(samples(300, 40).map((text) => tokenise(text, tokeniser)), 12), digest);
    });
  }

  it("keeps names' keys and ids", () => {
    const names = samples(2000, 3).map(wordsOf);
    const forms = names.map((words) => [keyOf(words), keyOf(trimmed(words)), nameId(words)]);
    assert.equal(hashOf(forms, 12), "ed950f6887ea");
  });
});
