import assert from "node:assert/strict";
import { InternalBroker } from "../../src/deps/kafkajs.ts";
import { ensureTopic } from "../../src/transports/kafka/client/topics.ts";
import { describe, it } from "../support/bdd.ts";
import { fakeTagger } from "../support/fake_tagger.ts";
import { eventually, outline } from "../support/stream.ts";
import { newsTopics } from "../support/topics.ts";

const whole = (docId) => ({ docId, text: "Text", last: true });

describe("the Kafka transport, when it cannot simply carry on", () => {
  it("stops at a checkpoint of a later version, unless told to discard it", async () => {
    await using topics = await newsTopics();
    await topics.send(whole("a"));
    await topics.drain();
    await topics.sendRaw([{ key: "checkpoint", value: '{"version":99}' }], topics.stateTopic);
    await topics.send(whole("b"));

    await assert.rejects(
      topics.drain(),
      /"checkpoint" in partition 0 .* version 99.*--discard-checkpoint/,
    );
    await topics.drain({ discardCheckpoint: true });
    await topics.drain();
    assert.deepEqual((await topics.events()).map(outline), ["a#0 last 0", "b#0 last 0"]);
  });

  it("joins the group afresh when KafkaJS gives up on a rejoin without a word", async () => {
    await using topics = await newsTopics();
    await topics.send(whole("a"));
    const run = topics.start({ sessionTimeoutMs: 2000 });
    await run.until(({ totals }) => totals.events === 1);

    using restore = new DisposableStack();
    const failOnce = (request, fields) => {
      const broker = InternalBroker.prototype, real = broker[request];
      restore.defer(() => broker[request] = real);
      broker[request] = () => {
        broker[request] = real;
        return Promise.reject(Object.assign(new Error(`${request} failed`), fields));
      };
    };
    failOnce("heartbeat", { type: "UNKNOWN_MEMBER_ID" });
    failOnce("joinGroup", { retriable: true });
    const assignments = () => run.logs.filter(({ message }) => message === "assigned partitions");
    await run.until(() => assignments().length === 2);
    assert.ok(run.logs.some(({ message }) => /has not been heard from for 9 s/.test(message)));

    await topics.send(whole("b"));
    await run.until(({ totals }) => totals.events === 2);
    await run.stop();
    assert.deepEqual((await topics.events()).map(outline), ["a#0 last 0", "b#0 last 0"]);
  });

  it("stops when retention has deleted an open document, unless told to skip it", async () => {
    await using topics = await newsTopics();
    await topics.send(
      { docId: "a", seq: 0, text: "Lost" },
      { docId: "a", seq: 1, text: "Kept" },
      whole("b"),
    );
    const run = topics.start({}, { window: { idleMs: 600_000 } });
    await run.until(({ totals }) => totals.events === 1);
    await run.stop();
    await topics.admin.deleteTopicRecords({
      topic: topics.from,
      partitions: [{ partition: 0, offset: "1" }],
    });

    await assert.rejects(topics.drain(), /lost offsets 0 to 0 to retention.*--skip-deleted/);
    await topics.drain({ skipDeleted: true });
    const events = await topics.events();
    assert.deepEqual(events.map(outline), ["b#0 last 0", "a#0 end 1"]);
    assert.deepEqual(events[1].missing, [0]);
  });

  it("stops when retention overtakes it while it runs", async () => {
    await using topics = await newsTopics();
    for (let i = 0; i < 8; i++) await topics.send({ ...whole(`d${i}`), text: "x".repeat(600_000) });
    const gate = Promise.withResolvers();
    let isTagging = false;
    const run = topics.start({}, {
      tagger: fakeTagger({ before: () => (isTagging = true, gate.promise) }),
    });
    await run.until(() => isTagging);
    await topics.admin.deleteTopicRecords({
      topic: topics.from,
      partitions: [{ partition: 0, offset: "7" }],
    });
    gate.resolve();
    await assert.rejects(run.done, /to 6 to retention.*--skip-deleted/);
  });

  it("follows an operator's reset of the group's offsets", async () => {
    await using topics = await newsTopics();
    await topics.send(whole("a"), whole("b"));
    await topics.drain();
    const partitions = [{ partition: 0, offset: "1" }];
    await topics.admin.setOffsets({ groupId: topics.group, topic: topics.from, partitions });
    await topics.drain();
    await topics.drain();
    const events = await topics.events();
    assert.deepEqual(events.map(({ docId }) => docId), ["a", "b", "b"]);
    assert.equal(events[1].id, events[2].id);
  });

  it("takes up partitions that were added to the input", async () => {
    await using topics = await newsTopics();
    await topics.drain();
    await topics.admin.createPartitions({ topicPartitions: [{ topic: topics.from, count: 2 }] });
    await eventually(() =>
      topics.admin.fetchTopicOffsets(topics.from).then(({ length }) => length === 2, () => false)
    );
    await topics.sendRaw([{ key: "a", value: "Text", partition: 1 }]);
    assert.equal((await topics.drain()).events, 1);
  });

  it("refuses a missing input topic, and a state topic that is not compacted", async () => {
    await using topics = await newsTopics();
    await assert.rejects(topics.drain({ from: "no-such-topic" }), /"no-such-topic" does not exist/);
    await ensureTopic(topics.admin, topics.stateTopic, { partitions: 1 });
    await assert.rejects(topics.drain(), /cleanup.policy=delete.*Set it to compact/);
  });

  it("stops when the tagger fails, and commits nothing for what it held", async () => {
    await using topics = await newsTopics();
    await topics.send(whole("a"));
    const tagger = fakeTagger({ before: () => Promise.reject(new Error("no engine")) });
    await assert.rejects(topics.drain({}, { tagger }), /no engine/);
    assert.deepEqual(await topics.committed(), [0]);
    assert.equal((await topics.drain()).events, 1);
  });
});
