import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
// deno-lint-ignore no-import-prefix
import lz4 from "npm:lz4js@0.2.0";
// deno-lint-ignore no-import-prefix
import xxh32 from "npm:lz4js@0.2.0/xxh32.js";
import { createCluster } from "../../src/transports/kafka/client/connection.ts";
import { loadKafkaJS } from "../../src/transports/kafka/client/load.ts";
import { ensureTopic } from "../../src/transports/kafka/client/topics.ts";
import { describe, it } from "../support/bdd.ts";
import { patch } from "../support/patch.ts";
import { newsTopics } from "../support/topics.ts";

const json = (fields) => JSON.stringify({ text: "Text", ...fields });
const headersOf = ({ headers }) => headers.map(([name, value]) => [name, value.toString("hex")]);

/** A frame with a checksum after each block. The broker verifies them all. */
function lz4WithChecksums(bytes) {
  const word = (value) => Buffer.from(Uint32Array.of(value).buffer);
  const hash = (some) => xxh32.hash(0, some, 0, some.length);
  const descriptor = Buffer.of(0x70, 0x40);
  const parts = [word(0x184d2204), descriptor, Buffer.of(hash(descriptor) >> 8)];
  for (let at = 0; at < bytes.length; at += 30_000) {
    const frame = Buffer.from(lz4.compress(bytes.subarray(at, at + 30_000)));
    const block = frame.subarray(11, -4);
    parts.push(frame.subarray(7, 11), block, word(hash(block)));
  }
  return Buffer.concat([...parts, word(0)]);
}

/** Has KafkaJS write a codec with `compress`. */
async function writing(type, compress) {
  const { CompressionCodecs } = await loadKafkaJS();
  return patch(CompressionCodecs, type, (real) => () => ({
    ...real(),
    compress: ({ buffer }) => compress(buffer),
  }));
}

describe("records on Kafka", () => {
  it("are read from a batch of 150,000", async () => {
    await using topics = await newsTopics();
    const messages = Array.from({ length: 150_000 }, () => ({ value: null }));
    messages.push({ key: "a", value: json({ last: true }) });
    // Straight to the broker: KafkaJS's producer takes quadratic time to group so many.
    const cluster = await createCluster({ brokers: topics.brokers });
    await cluster.connect();
    await cluster.addTargetTopic(topics.from);
    const [{ leader }] = cluster.findTopicPartitionMetadata(topics.from);
    await (await cluster.findBroker({ nodeId: leader })).produce({
      topicData: [{
        topic: topics.from,
        partitions: [{ partition: 0, firstSequence: 0, messages }],
      }],
      compression: 1,
    });
    await cluster.disconnect();
    const run = topics.start({}, { articles: false });
    await run.until(({ totals }) => totals.events === 1);
    assert.equal((await run.stop()).tombstones, 150_000);
  });

  it("are read from lz4 with block checksums", async () => {
    await using topics = await newsTopics();
    const values = Array.from({ length: 2000 }, (_, i) => `Ferry ${i} left Málaga for Tangier.`);
    using _ = await writing(3, lz4WithChecksums);
    await topics.sendRaw(values.map((value) => ({ value })), topics.from, { compression: 3 });
    assert.deepEqual((await topics.read(topics.from)).map(({ value }) => `${value}`), values);
  });

  it("give an event the latest of their times, or the broker's if the topic says so", async () => {
    const records = [2000, 1000].map((timestamp, seq) => ({
      key: "a",
      value: json({ seq }),
      timestamp,
    }));
    const [created, appended] = await Promise.all(
      ["CreateTime", "LogAppendTime"].map(async (type) => {
        const config = { "message.timestamp.type": type, "retention.ms": "-1" };
        await using topics = await newsTopics({ config });
        await topics.sendRaw(records);
        await topics.drain();
        return Date.parse((await topics.events())[0].time);
      }),
    );
    assert.equal(created, 2000);
    assert.ok(Math.abs(appended - Date.now()) < 600_000);
  });

  it("pass the chosen headers to every chunk, byte for byte, while they fit", async () => {
    await using topics = await newsTopics();
    const config = { "max.message.bytes": "4000" };
    await ensureTopic(topics.admin, topics.to, { partitions: 1, config });
    const trace = Buffer.alloc(1000, 0xfe);
    const headers = { trace, hop: ["a", "b"], secret: "no" };
    await topics.sendRaw([
      ...[0, 1, 2].map((seq) => ({
        key: "a",
        value: json({ seq, text: "x".repeat(1500), last: seq === 2 }),
        headers,
      })),
      { key: "b", value: json({ last: true }), headers: { trace: Buffer.alloc(5000) } },
    ]);
    const run = topics.start({ drain: true }, { passHeaders: ["trace", "hop", "absent"] });
    await run.done;

    const passed = [["trace", trace.toString("hex")], ["hop", "61"], ["hop", "62"]];
    assert.deepEqual((await topics.read(topics.to)).map(headersOf), [passed, passed, passed, []]);
    assert.ok(run.logs.some(({ message }) => /without its headers/.test(message)));
  });

  it("retract an article by a tombstone, in order with its versions", async () => {
    await using topics = await newsTopics();
    const version = (title) => ({ key: "a", value: JSON.stringify({ title }) });
    const tombstone = { key: "a", value: null, headers: { trace: "t" } };
    await topics.sendRaw([version("Ana"), version("Bo"), tombstone]);
    await topics.drain({}, { articles: true, passHeaders: ["trace"] });

    const records = await topics.read(topics.to);
    assert.deepEqual(
      records.map(({ key, value }) => `${key} ${JSON.parse(`${value}`).kind}`),
      ["a document", "a document", "a retraction"],
    );
    assert.deepEqual(headersOf(records[2]), [["trace", "74"]]);
  });
});
