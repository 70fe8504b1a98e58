import assert from "node:assert/strict";
import { StringIds } from "../../src/engines/wasm/string_ids.ts";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";

describe("StringIds", () => {
  it("numbers strings as a list of them would, also after it forgets some", async () => {
    const step = fc.oneof(
      fc.string({ unit: fc.constantFrom("a", "b", "\0", "\ud800", "語"), maxLength: 3 }),
      fc.nat(9000).map((length) => "a".repeat(length)),
      fc.nat(30),
    );
    await fc.assert(fc.property(fc.array(step, { size: "large" }), (steps) => {
      const ids = new StringIds(), list = [];
      for (const step of steps) {
        if (typeof step === "number") ids.keep(list.length = Math.min(step, list.length));
        else {
          if (!list.includes(step)) list.push(step);
          assert.equal(ids.idOf(step), list.indexOf(step));
        }
        assert.equal(ids.count, list.length);
      }
    }));
  });

  it("keeps its numbers as it grows", () => {
    const ids = new StringIds(), numbers = Array.from({ length: 200_000 }, (_, i) => i);
    const numbered = () => numbers.map((i) => ids.idOf(i.toString(36)));
    assert.deepEqual(numbered(), numbers);
    ids.keep(70_000);
    assert.deepEqual(numbered(), numbers);
    assert.deepEqual(numbered(), numbers);
  });
});
