import assert from "node:assert/strict";
import { retry } from "../src/retry.ts";
import { describe, it } from "./support/bdd.ts";

const fail = () => Promise.reject(new Error("away"));

describe("retry", () => {
  it("doubles its waits up to the limit, and starts again after progress", async () => {
    const seen = [];
    const result = await retry(() => seen.length < 6 ? fail() : Promise.resolve("done"), {
      maxWaitMs: 400,
      hasProgressed: () => seen.length === 4,
      onFailure: (_, next) => (seen.push(next), 0),
    });
    assert.equal(result, "done");
    assert.deepEqual(seen.map(({ failures }) => failures), [1, 2, 3, 4, 1, 2]);
    for (const [index, ceiling] of [100, 200, 400, 400, 100, 200].entries()) {
      assert.ok(seen[index].waitMs >= ceiling / 2 && seen[index].waitMs <= ceiling);
    }
  });

  it("gives up when told to, and cuts a wait short at a stop", async () => {
    await assert.rejects(retry(fail, { onFailure: (error) => assert.ifError(error) }), /away/);
    const signal = AbortSignal.timeout(10);
    assert.equal(await retry(fail, { signal, onFailure: () => 3_600_000 }), undefined);
  });
});
