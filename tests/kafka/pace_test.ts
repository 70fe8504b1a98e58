import assert from "node:assert/strict";
import { Pace } from "../../src/transports/kafka/pace.ts";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";

const TIMEOUT_MS = 30_000;

/** How long each commit takes, if a full round would take `fullMs`. A round is sized one ahead. */
function commits(pace, fullMs) {
  let gathered = pace.share;
  return Array.from({ length: 30 }, () => {
    const ms = gathered * fullMs;
    gathered = pace.share;
    pace.note(ms);
    return ms;
  });
}

describe("Pace", () => {
  it("settles within the timeout under any quota, and returns to full rounds after it", async () => {
    await fc.assert(fc.property(fc.integer({ min: 1, max: 200 * TIMEOUT_MS }), (fullMs) => {
      const pace = new Pace(TIMEOUT_MS);
      commits(pace, 10);
      assert.ok(commits(pace, fullMs).slice(2).every((ms) => ms < TIMEOUT_MS / 2));
      commits(pace, 10);
      assert.equal(pace.share, 1);
    }));
  });
});
