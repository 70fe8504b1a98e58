import assert from "node:assert/strict";
import { followTopic } from "../../src/transports/kafka/follow.ts";
import { describe, it } from "../support/bdd.ts";
import { eventually } from "../support/stream.ts";
import { newsTopics } from "../support/topics.ts";

function follow({ brokers, from }, options = {}) {
  const stopper = new AbortController();
  const [values, states] = [[], []];
  const done = followTopic({ brokers }, {
    topic: from,
    signal: stopper.signal,
    onRecords: (records) => void values.push(...records.map(({ value }) => `${value}`)),
    onConnected: (state) => states.push(state),
    ...options,
  });
  const has = (value) => eventually(() => values.includes(value));
  return { values, states, done, has, [Symbol.asyncDispose]: () => (stopper.abort(), done) };
}

const records = (...values) => values.map((value) => ({ value }));

describe("followTopic", () => {
  it("reads recent history and then all that is committed, in added partitions too", async () => {
    await using topics = await newsTopics();
    await topics.sendRaw(records("old", "recent"));
    await using reader = follow(topics, { history: 1, refreshMs: 500 });
    await reader.has("recent");
    await (await topics.openTransaction(topics.from, records("aborted"))).abort();
    await (await topics.openTransaction(topics.from, records("committed"))).commit();
    await reader.has("committed");
    await topics.grow(2);
    await topics.sendRaw(records("a", "b").map((record) => ({ ...record, partition: 1 })));
    await reader.has("b");
    assert.deepEqual(reader.values, ["recent", "committed", "a", "b"]);
  });

  it("starts all partitions at one time, and says that it left records unread", async () => {
    await using topics = await newsTopics({ partitions: 2 });
    const now = Date.now();
    const at = (partition) => (ago) => ({ partition, timestamp: `${now - ago}`, value: `${ago}` });
    await topics.sendRaw([...[50, 40, 30, 10].map(at(0)), ...[900, 800, 20].map(at(1))]);
    let isTruncated = false;
    await using reader = follow(topics, { history: 4, onTruncated: () => isTruncated = true });
    await Promise.all([reader.has("10"), reader.has("20")]);
    assert.deepEqual([reader.values.sort(), isTruncated], [["10", "20", "30", "40"], true]);
  });

  it("reconnects, and starts a recreated topic from its beginning", async () => {
    await using topics = await newsTopics();
    await topics.sendRaw(records("old"));
    await using reader = follow(topics);
    await reader.has("old");
    await topics.recreate(topics.from);
    await topics.sendRaw(records("a", "b"));
    await reader.has("b");
    assert.deepEqual(reader.values, ["old", "a", "b"]);
    assert.deepEqual(reader.states, [true, false, true]);
  });

  it("rejects for a missing topic, and with its listener", async () => {
    await using topics = await newsTopics();
    await assert.rejects(follow({ ...topics, from: "no-such-topic" }).done, /does not exist/);
    await topics.sendRaw(records("a"));
    const onRecords = () => Promise.reject(new Error("no room"));
    await assert.rejects(follow(topics, { onRecords }).done, /no room/);
  });
});
