// deno-lint-ignore-file no-import-prefix
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import encodeMessageSet from "npm:kafkajs@2.2.4/src/protocol/messageSet/index.js";
import encodeRecord from "npm:kafkajs@2.2.4/src/protocol/recordBatch/record/v0/index.js";
import batchFormat from "npm:kafkajs@2.2.4/src/protocol/recordBatch/v0/index.js";
import { splitBatches } from "../../../src/transports/kafka/client/record_batches.ts";
import { DECODERS } from "../../../src/transports/kafka/client/requests.ts";
import { describe, it } from "../../support/bdd.ts";
import { fc } from "../../support/property.ts";

const bytes = fc.option(fc.uint8Array({ maxLength: 200 }).map((some) => Buffer.from(some)));
const record = fc.record({
  gap: fc.nat(200),
  timestamp: fc.nat(2 ** 30).map((n) => n * 1999),
  key: bytes,
  value: bytes,
  headers: fc.option(fc.tuple(fc.string({ unit: "grapheme" }), bytes.filter(Boolean)))
    .map((header) => header ? [header] : []),
});
const batch = fc.record({ records: fc.array(record), removed: fc.nat(3), compression: fc.nat(1) });

/** A batch as KafkaJS writes it, with gaps and a removed tail such as compaction leaves. */
async function write({ records, removed, compression }, firstOffset) {
  const firstTimestamp = 2 ** 40;
  let offset = firstOffset;
  const expected = records.map(({ gap, ...rest }) => ({ offset: offset += 1 + gap, ...rest }));
  const { buffer } = await batchFormat.RecordBatch({
    compression,
    firstOffset,
    firstTimestamp,
    lastOffsetDelta: offset + removed - firstOffset,
    records: expected.map(({ offset, timestamp, key, value, headers }) =>
      encodeRecord({
        offsetDelta: offset - firstOffset,
        timestampDelta: timestamp - firstTimestamp,
        key,
        value,
        headers: Object.fromEntries(headers),
      })
    ),
  });
  return { buffer, records: expected, end: offset + removed + 1 };
}

describe("splitBatches", () => {
  it("reads the whole batches of a fetch that is cut anywhere, empty ones too", async () => {
    const property = fc.asyncProperty(fc.array(batch), fc.nat(3000), async (batches, cut) => {
      const written = [];
      for (const one of batches) written.push(await write(one, written.at(-1)?.end ?? 2 ** 40));
      const log = Buffer.concat(written.map(({ buffer }) => buffer));
      let length = 0;
      const whole = written.filter(({ buffer }) => (length += buffer.length) <= cut);

      const found = splitBatches(log.subarray(0, cut), DECODERS);
      assert.deepEqual(found.map(({ end }) => end), whole.map(({ end }) => end));
      for (const [i, one] of found.entries()) {
        assert.deepEqual(await one.records(), whole[i].records);
      }
    });
    await fc.assert(property, { seed: 1 });
  });

  it("reads the format from before Kafka 0.11", async () => {
    const entries = [{ key: "a", value: "Text", timestamp: 5 }];
    const { buffer } = encodeMessageSet({ messageVersion: 1, compression: 0, entries });
    buffer.writeBigInt64BE(7n);
    const [batch] = splitBatches(buffer, DECODERS);
    const [{ offset, timestamp, value }] = await batch.records();
    assert.deepEqual([batch.end, offset, timestamp, `${value}`], [8, 7, 5, "Text"]);
  });
});
