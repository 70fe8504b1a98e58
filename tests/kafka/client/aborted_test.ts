import assert from "node:assert/strict";
import { abortedRecords } from "../../../src/transports/kafka/client/aborted.ts";
import { describe, it } from "../../support/bdd.ts";
import { fc } from "../../support/property.ts";

/** Plays steps into a log as a broker would, noting which records each abort undid. */
function play(steps, firstOffset) {
  const [log, aborts, undone] = [[], [], new Set()];
  const open = new Map();
  const append = (producerId, fields) => {
    const offset = String(firstOffset + BigInt(log.length));
    // A user's key may look just like an abort marker.
    const key = new Uint8Array(4);
    const batchContext = { producerId, inTransaction: true };
    log.push({ offset, key, isControlRecord: false, batchContext, ...fields });
    return log.at(-1);
  };
  for (const [producerId, action] of steps) {
    const records = open.get(producerId) ?? [];
    if (action === "plain") append("-1", { batchContext: { producerId: "-1" } });
    else if (action === "write") open.set(producerId, [...records, append(producerId)]);
    else {
      const key = Uint8Array.of(0, 0, 0, action === "commit" ? 1 : 0);
      const marker = append(producerId, { isControlRecord: true, key });
      open.delete(producerId);
      if (action === "commit" || records.length === 0) continue;
      aborts.push({ producerId, firstOffset: records[0].offset, marker });
      records.forEach((record) => undone.add(record));
    }
  }
  return { log, aborts, undone };
}

describe("abortedRecords", () => {
  it("finds exactly the aborted records, however transactions overlap and wherever a fetch starts", async () => {
    const step = fc.tuple(
      fc.constantFrom("1", "2", "3"),
      fc.constantFrom("write", "write", "plain", "commit", "abort"),
    );
    const steps = fc.array(step, { maxLength: 60, size: "max" });
    await fc.assert(
      fc.property(steps, fc.nat(30), fc.constantFrom(0n, 2n ** 60n), (all, from, base) => {
        const { log, aborts, undone } = play(all, base);
        const fetched = log.slice(from);
        const listed = aborts.filter(({ marker }) => fetched.includes(marker));
        assert.deepEqual(
          abortedRecords(fetched, listed),
          fetched.filter((each) => undone.has(each)),
        );
      }),
      { numRuns: 500 },
    );
  });
});
