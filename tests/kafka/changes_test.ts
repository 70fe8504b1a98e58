// Topics that are deleted, made anew or given more partitions.
import assert from "node:assert/strict";
import { describe, it } from "../support/bdd.ts";
import { fakeTagger } from "../support/fake_tagger.ts";
import { offering } from "../support/patch.ts";
import { newsTopics } from "../support/topics.ts";

const wholes = (prefix, length, text = "Text") =>
  Array.from({ length }, (_, i) => ({ docId: `${prefix}${i}`, text, last: true }));
const inPartition = (partition, messages) =>
  messages.map((message) => ({ partition, key: message.docId, value: JSON.stringify(message) }));
const warnings = ({ logs }) =>
  logs.filter(({ level }) => level === "warn").map(({ message }) => message).join("\n");

describe("the Kafka transport, when its topics change", () => {
  it("stops at an input that was made anew and has outgrown the checkpoint", async () => {
    await using topics = await newsTopics();
    await topics.send(...wholes("old", 10));
    await topics.drain();
    await topics.recreate(topics.from);
    await topics.send(...wholes("new", 15));

    await assert.rejects(topics.drain(), /deleted and made anew.*--discard-checkpoint/);
    assert.equal((await topics.drain({ discardCheckpoint: true, start: "end" })).events, 15);
    assert.equal((await topics.drain()).events, 0);
  });

  it("stops when that happens between two of its fetches", async () => {
    await using topics = await newsTopics();
    for (const message of wholes("old", 4, "x".repeat(600_000))) await topics.send(message);
    const gate = Promise.withResolvers();
    let isTagging = false;
    const tagger = fakeTagger({ before: () => (isTagging = true, gate.promise) });
    const run = topics.start({ drain: true }, { tagger });
    await run.until(() => isTagging);
    await topics.recreate(topics.from);
    await topics.send(...wholes("new", 15));
    gate.resolve();

    await assert.rejects(run.done, /deleted and made anew/);
    assert.deepEqual((await topics.events()).filter(({ docId }) => /new/.test(docId)), []);
  });

  it("stops at a lost offset where the brokers have no topic ids", async () => {
    await using topics = await newsTopics();
    await topics.send(...wholes("a", 2));
    using _ = offering((versions) => versions[3].maxVersion = 9);
    await topics.drain();
    await topics.admin.deleteGroups([topics.group]);
    await assert.rejects(topics.drain(), /may have been made anew.* reset it to 2,/);
  });

  it("adopts topic ids once the brokers have them", async () => {
    await using topics = await newsTopics();
    await topics.send(...wholes("a", 2));
    {
      using _ = offering((versions) => versions[3].maxVersion = 9);
      await topics.drain();
    }
    await topics.drain();
    await topics.recreate(topics.from);
    await topics.send(...wholes("b", 3));
    await assert.rejects(topics.drain(), /deleted and made anew/);
  });

  it("starts at the end only in the partitions of the group's first start", async () => {
    await using topics = await newsTopics({ partitions: 2 });
    await topics.sendRaw([0, 1].flatMap((partition) => inPartition(partition, wholes("old", 3))));
    assert.equal((await topics.drain({ start: "end" })).events, 0);
    await topics.grow(3);
    await topics.sendRaw(inPartition(2, wholes("new", 20)));
    assert.equal((await topics.drain({ start: "end" })).events, 20);
  });

  it("names an output topic that is deleted, and says that its events are gone", async () => {
    await using topics = await newsTopics();
    await topics.send(...wholes("a", 1));
    const run = topics.start();
    await run.until(({ totals }) => totals.events === 1);
    await topics.remove(topics.to);
    await topics.send(...wholes("b", 1));
    await run.until(({ totals }) => totals.events === 2);

    assert.match(warnings(run), new RegExp(`"${topics.to}" has been deleted`));
    assert.match(warnings(run), new RegExp(`"${topics.to}" was deleted .* is gone`));
    await run.stop();
    assert.deepEqual((await topics.events()).map(({ docId }) => docId), ["b0"]);
  });
});
