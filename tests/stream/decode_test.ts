import assert from "node:assert/strict";
import { Outage, Refusal } from "../../src/events/codec.ts";
import { jsonCodec } from "../../src/events/json_codec.ts";
import { Metrics } from "../../src/stream/metrics.ts";
import { describe, it } from "../support/bdd.ts";
import { collectRecords, eventually, outline } from "../support/stream.ts";

const RECORDS = ["a", "b", "c"].map((docId) => ({ value: { docId, text: "Text", last: true } }));
const resume = { checkpoint: { next: 0, pending: [] }, documents: new Map() };

/** JSON, except that it answers for document b as `answer` says. */
const codecWith = (answer) => ({
  ...jsonCodec,
  decodeValue(bytes, record) {
    const value = jsonCodec.decodeValue(bytes, record);
    return value.docId === "b" ? answer(value) : value;
  },
});

describe("a pipeline's codec", () => {
  it("is waited for through an outage, with a warning and no dead letter", async () => {
    let failures = 2;
    const codec = codecWith((value) =>
      failures-- > 0 ? Promise.reject(new Outage("away")) : Promise.resolve(value)
    );
    const { events, deadLetters, warnings } = await collectRecords(RECORDS, { codec });
    assert.deepEqual(events.map(outline), ["a#0 last 0", "b#0 last 0", "c#0 last 0"]);
    assert.deepEqual([deadLetters, warnings], [[], ["waiting: away"]]);
  });

  it("leaves the record to the next run when a stop comes during an outage", async () => {
    const [stop, metrics] = [new AbortController(), new Metrics()];
    const codec = codecWith(() => Promise.reject(new Outage("away")));
    const running = collectRecords(RECORDS, { codec, resume, metrics, signal: stop.signal });
    await eventually(() => metrics.waits.size === 1);
    stop.abort();
    const { deadLetters, progress } = await running;
    assert.ok((progress?.checkpoint.next ?? 0) <= 1);
    assert.deepEqual([deadLetters, metrics.waits.size], [[], 0]);
  });

  it("makes a dead letter of a bad record, and ends the run on any other error", async () => {
    const codec = codecWith(() => Promise.resolve(new Refusal("encoding", "bad")));
    const { events, deadLetters } = await collectRecords(RECORDS, { codec });
    assert.deepEqual([events.length, deadLetters.map(({ reason }) => reason)], [2, ["bad"]]);
    const broken = codecWith(() => Promise.reject(new Error("forbidden")));
    await assert.rejects(collectRecords(RECORDS, { codec: broken, resume }), /forbidden/);
  });

  it("may give 64-bit numbers, which keep their digits", async () => {
    const large = 2n ** 62n + 1n;
    const codec = codecWith((value) => ({ ...value, docId: large, meta: [large] }));
    const { events: [, { docId, messages }] } = await collectRecords(RECORDS, { codec });
    assert.deepEqual([docId, JSON.stringify(messages[0].meta)], [`${large}`, `[${large}]`]);
  });
});
