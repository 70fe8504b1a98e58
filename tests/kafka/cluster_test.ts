// What takes a broker of its own: access rules, a quick log cleaner, a quota, and being killed.
import assert from "node:assert/strict";
import { loadKafkaJS } from "../../src/transports/kafka/client/load.ts";
import { ensureTopic } from "../../src/transports/kafka/client/topics.ts";
import { KeyedWriter } from "../../src/transports/kafka/client/writer.ts";
import { startCluster } from "../../tools/kafka/cluster.ts";
import { setProduceQuota } from "../../tools/kafka/quota.ts";
import { describe, it } from "../support/bdd.ts";
import { quickReports } from "../support/patch.ts";
import { eventually, outline, pause } from "../support/stream.ts";
import { newsTopics } from "../support/topics.ts";

let started;
const ownCluster = () =>
  started ??= startCluster({
    listeners: { LOGIN: "SASL_PLAINTEXT" },
    settings: {
      "log.cleaner.backoff.ms": 100,
      "sasl.enabled.mechanisms": "PLAIN",
      "listener.name.login.plain.sasl.jaas.config":
        'org.apache.kafka.common.security.plain.PlainLoginModule required user_docl="secret";',
      "authorizer.class.name": "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
      "super.users": "User:ANONYMOUS",
    },
  });

const COMPACT_AT_ONCE = {
  "cleanup.policy": "compact",
  "segment.ms": "1",
  "min.cleanable.dirty.ratio": "0",
  "delete.retention.ms": "1",
};

