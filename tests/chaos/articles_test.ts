import assert from "node:assert/strict";
import { loadCodec } from "../../src/pipeline.ts";
import { Random } from "../../src/random.ts";
import { articleViolations, ArticleWorkload } from "../../tools/chaos/articles.ts";
import { avroWire, debeziumWire } from "../../tools/chaos/wires.ts";
import { StandInRegistry } from "../../tools/registry/stand_in.ts";
import { describe, it } from "../support/bdd.ts";
import { collect } from "../support/stream.ts";
import { newsTopics } from "../support/topics.ts";

describe("the chaos run's articles", () => {
  it("come out once and in order through a broker, and the checker sees each damage", async () => {
    await using registry = new StandInRegistry();
    await using topics = await newsTopics();
    const random = new Random(1);
    const inputs = new ArticleWorkload(random, avroWire(registry, random)).take(450);
    await topics.sendRaw(inputs.map(({ key, value }) => ({ key, value, partition: 0 })));
    const codec = await loadCodec({ url: registry.url }, "avro");
    await topics.drain({}, { codec });

    const items = inputs.flatMap(({ item }) => item ?? []);
    const faultless = {
      inputs,
      events: (await topics.read(topics.to)).map(({ value }) => registry.readAvro(value)),
      deadLetters: await topics.deadLetters(),
      reference: (await collect(items)).events,
    };
    function findingsAfter(damage) {
      const { events, deadLetters } = structuredClone({ ...faultless, inputs: [] });
      damage({ events, deadLetters, at: events.findIndex(({ kind }) => kind === "retraction") });
      return articleViolations({ ...faultless, events, deadLetters }).join("\n");
    }
    assert.equal(findingsAfter(() => {}), "");
    const wrong = /^1 articles .* lost, repeated or reordered/;
    assert.match(findingsAfter(({ events }) => events.shift()), wrong);
    assert.match(findingsAfter(({ events, at }) => events.push(events[at])), wrong);
    assert.match(findingsAfter(({ events, at }) => events.unshift(...events.splice(at, 1))), wrong);
    assert.match(
      findingsAfter(({ events }) => events.find(({ entities }) => entities?.length).entities.pop()),
      /^1 events differ/,
    );
    assert.match(findingsAfter(({ deadLetters }) => deadLetters.pop()), /cut records gave/);
  });

  it("are corrected and retracted from Debezium's envelopes and keys", async () => {
    await using topics = await newsTopics();
    const random = new Random(1);
    const inputs = new ArticleWorkload(random, debeziumWire(random)).take(300);
    await topics.sendRaw(inputs.map(({ key, value }) => ({ key, value, partition: 0 })));
    await topics.drain();
    const [events, deadLetters] = [await topics.events(), await topics.deadLetters()];
    const reference = (await collect(inputs.flatMap(({ item }) => item ?? []))).events;
    assert.deepEqual(articleViolations({ inputs, events, deadLetters, reference }), []);
    assert.ok(events.some(({ kind }) => kind === "retraction") && deadLetters.length > 0);
  });
});
