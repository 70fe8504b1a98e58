import assert from "node:assert/strict";
import { byStory, Stories } from "../../src/render/stories.ts";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";
import { fingerprintsOf } from "./support.ts";

const folded = (copies) =>
  byStory(copies, (copy) => copy).map((story) => story.map(({ item }) => item));

describe("Stories", () => {
  it("folds articles that share six fingerprints, and not five", () => {
    const stories = new Stories();
    const copies = [16, 5, 6].map((kept) =>
      stories.add(kept, fingerprintsOf("a", kept).fingerprints)
    );
    copies.push(stories.add("none"), stories.add("none too"));
    copies.push(...["short", "short too"].map((item) => stories.add(item, Array(16).fill("x"))));
    assert.deepEqual(folded(copies), [[16, 6], [5], ["none"], ["none too"], ["short"], [
      "short too",
    ]]);
  });

  it("finds a copy past thousands of articles with the same footer, and folds none of those", () => {
    const stories = new Stories();
    const add = (item, story) => {
      const footer = fingerprintsOf("footer").fingerprints.slice(0, 5);
      return stories.add(item, [...footer, ...fingerprintsOf(story).fingerprints.slice(0, 2)]);
    };
    const copies = Array.from({ length: 3000 }, (_, i) => add(i, `s${i}-`));
    copies.push(add("copy", "s0-"));
    assert.deepEqual(folded(copies).filter((story) => story.length > 1), [[0, "copy"]]);
  });

  it("keeps a story of many copies whole when its latest are deleted", () => {
    const stories = new Stories();
    const add = (item) => stories.add(item, fingerprintsOf("a").fingerprints);
    const copies = Array.from({ length: 40 }, (_, i) => add(i));
    for (const copy of copies.splice(20)) stories.delete(copy);
    copies.push(add("late"));
    stories.settle();
    assert.equal(folded(copies).length, 1);
  });

  it("agrees with comparing every pair, whatever is added and deleted", async () => {
    const prints = fc.subarray([..."abcdefghijklm"], { minLength: 5, maxLength: 9 });
    const steps = fc.array(fc.tuple(fc.nat(7), fc.option(prints, { freq: 4 })), { maxLength: 30 });
    await fc.assert(fc.property(steps, (steps) => {
      const [stories, held] = [new Stories(), new Map()];
      for (const [key, fingerprints] of steps) {
        if (held.has(key)) stories.delete(held.get(key));
        if (fingerprints) held.set(key, stories.add(new Set(fingerprints), fingerprints));
        else held.delete(key);
      }
      stories.settle();
      for (const copy of held.values()) {
        const reached = new Set([copy]);
        for (const { item } of reached) {
          for (const other of held.values()) {
            if (item.intersection(other.item).size >= 6) reached.add(other);
          }
        }
        assert.equal(reached.symmetricDifference(copy.story ?? new Set([copy])).size, 0);
      }
    }));
  });
});
