import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { createClient } from "../../src/transports/kafka/client/connection.ts";
import { ensureTopic } from "../../src/transports/kafka/client/topics.ts";
import { describe, it } from "../support/bdd.ts";
import { fakeTagger } from "../support/fake_tagger.ts";
import { collect, eventually, outline, pause } from "../support/stream.ts";
import { newsTopics } from "../support/topics.ts";

const message = (docId, seq, text, last = false) => ({ docId, seq, text, last });

/** `count` documents of `length` messages, all open at once. */
function interleaved(count, length) {
  return Array.from({ length: count * length }, (_, i) => {
    const seq = Math.floor(i / count);
    return message(`d${i % count}`, seq, `Name${i % 7} met Name${seq}`, seq === length - 1);
  });
}

const withoutIds = (events) =>
  events.map(({ id: _, time: __, ...event }) => event)
    .sort((a, b) => a.docId.localeCompare(b.docId) || a.part - b.part);

describe("the Kafka transport", () => {
  it("stays in its group through a document that takes longer than the session", async () => {
    await using topics = await newsTopics();
    await topics.send(message("a", 0, "Okafor flew", true));
    let calls = 0;
    const tagger = fakeTagger({ before: () => (calls++, pause(8000)) });
    const run = topics.start({ drain: true }, { tagger });
    assert.equal((await run.done).events, 1);
    assert.equal(calls, 1);
    assert.deepEqual(run.logs.filter(({ level }) => level !== "info"), []);
  });
  for (const delivery of ["exactly-once", "at-least-once"]) {
    it(`gives the events of a local run, keyed by document (${delivery})`, async () => {
      await using topics = await newsTopics({ partitions: 3 });
      const messages = interleaved(30, 5);
      const window = { maxMessages: 3 };
      await topics.send(...messages);
      const totals = await topics.drain({ delivery }, { window });

      const local = await collect(messages, { window });
      assert.deepEqual(withoutIds(await topics.events()), withoutIds(local.events));
      assert.deepEqual(totals, local.totals);
      for (const { key, value } of await topics.read(topics.to)) {
        assert.equal(`${key}`, JSON.parse(`${value}`).docId);
      }
      assert.equal((await topics.committed()).reduce((a, b) => a + b), messages.length);
      assert.equal((await topics.drain({ delivery })).events, 0);
    });

    it(`carries open documents, parts and memory to another model (${delivery})`, async () => {
      await using topics = await newsTopics();
      const window = { maxMessages: 2, idleMs: 600_000 };
      await topics.send(
        message("a", 0, "Okafor flew"),
        message("a", 1, "to Lisbon"),
        message("a", 2, "then Okafor spoke"),
        message("b", 0, "Done", true),
      );
      const first = topics.start({ delivery }, { window });
      await first.until(({ totals }) => totals.events === 2);
      await first.stop();
      // The group's offset waits at the open document's message.
      assert.deepEqual(await topics.committed(), [2]);

      await topics.send(message("a", 1, "to Lisbon"), message("a", 3, "in Lisbon and Porto", true));
      const totals = await topics.drain({ delivery }, {
        window,
        tagger: fakeTagger({ model: "new@2" }),
      });
      const events = await topics.events();
      assert.deepEqual(events.map(outline), ["a#0 size 0,1", "b#0 last 0", "a#1 last 2,3"]);
      assert.equal(events[2].model, "new@2");
      assert.deepEqual(
        events[2].entities.map(({ text, stage }) => `${text} ${stage}`),
        ["Okafor refined", "Lisbon refined", "Porto draft"],
      );
      assert.equal(totals.repeats, 1);
      const records = await topics.read(topics.stateTopic);
      assert.equal(records.findLast(({ key }) => `${key}` === 'document:"a"').value, null);
    });
  }

  it("takes plain text and framed JSON, skips keyless tombstones, and publishes dead letters", async () => {
    await using topics = await newsTopics();
    const framed = Buffer.concat([
      Buffer.of(0, 0, 0, 0, 7),
      Buffer.from('{"text":"Bo","last":true}'),
    ]);
    await topics.sendRaw([
      { key: "plain", value: "[Update] Ana spoke" },
      { key: "framed", value: framed },
      { value: null },
      { key: "broken", value: '{"text": "cut' },
      { value: JSON.stringify(message("unkeyed", 0, "Cy", true)) },
      { value: JSON.stringify(message("bad", 0, "POISON", true)) },
    ]);
    const run = topics.start({ drain: true });
    const totals = await run.done;

    const events = await topics.events();
    assert.deepEqual(events.map(outline), ["framed#0 last 0", "unkeyed#0 last 0", "plain#0 end 0"]);
    assert.equal(totals.tombstones, 1);
    const [broken, poisoned, ...others] = await topics.deadLetters();
    assert.deepEqual(broken.position, { topic: topics.from, partition: 0, offset: 3 });
    assert.deepEqual([broken.code, atob(broken.bytes), atob(broken.key)], [
      "invalid-json",
      '{"text": "cut',
      "broken",
    ]);
    assert.deepEqual([poisoned.code, others], ["model-failed", []]);
    assert.equal(run.logs.filter(({ message }) => /as invalid-json/.test(message)).length, 1);
  });

  it("reads only committed input, and moves past its markers", async () => {
    await using topics = await newsTopics();
    const producer = (await createClient({ brokers: topics.brokers }))
      .producer({ transactionalId: topics.group, createPartitioner: () => () => 0 });
    await producer.connect();
    for (const ending of ["abort", "commit", "abort"]) {
      const transaction = await producer.transaction();
      await transaction.send({ topic: topics.from, messages: [{ key: ending, value: "Text" }] });
      await transaction[ending]();
    }
    await producer.disconnect();
    await eventually(async () =>
      (await topics.admin.fetchTopicOffsets(topics.from))[0].high === "6"
    );
    await topics.drain();
    assert.deepEqual((await topics.events()).map(outline), ["commit#0 end 0"]);
    assert.deepEqual(await topics.committed(), [6]);
  });

  it("starts from the end once, and from its checkpoint after that", async () => {
    await using topics = await newsTopics();
    await topics.send(message("old", 0, "Text", true));
    await topics.drain({ start: "end" });
    await topics.send(message("new", 0, "Text", true));
    await topics.drain({ start: "end" });
    assert.deepEqual((await topics.events()).map(outline), ["new#0 last 0"]);
  });

  it("closes a quiet document as idle, but never one that a backlog holds up", async () => {
    await using topics = await newsTopics();
    await topics.send(message("long", 0, "Start"));
    for (let i = 0; i < 12; i++) await topics.send(message(`big${i}`, 0, "x ".repeat(1e5), true));
    await topics.send(message("long", 1, "End", true), message("quiet", 0, "Alone"));
    const tagger = fakeTagger({ concurrency: 1, before: () => pause(60) });
    const run = topics.start({}, { tagger, window: { idleMs: 100 } });
    await run.until(({ totals }) => totals.events === 14);
    const last = (await topics.events()).slice(-2);
    assert.deepEqual(last.map(outline), ["long#0 last 0,1", "quiet#0 idle 0"]);
  });

  it("spreads partitions over processes, and hands open documents over", async () => {
    await using topics = await newsTopics({ partitions: 4 });
    const messages = interleaved(20, 5);
    const window = { maxMessages: 2, idleMs: 600_000 };
    const first = topics.start({}, { window });
    await topics.send(...messages.slice(0, 60));
    await first.until(({ totals }) => totals.events === 20 && first.open() === 20);

    const second = topics.start({}, { window });
    await second.until(({ ready, channels }) => ready && channels.size === 2);
    await first.until(({ channels }) => channels.size === 2 && first.open() + second.open() === 20);
    await topics.send(...messages.slice(60, 80));
    await second.until(({ totals }) => totals.events > 0);
    await first.stop();
    await topics.send(...messages.slice(80));
    const events = await eventually(async () => {
      const events = await topics.events();
      return events.length >= 60 && events;
    });
    assert.deepEqual(withoutIds(events), withoutIds((await collect(messages, { window })).events));
  });

  it("throws away what it tagged after another owner has fenced it", async () => {
    await using topics = await newsTopics();
    const gate = Promise.withResolvers();
    let calls = 0;
    const run = topics.start({}, { tagger: fakeTagger({ before: () => (calls++, gate.promise) }) });
    await topics.send(message("a", 0, "Okafor", true));
    await run.until(() => calls === 1);

    const rival = (await createClient({ brokers: topics.brokers })).producer({
      transactionalId: `${topics.group}.${topics.from}.0`,
      createPartitioner: () => () => 0,
    });
    await rival.connect();
    await (await rival.transaction()).abort();
    await rival.disconnect();
    gate.resolve();

    await run.until(({ totals }) => totals.events === 1);
    await run.stop();
    assert.equal(calls, 2);
    assert.match(run.logs.findLast(({ level }) => level === "warn").message, /commit was refused/);
    assert.deepEqual((await topics.events()).map(outline), ["a#0 last 0"]);
  });

  it("splits events and cuts dead letters to fit their topics", async () => {
    await using topics = await newsTopics();
    const config = { "max.message.bytes": "4000" };
    for (const topic of [topics.to, topics.deadLetter]) {
      await ensureTopic(topics.admin, topic, { partitions: 1, config });
    }
    const texts = Array.from({ length: 12 }, (_, i) => `Name${i} said ${"é".repeat(400)}`);
    texts.push(`Giant ${"y".repeat(9000)}`);
    await topics.send(...texts.map((text, seq) => message("a", seq, text, seq === 12)));
    await topics.sendRaw([{ key: "b", value: `{${"z".repeat(9000)}` }]);
    await topics.drain();

    const chunks = await topics.events();
    assert.ok(chunks.length > 3);
    assert.deepEqual(
      chunks.map(({ chunk }) => chunk),
      chunks.map((_, index) => ({ index, count: chunks.length })),
    );
    assert.deepEqual(chunks.flatMap(({ messages }) => messages), [
      ...texts.slice(0, 12).map((text, seq) => ({ seq, text })),
      { seq: 12, textOmitted: true },
    ]);
    assert.equal(chunks.flatMap(({ entities }) => entities).length, 13);
    const [letter] = await topics.deadLetters();
    assert.equal(letter.truncated, true);
    assert.match(atob(letter.bytes), /^\{z{2000,}$/);
  });
});
