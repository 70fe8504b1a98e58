import assert from "node:assert/strict";
import { MAX_DIGESTS, MAX_SEQ } from "../../src/events/limits.ts";
import { rollMemory } from "../../src/stream/rolling_memory.ts";
import { listMissing, SeqSet } from "../../src/stream/seq_set.ts";
import { WindowBuffer } from "../../src/stream/window.ts";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";
import { outline, settingsOf } from "../support/stream.ts";

/** A window whose calls give the outlines of the parts that they close. */
function windowOf(options = {}) {
  const buffer = new WindowBuffer(settingsOf({ window: options }).window);
  const parts = [];
  let [now, offset] = [0, 0];
  const drain = (next) => {
    const before = parts.length;
    for (let part; (part = next());) parts.push(part);
    return parts.slice(before).map(outline);
  };
  return {
    buffer,
    parts,
    add(docId, seq, { text = `text ${seq}`, last = false } = {}) {
      const admission = buffer.add(
        { docId, seq, text, last },
        { offset: offset++, value: text },
        now,
      );
      return admission === "added" ? drain(() => buffer.nextClosed(now)) : admission;
    },
    at(time) {
      now = time;
      return drain(() => buffer.nextExpired(now));
    },
    end: () => drain(() => buffer.nextAtEnd(now)),
  };
}

describe("WindowBuffer", () => {
  it("closes by last only once all earlier messages are in, and then starts afresh", () => {
    const window = windowOf();
    assert.deepEqual(window.add("a", 2, { last: true }), []);
    assert.deepEqual(window.add("a", 0), []);
    assert.deepEqual(window.add("a", 1), ["a#0 last 0,1,2"]);
    assert.deepEqual(window.add("a", 0, { text: "corrected", last: true }), ["a#0 last 0"]);
    assert.deepEqual(window.parts[1].earlier, []);
  });

  it("numbers a message without a seq after the highest, across parts and past the cap", () => {
    const window = windowOf({ maxMessages: 2 });
    window.add("a", MAX_SEQ);
    assert.deepEqual(window.add("a"), [`a#0 size ${MAX_SEQ},${MAX_SEQ + 1}`]);
    window.add("a");
    assert.deepEqual(window.end(), [`a#1 end ${MAX_SEQ + 2}`]);
  });

  it("closes a quiet document as idle, and a busy one by age", () => {
    const window = windowOf({ idleMs: 10, maxAgeMs: 25 });
    window.add("busy", 0);
    window.add("quiet", 0);
    assert.deepEqual(window.at(9), []);
    window.add("busy", 1);
    assert.deepEqual(window.at(18), ["quiet#0 idle 0"]);
    window.add("busy", 2);
    assert.deepEqual(window.at(25), ["busy#0 age 0,1,2"]);
  });

  it("closes by size at either limit, unless the document is complete", () => {
    const window = windowOf({ maxMessages: 2, maxCharacters: 20 });
    assert.deepEqual(window.add("a", 0, { text: "x".repeat(20) }), ["a#0 size 0"]);
    window.add("a", 1);
    assert.deepEqual(window.add("a", 2), ["a#1 size 1,2"]);
    window.add("a", 3);
    assert.deepEqual(window.add("a", 4, { last: true }), ["a#2 last 3,4"]);
  });

  it("pushes out the quietest document when too many or too much is open", () => {
    const window = windowOf({ maxOpen: 2, maxOpenBytes: 100 });
    for (const [docId, seq] of [["a", 0], ["b", 0], ["a", 1]]) window.add(docId, seq);
    assert.deepEqual(window.add("c", 0), ["b#0 capacity 0"]);
    assert.deepEqual(window.add("c", 1, { text: "x".repeat(90) }), ["a#0 capacity 0,1"]);
  });

  it("makes a late gap-filler the next part, which reads the earlier ones", () => {
    const window = windowOf({ idleMs: 10 });
    window.add("a", 0);
    window.add("a", 2, { last: true });
    window.add("other", 0);
    assert.deepEqual(window.at(10), ["a#0 idle 0,2", "other#0 idle 0"]);
    assert.deepEqual(window.add("a", 1), ["a#1 last 1"]);
    const [first, , second] = window.parts;
    assert.deepEqual([first, second].map(({ gaps }) => listMissing(gaps).missing), [[1], []]);
    assert.deepEqual(second.earlier, [{ seq: 0, text: "text 0" }, {
      seq: 2,
      text: "text 2",
      endsPart: true,
    }]);
  });

  it("tells repeats from conflicts, in the open part and in published ones", () => {
    const window = windowOf({ maxMessages: 2 });
    for (const seq of [0, 1, 2]) window.add("a", seq);
    for (const seq of [0, 2]) {
      assert.equal(window.add("a", seq), "repeat");
      assert.equal(window.add("a", seq, { text: "changed" }), "conflict");
    }
    assert.deepEqual(window.end(), ["a#1 end 2"]);
  });

  it("keeps a bounded state for a document that never ends", () => {
    const window = windowOf({ rememberCharacters: 500 });
    for (let seq = 0; seq < 5000; seq++) window.add("a", seq);
    const state = window.buffer.takeChanges().get("a");
    assert.equal(state.digests.length, MAX_DIGESTS);
    assert.ok(state.earlier.map(({ text }) => text).join("").length <= 500);
    assert.deepEqual([window.add("a", 0), window.add("a", 4999)], ["stale", "repeat"]);
  });

  it("forgets a document's text when its time is up, or when too many are remembered", () => {
    const window = windowOf({ maxMessages: 1, rememberMs: 100, maxRemembered: 2 });
    for (const docId of ["a", "b", "c"]) window.add(docId, 0);
    assert.deepEqual(window.buffer.takeChanges().get("a").earlier, []);
    window.at(99);
    assert.deepEqual(window.add("b", 1), ["b#1 size 1"]);
    window.at(100);
    assert.deepEqual(window.add("c", 0, { text: "corrected" }), ["c#0 size 0"]);
    assert.deepEqual(window.add("b", 2), ["b#2 size 2"]);
  });

  it("does not forget a document while a part of it is open", () => {
    const window = windowOf({ maxMessages: 2, rememberMs: 10, idleMs: 100 });
    for (const seq of [0, 1, 2]) window.add("a", seq);
    window.at(50);
    assert.deepEqual(window.add("a", 3, { last: true }), ["a#1 last 2,3"]);
    assert.equal(window.buffer.takeChanges().get("a"), null);
  });
});

