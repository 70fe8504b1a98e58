import assert from "node:assert/strict";
import { loadTagger } from "../../mod.ts";
import { fingerprintsOf, MIN_SHARED_FINGERPRINTS } from "../../src/entities/fields/fingerprints.ts";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";
import { collect } from "../support/stream.ts";

const STORY = "The harbour board in Lisbon voted on Tuesday to close two of its seven quays for " +
  "repairs, and said that ferries to Almada would run from the old terminal until March.";
const OTHER = "Growers near Porto expect a small harvest after hail fell on the valley last week.";
const FOOTER =
  "Sign up for our morning letter to get all the top stories in your inbox every day. " +
  "This report may not be published, broadcast or rewritten without the publisher's permission.";

const of = (...texts) => fingerprintsOf(texts.map((text, seq) => ({ seq, text })));
const areCopies = (a, b) =>
  a.filter((print) => b.includes(print)).length >= MIN_SHARED_FINGERPRINTS;

describe("fingerprints", () => {
  it("keep their values, since databases join on them", () => {
    assert.equal(
      of(STORY).join(" "),
      "48974b00 0dacd441 3cb206b2 6e348ca3 3dd53304 0e62a005 5776f996 8da0b757 " +
        "d281b968 42d675e9 4776633a 9341994b 71e65d0c caef03bd 014d4d5e 2de399ef",
    );
    assert.equal(
      of("東京の港は火曜日に二つの岸壁を閉鎖すると発表した。Паромы пойдут от старого причала.")
        .slice(0, 3).join(" "),
      "db4af960 038d1961 62162cd2",
    );
  });

  it("find a cut copy under another headline, and no copy in a shared footer", () => {
    assert.ok(
      areCopies(of("Quays to close", STORY), of("Ferries moved", STORY.slice(0, 135), FOOTER)),
    );
    assert.ok(!areCopies(of(STORY, FOOTER), of(OTHER, FOOTER)));
  });

  it("do not depend on markup, case, accents or punctuation", () => {
    const page = `<style>p { color: red }</style><p class="lead">${
      STORY.replace("Lisbon", "<b>L&iacute;sbon</b>").replace(",", " &ndash;")
    }</p>`;
    assert.deepEqual(of(page), of(STORY.toUpperCase()));
  });

  it("are at most 16 distinct strings for any text, and none for no words", async () => {
    assert.deepEqual([of(), of(""), of("Hello")], [[], [], []]);
    await fc.assert(fc.property(fc.array(fc.string({ unit: "grapheme", size: "+1" })), (texts) => {
      const prints = of(...texts);
      assert.ok(prints.length <= 16 && new Set(prints).size === prints.length);
      for (const print of prints) assert.match(print, /^[\da-f]{8}$/);
    }));
  });

  it("are on every event, even one that no model reads", async () => {
    await using tagger = await loadTagger();
    const messages = [{ docId: "a", text: STORY, last: true }];
    for (const options of [{}, { emit: "entity" }, { languages: ["de"] }]) {
      const { events } = await collect(messages, { tagger, ...options });
      assert.deepEqual(events[0].fingerprints, of(STORY));
    }
  });
});
