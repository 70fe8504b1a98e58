import assert from "node:assert/strict";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { createClient } from "../../../src/transports/kafka/client/connection.ts";
import { loadKafkaJS } from "../../../src/transports/kafka/client/load.ts";
import { InternalRequestQueue } from "../../../src/deps/kafkajs.ts";
import { describe, it } from "../../support/bdd.ts";
import { testBroker, uniqueName } from "../../support/broker.ts";
import { cuttingProxy } from "./proxy.ts";
import { newTopic, readUntil, withPlainKafkaJS } from "./support.ts";

/** The first transaction to start is the last to abort, so the broker lists them out of order. */
async function writeOverlappingAborts(connection, topic) {
  const producers = [];
  for (const name of ["outer", "inner"]) {
    const producer = (await createClient(connection)).producer({
      transactionalId: uniqueName(name),
      idempotent: true,
    });
    await producer.connect();
    producers.push(producer);
  }
  const send = (to, value) => to.send({ topic, messages: [{ value }] });
  const outer = await producers[0].transaction();
  await send(outer, "aborted by outer");
  const inner = await producers[1].transaction();
  await send(inner, "aborted by inner");
  await inner.abort();
  const kept = await producers[1].transaction();
  await send(kept, "committed");
  await kept.commit();
  await outer.abort();
  const last = await producers[0].transaction();
  await send(last, "last");
  await last.commit();
  await Promise.all(producers.map((producer) => producer.disconnect()));
}

/** Counts how often an idle connection wakes to look at its empty queue. */
async function idleWakeUps(Kafka, Queue, brokers) {
  const admin = new Kafka({ brokers, logLevel: 0 }).admin();
  await admin.connect();
  const { checkPendingRequests } = Queue.prototype;
  let wakeUps = 0;
  Queue.prototype.checkPendingRequests = function () {
    wakeUps++;
    checkPendingRequests.call(this);
  };
  await sleep(300);
  Queue.prototype.checkPendingRequests = checkPendingRequests;
  await admin.disconnect();
  return wakeUps;
}

/** Asks the cluster about itself once more after an answer was cut, and says how that went. */
async function askAfterCut(Kafka, brokers, proxy) {
  const socketFactory = ({ onConnect }) => net.connect(proxy.port, "127.0.0.1", onConnect);
  const settings = { brokers, socketFactory, requestTimeout: 1000, retry: { retries: 0 } };
  const admin = new Kafka({ ...settings, logLevel: 0 }).admin();
  await admin.connect();
  await admin.describeCluster();
  proxy.cutNextAnswer();
  await admin.describeCluster().catch(() => {});
  await sleep(50);
  const outcome = await admin.describeCluster().then(() => "answered", () => "failed");
  await admin.disconnect();
  return outcome;
}

async function connectPastSilence(Kafka, brokers) {
  const silent = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const all = [`127.0.0.1:${silent.addr.port}`, ...brokers];
  const settings = { brokers: all, connectionTimeout: 700, requestTimeout: 1000 };
  const admin = new Kafka({ ...settings, logLevel: 0 }).admin();
  const outcome = await admin.connect().then(() => admin.describeCluster())
    .then(() => "answered", () => "failed");
  await admin.disconnect();
  silent.close();
  return outcome;
}

describe("KafkaJS's faults, on a real broker", () => {
  it("hides overlapping aborted transactions, which KafkaJS alone lets through", async () => {
    const connection = await testBroker();
    const topic = await newTopic(connection);
    await writeOverlappingAborts(connection, topic);

    const fixed = await readUntil(connection, topic, (all) => all.at(-1).value === "last");
    assert.deepEqual(fixed.map(({ value }) => value), ["committed", "last"]);

    const plain = await withPlainKafkaJS(`
      const client = new kafkajs.Kafka({ ...${JSON.stringify(connection)}, logLevel: 0 });
      const consumer = client.consumer({ groupId: "${uniqueName("plain")}" });
      await consumer.subscribe({ topic: "${topic}", fromBeginning: true });
      const values = [];
      await new Promise((done) => consumer.run({
        async eachMessage({ message }) {
          if (values.push(String(message.value)) && values.at(-1) === "last") done();
        },
      }));
      console.log(JSON.stringify(values));`);
    assert.deepEqual(plain, ["aborted by outer", "committed", "last"]);
  });

  it("lets an idle connection rest, where KafkaJS alone spins", async () => {
    const { brokers } = await testBroker();
    const { Kafka } = await loadKafkaJS();
    assert.equal(await idleWakeUps(Kafka, InternalRequestQueue, brokers), 0);

    const deps = new URL("../../../src/deps/kafkajs.ts", import.meta.url);
    const plain = await withPlainKafkaJS(`
      import { InternalRequestQueue } from "${deps}";
      const count = ${idleWakeUps};
      const brokers = ${JSON.stringify(brokers)};
      console.log(String(await count(kafkajs.Kafka, InternalRequestQueue, brokers)));`);
    assert.ok(plain > 1, `it woke ${plain} times`);
  });

  it("recovers from an answer that was cut in half, which KafkaJS alone does not", async () => {
    const { brokers } = await testBroker();
    using proxy = await cuttingProxy(brokers[0]);
    assert.equal(await askAfterCut((await loadKafkaJS()).Kafka, brokers, proxy), "answered");

    const plain = await withPlainKafkaJS(`
      import net from "node:net";
      import { cuttingProxy } from "${import.meta.resolve("./proxy.ts")}";
      process.on("uncaughtException", () => (console.log('"crashed"'), Deno.exit(0)));
      const brokers = ${JSON.stringify(brokers)};
      const proxy = await cuttingProxy(brokers[0]);
      console.log(JSON.stringify(await (${askAfterCut})(kafkajs.Kafka, brokers, proxy)));`);
    // Which of the two depends on the bytes that it misreads.
    assert.match(plain, /crashed|failed/);
  });

  it("goes on to the next address when one is silent, which KafkaJS alone does not", async () => {
    const { brokers } = await testBroker();
    assert.equal(await connectPastSilence((await loadKafkaJS()).Kafka, brokers), "answered");

    const plain = await withPlainKafkaJS(`
      const connect = ${connectPastSilence};
      console.log(JSON.stringify(await connect(kafkajs.Kafka, ${JSON.stringify(brokers)})));`);
    assert.equal(plain, "failed");
  });

  it("still drains a queue of requests that wait their turn", async () => {
    const connection = await testBroker();
    const topic = await newTopic(connection);
    const producer = (await createClient(connection)).producer({ maxInFlightRequests: 1 });
    await producer.connect();
    const sends = Array.from(
      { length: 20 },
      () => producer.send({ topic, messages: [{ value: "x" }] }),
    );
    const offsets = (await Promise.all(sends)).map(([{ baseOffset }]) => baseOffset);
    await producer.disconnect();
    assert.equal(new Set(offsets).size, 20);
  });
});