describe("SeqSet", () => {
  it("agrees with a plain set", async () => {
    await fc.assert(fc.property(fc.uniqueArray(fc.nat(40)), (seqs) => {
      const set = new SeqSet();
      for (const seq of seqs) set.add(seq);
      const all = Array.from({ length: 42 }, (_, seq) => seq);
      const absent = all.filter((seq) => !seqs.includes(seq));
      assert.deepEqual(all.filter((seq) => !set.has(seq)), absent);
      assert.deepEqual(
        listMissing(set.gaps).missing,
        absent.filter((seq) => seq < Math.max(...seqs)),
      );
      assert.equal(all.findIndex((seq) => !set.hasAllUpTo(seq)), absent[0]);
    }));
  });
});

describe("rollMemory", () => {
  it("keeps the document's start, cut between words or tokens", () => {
    const earlier = [{ seq: 2, text: "Mara Okafor flew" }];
    assert.deepEqual(
      rollMemory(earlier, [{ seq: 0, text: "Title" }, { seq: 3, text: "Later" }], 35),
      [
        { seq: 0, text: "Title" },
        { seq: 2, text: "Mara Okafor" },
      ],
    );
    const tokens = ["New York", "won", "again"];
    assert.deepEqual(rollMemory([], [{ seq: 0, text: tokens.join(" "), tokens }], 22), [
      { seq: 0, text: "New York won", tokens: ["New York", "won"], endsPart: true },
    ]);
    assert.deepEqual(rollMemory(earlier, [], 0), []);
  });
});
