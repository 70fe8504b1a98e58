// A real broker, made to look like the managed clusters that offer less.
import assert from "node:assert/strict";
import { InternalBroker, internalErrors } from "../../src/deps/kafkajs.ts";
import { topicConfig } from "../../src/transports/kafka/client/topics.ts";
import { describe, it } from "../support/bdd.ts";
import { offering, patch } from "../support/patch.ts";
import { newsTopics } from "../support/topics.ts";

const API_KEYS = { Fetch: 1, InitProducerId: 22, DescribeConfigs: 32 };
const MESSAGE = { docId: "a", text: "Text", last: true };

describe("the Kafka transport, on a managed cluster", () => {
  it("runs without DescribeConfigs", async () => {
    await using topics = await newsTopics();
    await topics.send(MESSAGE);
    using _ = offering((versions) => delete versions[API_KEYS.DescribeConfigs]);
    await topics.start().until(({ totals }) => totals.events === 1);
  });

  it("stops at a request that it cannot do without, and names the way round", async () => {
    await using topics = await newsTopics();
    await topics.send(MESSAGE);
    using _ = offering((versions) => delete versions[API_KEYS.InitProducerId]);
    await assert.rejects(topics.start().until(() => false), /InitProducerId.*at-least-once/);
    assert.equal((await topics.drain({ delivery: "at-least-once" })).events, 1);
  });

  it("reads with each layout of a fetch's answer", async () => {
    await using topics = await newsTopics();
    for (const version of [4, 5, 7, 11]) {
      await topics.send(MESSAGE);
      using _ = offering((versions) => versions[API_KEYS.Fetch].maxVersion = version);
      assert.equal((await topics.drain()).events, 1);
    }
  });

  for (const [type, code] of Object.entries({ INVALID_CONFIG: 40, POLICY_VIOLATION: 44 })) {
    it(`creates the state topic with its policy alone, after ${type}`, async () => {
      await using topics = await newsTopics();
      await topics.send(MESSAGE);
      using _ = patch(InternalBroker.prototype, "createTopics", (real) =>
        function (request) {
          const isAllowed = request.topics[0].configEntries
            .every(({ name }) => name === "cleanup.policy");
          if (isAllowed) return real.call(this, request);
          return Promise.reject(internalErrors.createErrorFromCode(code));
        });
      assert.equal((await topics.drain()).events, 1);
      const config = await topicConfig(topics.admin, topics.stateTopic);
      assert.equal(config["cleanup.policy"], "compact");
    });
  }
});