describe("the Kafka transport, on a strict and restless broker", () => {
  it("runs with the permissions that the docs list", async () => {
    const { brokers, listeners } = await ownCluster();
    await using topics = await newsTopics({ brokers });
    await topics.drain();
    await topics.send({ docId: "a", text: "Text" }, { docId: "b" });

    const kafka = await loadKafkaJS();
    const allow = (operation, resource, resourceName, pattern = "LITERAL") => ({
      principal: "User:docl",
      host: "*",
      permissionType: kafka.AclPermissionTypes.ALLOW,
      operation: kafka.AclOperationTypes[operation],
      resourceType: kafka.AclResourceTypes[resource],
      resourcePatternType: kafka.ResourcePatternTypes[pattern],
      resourceName,
    });
    const sasl = { mechanism: "plain", username: "docl", password: "secret" };
    const drain = () => topics.drain({ brokers: listeners.LOGIN, sasl });
    await topics.admin.createAcls({
      acl: [
        ...[topics.from, topics.stateTopic].map((name) => allow("READ", "TOPIC", name)),
        ...[topics.to, topics.deadLetter, topics.stateTopic].map((name) =>
          allow("WRITE", "TOPIC", name)
        ),
      ],
    });
    await assert.rejects(drain(), /access to the consumer group/);
    await topics.admin.createAcls({ acl: [allow("READ", "GROUP", topics.group)] });
    await assert.rejects(drain(), /transactional id.*at-least-once/);
    const acl = [allow("WRITE", "TRANSACTIONAL_ID", `${topics.group}.`, "PREFIXED")];
    await topics.admin.createAcls({ acl });
    const { events, deadLetters } = await drain();
    assert.deepEqual([events, deadLetters], [1, 1]);
  });

  it("carries on from a state topic that has been compacted", async () => {
    await using topics = await newsTopics(await ownCluster());
    await ensureTopic(topics.admin, topics.stateTopic, { partitions: 1, config: COMPACT_AT_ONCE });
    const window = { maxMessages: 1 };
    for (let run = 0; run < 3; run++) {
      await topics.send({ docId: "a", text: `Name${run}` });
      await topics.drain({}, { window });
    }
    await eventually(async () => (await topics.read(topics.stateTopic)).length <= 4);
    await topics.send({ docId: "a", text: "Name0", last: true });
    await topics.drain({}, { window });
    const last = (await topics.events()).at(-1);
    assert.deepEqual([outline(last), last.entities[0].stage], ["a#3 last 3", "refined"]);
  });

  it("stops when compaction has taken a message of an open document", async () => {
    const { brokers } = await ownCluster();
    await using topics = await newsTopics({ brokers });
    const run = topics.start({}, { window: { idleMs: 600_000 } });
    for (const text of ["Lost", "Kept"]) await topics.send({ docId: "a", text });
    await topics.send({ docId: "b", text: "Whole", last: true });
    await run.until(({ totals }) => totals.events === 1);
    await run.stop();

    const configEntries = Object.entries(COMPACT_AT_ONCE).map(([name, value]) => ({ name, value }));
    const type = (await loadKafkaJS()).ConfigResourceTypes.TOPIC;
    await topics.admin.alterConfigs({ resources: [{ type, name: topics.from, configEntries }] });
    await eventually(async () => {
      await topics.sendRaw([{ key: "roll", value: null }]);
      return (await topics.read(topics.from))[0].offset > 0;
    });
    await assert.rejects(topics.drain(), /lost offset 0 .*--skip-deleted/);
    await topics.drain({ skipDeleted: true });
    assert.deepEqual((await topics.events()).at(-1).messages.map(({ text }) => text), ["Kept"]);
    await topics.drain();
  });

  it("gets on under a produce quota, and says that it is throttled", async () => {
    await using topics = await newsTopics(await ownCluster());
    const text = "Name met Name. ".repeat(5);
    await topics.send(
      ...Array.from({ length: 4000 }, (_, i) => ({ docId: `${i}`, text, last: true })),
    );
    const clientId = topics.group;
    await setProduceQuota(topics.brokers, { clientId, bytesPerSecond: 20_000 });
    const run = topics.start({ clientId, transactionTimeoutMs: 8000 });
    await run.until(() => run.logs.some(({ message }) => /produce quota/.test(message)));
    const before = run.metrics.totals.events;
    await run.until(({ totals }) => totals.events > before + 100);

    await setProduceQuota(topics.brokers, { clientId });
    await run.until(({ totals }) => totals.events === 4000);
    await run.stop();
    assert.equal((await topics.events()).length, 4000);
  });

  it("says what it waits for while a broker is frozen", async () => {
    using _ = quickReports();
    const { brokers, nodes } = await ownCluster();
    await using topics = await newsTopics({ brokers });
    await topics.send({ docId: "a", text: "Text", last: true });
    const run = topics.start();
    await run.until(({ totals }) => totals.events === 1);
    await nodes[0].freeze(2500);
    await run.waitsFor({ reason: "broker", topic: topics.from, partition: 0, offset: 1 });
    await run.until(({ waits }) => waits.size === 0);
  });

  it("waits an outage out with its open documents, and can be stopped meanwhile", async () => {
    const cluster = await ownCluster();
    const [broker] = cluster.nodes;
    await using topics = await newsTopics({ brokers: cluster.brokers });
    const run = topics.start({ sessionTimeoutMs: 3000 }, { window: { idleMs: 600_000 } });
    await topics.send({ docId: "a", text: "Before" }, { docId: "b", text: "Whole", last: true });
    await run.until(({ totals }) => totals.events === 1);

    const options = { topic: topics.from, patienceMs: 300_000 };
    await using writer = await KeyedWriter.open({ brokers: cluster.brokers }, options);

    await broker.stop("SIGKILL");
    // `produce` outlasts it too.
    const written = writer.write([{ key: "c", value: "{broken" }]);
    await run.until(({ ready }) => !ready);
    await pause(500);
    await broker.start();
    await written;
    await run.until(({ ready }) => ready);
    await topics.send({ docId: "a", text: "After", last: true });
    await run.until(({ totals }) => totals.events === 2);
    const events = await eventually(async () => {
      const events = await topics.events().catch(() => []);
      return events.length >= 2 && events;
    });
    assert.deepEqual(events.map(outline), ["b#0 last 0", "a#0 last 0,1"]);
    assert.equal(run.metrics.totals.deadLetters, 1);
    assert.ok(run.logs.some(({ level, retryInMs }) => level === "warn" && retryInMs > 0));

    await broker.stop("SIGKILL");
    await run.until(({ ready }) => !ready);
    assert.equal((await run.stop()).events, 2);
  });
});
