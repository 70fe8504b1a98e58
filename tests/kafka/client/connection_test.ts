import assert from "node:assert/strict";
import { connectAdmin } from "../../../src/transports/kafka/client/connection.ts";
import { diagnose } from "../../../src/transports/kafka/client/diagnose.ts";
import { loadKafkaJS } from "../../../src/transports/kafka/client/load.ts";
import {
  ensureTopic,
  requireTopic,
  topicConfig,
} from "../../../src/transports/kafka/client/topics.ts";
import { freePorts } from "../../../tools/kafka/cluster.ts";
import { describe, it } from "../../support/bdd.ts";
import { testBroker, uniqueName } from "../../support/broker.ts";

/** A port that this test has just opened and closed. */
const closedAddress = () => `127.0.0.1:${freePorts(1)[0]}`;

describe("connectAdmin", () => {
  it("says that nothing listens at a wrong address", async () => {
    const address = closedAddress();
    await assert.rejects(connectAdmin({ brokers: [address] }), {
      message: `Cannot reach Kafka at ${address}: nothing is listening there.`,
      transient: true,
    });
  });

  it("gives up on a server that never answers", async () => {
    using silent = Deno.listen({ hostname: "127.0.0.1", port: 0 });
    const options = { brokers: [`127.0.0.1:${silent.addr.port}`], connectionTimeoutMs: 200 };
    await assert.rejects(connectAdmin(options), /did not answer/);
  });

  it("needs only one of its addresses to work", async () => {
    const { brokers } = await testBroker();
    await using admin = await connectAdmin({ brokers: [closedAddress(), ...brokers] });
    assert.ok((await admin.describeCluster()).brokers.length > 0);
  });
});

describe("topics", () => {
  it("are created once, with their settings, even by two clients at a time", async () => {
    await using one = await connectAdmin(await testBroker());
    await using other = await connectAdmin(await testBroker());
    const topic = uniqueName("state");
    const settings = { partitions: 3, config: { "cleanup.policy": "compact" } };
    const counts = await Promise.all(
      [one, other].map((each) => ensureTopic(each, topic, settings)),
    );
    assert.deepEqual(counts, [3, 3]);
    assert.equal(await ensureTopic(one, topic, { partitions: 7 }), 3);
    assert.equal((await topicConfig(one, topic))["cleanup.policy"], "compact");
  });

  it("that are missing or misnamed are named, with what may have been meant", async () => {
    await using admin = await connectAdmin(await testBroker());
    const topic = uniqueName("zebra");
    await ensureTopic(admin, topic);
    await assert.rejects(requireTopic(admin, `${topic}s`), (error) => {
      assert.match(error.message, new RegExp(`"${topic}s" does not exist.*${topic}\\b`));
      return !diagnose(error).transient;
    });
    await assert.rejects(ensureTopic(admin, "world news"), /cannot be a topic's name/);
  });
});

describe("diagnose", () => {
  it("looks through KafkaJS's wrappers to tell an outage from a refusal", async () => {
    const kafkajs = await loadKafkaJS();
    const wrapped = (error) => new kafkajs.KafkaJSNumberOfRetriesExceeded(error, {});
    const answered = (type) => wrapped(new kafkajs.KafkaJSProtocolError({ type, message: type }));
    assert.equal(diagnose(answered("NOT_ENOUGH_REPLICAS")).transient, true);
    assert.equal(diagnose(answered("GROUP_AUTHORIZATION_FAILED")).transient, false);

    const unknown = new kafkajs.KafkaJSConnectionError("x", { broker: "b:1", code: "ENOTFOUND" });
    assert.match(
      diagnose(wrapped(unknown)).message,
      /Kafka at b:1: the host name does not resolve/,
    );
    const cut = new kafkajs.KafkaJSSASLAuthenticationError("failed: Closed connection");
    assert.equal(diagnose(cut).transient, true);
  });

  it("does not take the program's own errors for an outage", () => {
    assert.deepEqual(diagnose(new TypeError("oops")), { message: "oops", transient: false });
  });
});
