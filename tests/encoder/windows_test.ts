import assert from "node:assert/strict";
import { windowsOver } from "../../src/engines/encoder/windows.ts";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";

describe("windowsOver", () => {
  it("owns each piece once, with its context, within the limits", async () => {
    await fc.assert(fc.property(fc.nat(400), fc.nat(9), (length, margin) => {
      const windows = windowsOver(length, { longest: 36, margin });
      let next = 0;
      for (const { start, end, own } of windows) {
        assert.ok(end - start <= 36 && own.start === next && own.end > next);
        assert.deepEqual([start, end], [
          Math.max(0, own.start - margin),
          Math.min(length, own.end + margin),
        ]);
        next = own.end;
      }
      assert.equal(next, length);
      assert.equal(windows.length > 1, length > 36);
    }));
  });
});
