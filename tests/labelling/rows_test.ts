import assert from "node:assert/strict";
import { LONGEST_ROW } from "../../src/network/network.ts";
import { batchByLength, rowsAround, rowsOf } from "../../src/labelling/rows.ts";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";

describe("rowsOf", () => {
  it("gives each token to exactly one row, which is short enough and within its sentence", async () => {
    await fc.assert(fc.property(fc.nat(50), fc.nat(900), (start, length) => {
      const rows = rowsOf([{ start, end: start + length }]);
      let next = start;
      for (const row of rows) {
        assert.equal(row.own.start, next);
        assert.ok(start <= row.start && row.start <= row.own.start && row.own.end <= row.end);
        assert.ok(row.end - row.start <= LONGEST_ROW && row.end <= start + length);
        next = row.own.end;
      }
      assert.equal(next, start + length);
      if (length <= LONGEST_ROW) assert.equal(rows.length, Math.sign(length));
    }));
  });
});

describe("rowsAround", () => {
  it("covers exactly what is within reach of a wanted token, in its own sentence", async () => {
    await fc.assert(
      fc.property(
        fc.array(fc.nat(39)),
        fc.nat(40),
        fc.integer({ min: 1, max: 9 }),
        (wanted, border, reach) => {
          const rows = rowsAround(
            [{ start: 0, end: border }, { start: border, end: 40 }],
            (token) => wanted.includes(token),
            reach,
          );
          const tokens = [...Array(40).keys()];
          assert.deepEqual(
            rows.flatMap(({ own }) => tokens.slice(own.start, own.end)),
            tokens.filter((token) =>
              wanted.some((other) =>
                Math.abs(other - token) <= reach && other < border === token < border
              )
            ),
          );
          assert.ok(rows.every(({ start, end }) => end <= border || start >= border));
        },
      ),
    );
  });
});

describe("batchByLength", () => {
  it("keeps every item, longest first, within the limits", async () => {
    await fc.assert(
      fc.property(fc.array(fc.integer({ min: 1, max: 60 }), { maxLength: 80 }), (lengths) => {
        const batches = batchByLength(lengths, (length) => length, { tokens: 100, padding: 9 });
        assert.deepEqual(batches.flat(), lengths.toSorted((a, b) => b - a));
        for (const batch of batches) {
          assert.ok(batch.length * batch[0] <= 100);
          assert.ok(batch.reduce((padding, length) => padding + batch[0] - length, 0) <= 9);
        }
      }),
    );
  });
});
