// Part 0 starts a version of a document, so whatever continues one must have another number.
import assert from "node:assert/strict";
import { MAX_ID_LENGTH } from "../../src/events/limits.ts";
import { encodeProgress, StateReader } from "../../src/transports/kafka/checkpoint.ts";
import { describe, it } from "../support/bdd.ts";
import { fakeTagger } from "../support/fake_tagger.ts";
import { fc } from "../support/property.ts";
import { collect, outline, runFake } from "../support/stream.ts";
import { newsTopics } from "../support/topics.ts";

const HOUR = 3_600_000;
const told = (event) => event.kind === "retraction" ? `retract ${event.docId}` : outline(event);

/** A partition that restarts for each `run`, from the state records that Kafka would hold. */
function partitionOf({ partition, ...options } = {}) {
  const state = new StateReader();
  let next = 0;
  /** A number is a time of quiet, and `null` a tombstone for `a`. */
  async function run(...steps) {
    const events = [], { documents, unreadable } = state.decode();
    assert.deepEqual(unreadable, []);
    const resume = { checkpoint: { next, pending: [] }, documents };
    const batches = steps.map((step) => {
      if (typeof step === "number") return { records: [], waitedMs: step };
      const offset = next++, position = { topic: "in", partition: 0, offset };
      const { key, ...value } = step ?? {};
      const content = step ? { key, value: JSON.stringify(value) } : { key: "a", value: null };
      return { records: [{ offset, position, ...content }] };
    });
    function publish({ events: published, progress }) {
      events.push(...published);
      for (const record of encodeProgress(progress, { group: "g", topic: "in" })) state.add(record);
    }
    const channel = { name: "in", resume, partition, read: () => batches, publish };
    await runFake({ run: ({ process }) => process(channel) }, options);
    return events;
  }
  return { state, run, told: async (...steps) => (await run(...steps)).map(told) };
}

describe("a tombstone", () => {
  it("retracts the article that last had its key, also after a restart", async () => {
    const { told } = partitionOf(), article = (id) => ({ key: "a", id, title: "Floods" });
    assert.deepEqual(await told(article("w1"), null), ["w1#0 last 0", "retract w1"]);
    await told(article("w2"));
    assert.deepEqual(await told(null), ["retract w2"]);
    await told(article("a"));
    assert.deepEqual(await told(null), ["retract a"]);
  });
});

describe("a document that goes on", () => {
  it("after hours of quiet and a restart has its next part, with or without seq", async () => {
    for (const seq of [(n) => n, () => undefined]) {
      const { told, state } = partitionOf();
      const message = (n, last?) => ({ docId: "a", seq: seq(n), text: `Text ${n}`, last });
      assert.deepEqual(await told(message(0), HOUR, HOUR, message(1), HOUR, HOUR), [
        "a#0 idle 0",
        "a#1 idle 1",
      ]);
      assert.deepEqual(state.decode().documents.get("a").earlier, []);
      assert.deepEqual(await told(message(2, true)), ["a#2 last 2"]);
      assert.equal(state.decode().documents.size, 0);
    }
  });

  it("is a new version if its first seq comes again after that long", async () => {
    const { told, state } = partitionOf();
    const message = (text, last?) => ({ docId: "a", seq: 0, text, last });
    assert.deepEqual(await told(message("False"), HOUR, HOUR, message("True", true)), [
      "a#0 idle 0",
      "a#0 last 0",
    ]);
    assert.equal(state.decode().documents.size, 0);
  });

  it("among more documents than the window can even count has no second part 0", async () => {
    const count = 9000, id = (i) => `${i % count}`.padEnd(MAX_ID_LENGTH, "-");
    const messages = Array.from({ length: 2 * count }, (_, i) => ({
      docId: id(i),
      seq: Math.floor(i / count),
      text: "a",
    }));
    const { events } = await collect(messages, { window: { maxOpen: 10, maxRemembered: 10 } });
    assert.equal(events.length, 2 * count);
    assert.ok(events.some(({ missing }) => missing.length > 0));
    assert.ok(events.every(({ part, messages }) => part === messages[0].seq));
  });

  it("with no key, in any partitions, has no part's number twice", async () => {
    const spread = fc.array(fc.nat(2), { minLength: 1, maxLength: 8 });
    await fc.assert(
      fc.asyncProperty(spread, fc.boolean(), fc.boolean(), async (places, hasSeq, hasLast) => {
        const parts = [];
        for (const index of [0, 1, 2]) {
          const { run } = partitionOf({
            partition: { index, count: 3 },
            window: { maxMessages: 2 },
          });
          const messages = places.map((_, seq) => ({
            docId: "a",
            text: "a",
            seq: hasSeq ? seq : undefined,
            last: hasLast && seq === places.length - 1,
          })).filter((_, seq) => places[seq] === index);
          parts.push(...(await run(...messages)).map(({ part }) => part));
        }
        assert.equal(new Set(parts).size, parts.length);
        if (hasSeq) assert.ok(parts.includes(0));
      }),
    );
  });

  it("over a topic's partitions is numbered by seq", async () => {
    await using topics = await newsTopics({ partitions: 3 });
    await topics.sendRaw([0, 1, 2].map((seq) => ({
      partition: seq,
      value: JSON.stringify({ docId: "a", seq, text: "a" }),
    })));
    await topics.drain();
    assert.deepEqual((await topics.events()).map(({ part }) => part).sort(), [0, 1, 2]);
  });

  it("after a tombstone starts anew, and what was open goes out before the retraction", async () => {
    const message = { docId: "a", text: "a" };
    assert.deepEqual(await partitionOf().told(message, null, message), [
      "a#0 end 0",
      "retract a",
      "a#0 end 0",
    ]);
  });
});

describe("with onlyWatched, a correction", () => {
  const tagger = fakeTagger({
    after: (groups) => groups.forEach((group) => group.name === "Varga" && (group.watched = "w")),
  });
  const version = (id, name) => ({ id, title: `${name} held` });

  it("that drops the watched name retracts the article once, also after a restart", async () => {
    const { told, state } = partitionOf({ tagger, onlyWatched: true });
    assert.deepEqual(await told(version("a", "Varga"), version("b", "Lund")), ["a#0 last 0"]);
    const corrections = [version("a", "Lund"), version("b", "Berg"), version("a", "Berg")];
    assert.deepEqual(await told(...corrections), ["retract a"]);
    assert.equal(state.decode().documents.size, 0);
  });

  it("is not mistaken for a later part without that name", async () => {
    const { told } = partitionOf({ tagger, onlyWatched: true });
    const [first, second] = ["Varga", "Lund"].map((text) => ({ docId: "a", text }));
    assert.deepEqual(await told(first, HOUR, second), ["a#0 idle 0"]);
  });
});
