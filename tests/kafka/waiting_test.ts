import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { InternalConnection } from "../../src/deps/kafkajs.ts";
import { runKafkaTool } from "../../tools/kafka/java.ts";
import { describe, it } from "../support/bdd.ts";
import { patch, quickReports } from "../support/patch.ts";
import { eventually } from "../support/stream.ts";
import { newsTopics } from "../support/topics.ts";

const whole = (docId) => ({ docId, text: "Text", last: true });
const docIds = async (topics) => (await topics.events()).map(({ docId }) => docId);

/** Takes the records out of a fetch's answer (version 11, one partition), and leaves the rest. */
function withoutRecords(answer) {
  const abortedAt = 16 + answer.readInt16BE(14) + 34;
  const recordsAt = abortedAt + 4 + 16 * Math.max(0, answer.readInt32BE(abortedAt)) + 4;
  return Buffer.concat([answer.subarray(0, recordsAt), Buffer.alloc(4)]);
}

describe("the Kafka transport, when it has to wait", () => {
  it("drains past another producer's open transaction, and says what it waits for", async () => {
    using _ = quickReports();
    await using topics = await newsTopics();
    await topics.send(whole("before"));
    const open = await topics.openTransaction(topics.from, [{ key: "no", value: "Text" }]);
    await topics.send(whole("after"));

    const run = topics.start({ drain: true });
    const { message } = await run.waitsFor({ reason: "transaction", topic: topics.from });
    assert.match(message, new RegExp(`at offset 1 of partition 0 of "${topics.from}"`));
    await open.abort();
    await run.done;
    assert.deepEqual(await docIds(topics), ["before", "after"]);
    assert.equal(run.metrics.waits.size, 0);
  });

  it("reports a transaction on the state topic, with a command that frees it", async () => {
    using _ = quickReports();
    await using topics = await newsTopics();
    await topics.drain();
    await topics.openTransaction(topics.stateTopic, [{ key: "checkpoint", value: "damaged" }]);
    await topics.send(whole("a"));

    const run = topics.start({ drain: true });
    const { message } = await run.waitsFor({ reason: "transaction", topic: topics.stateTopic });
    assert.match(
      await run.metrics.render(),
      /^docl_waiting_seconds\{reason="transaction".* [1-9]/m,
    );
    const args = message.split("kafka-transactions.sh ")[1].split(" ");
    await runKafkaTool("org.apache.kafka.tools.TransactionsCommand", { args });
    assert.equal((await run.done).events, 1);
  });

  it("commits nothing until the output is free too, after a wait for the state topic", async () => {
    using _ = quickReports();
    await using topics = await newsTopics();
    await topics.drain();
    const onState = await topics.openTransaction(topics.stateTopic, [{ key: "k", value: "v" }]);
    const onOutput = await topics.openTransaction(topics.to, [{ value: "{}" }]);
    await topics.send(whole("a"));

    const run = topics.start({ drain: true });
    await run.waitsFor({ reason: "transaction", topic: topics.stateTopic });
    await onState.abort();
    // One wait is the partition's, and the other the watch on the output.
    await run.until(({ waits }) =>
      [...waits].filter(({ topic }) => topic === topics.to).length === 2
    );
    assert.equal(run.metrics.totals.events, 0);
    await onOutput.abort();
    assert.equal((await run.done).events, 1);
  });

  it("reports a transaction that holds up the consumers of its events", async () => {
    using _ = quickReports();
    await using topics = await newsTopics({ partitions: 2 });
    await topics.drain();
    const open = await topics.openTransaction(topics.to, [{ partition: 1, value: "{}" }]);
    const run = topics.start();
    await run.waitsFor({ reason: "transaction", topic: topics.to, partition: 1, offset: 0 });
    await open.abort();
    await eventually(() => run.metrics.waits.values().every(({ topic }) => topic !== topics.to));
  });

  it("takes no empty answer for a compacted gap", async () => {
    using _ = quickReports();
    await using topics = await newsTopics();
    await topics.send(whole("a"));
    await topics.drain();
    await topics.send(whole("b"));

    const emptying = patch(
      InternalConnection.prototype,
      "send",
      (real) =>
        function ({ request, response, ...rest }) {
          const decode = (answer) =>
            response.decode(request.apiName === "Fetch" ? withoutRecords(answer) : answer);
          return real.call(this, { request, response: { ...response, decode }, ...rest });
        },
    );
    const run = topics.start({ drain: true });
    try {
      const { message } = await run.waitsFor({ topic: topics.stateTopic, offset: 0 });
      assert.match(message, /answers with nothing/);
    } finally {
      emptying[Symbol.dispose]();
    }
    await run.done;
    assert.deepEqual(await docIds(topics), ["a", "b"]);
  });
});
