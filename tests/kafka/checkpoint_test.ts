import assert from "node:assert/strict";
import { encodeProgress, StateReader } from "../../src/transports/kafka/checkpoint.ts";
import { kafkaSettings } from "../../src/transports/kafka/options.ts";
import { resumePoint } from "../../src/transports/kafka/resume_point.ts";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";
import { outline, runFake } from "../support/stream.ts";

// Running pipelines hold records like these. A new format gets a new fixture; this one stays.
const VERSION_1 = fixture("v1.jsonl");
const WITH_TOPIC_IDS = fixture("v1-topic-ids.jsonl");

function fixture(name) {
  return Deno.readTextFileSync(new URL(`../../fixtures/checkpoints/${name}`, import.meta.url))
    .trim().split("\n").map((line) => JSON.parse(line));
}

function readerOf(records) {
  const reader = new StateReader();
  for (const record of records) reader.add(record);
  return reader;
}

describe("the records of version 1", () => {
  it("carry a document on: its part, gaps, end, repeats and memory", async () => {
    const { checkpoint, documents, unreadable } = readerOf(VERSION_1).decode();
    assert.deepEqual([checkpoint, unreadable], [{ next: 50, pending: [41, 44] }, []]);
    assert.deepEqual([...documents.keys()], ["a17"]);

    const records = [
      [41, { docId: "a17", seq: 1, text: "Okafor landed." }],
      [42, { docId: "published", text: "Skipped.", last: true }],
      [44, { docId: "a17", seq: 3, text: "She left." }],
      [50, { docId: "a17", seq: 0, text: "Mara Okafor flew to Lisbon." }],
      [51, { docId: "a17", seq: 4, text: "Rain fell." }],
    ].map(([offset, message]) => ({
      offset,
      position: { offset },
      value: JSON.stringify(message),
    }));
    const events = [];
    const totals = await runFake({
      run: ({ process }) =>
        process({
          name: "news/0",
          resume: { checkpoint, documents },
          read: () => ReadableStream.from([{ records }]),
          publish: (publication) => Promise.resolve(events.push(...publication.events)),
        }),
    });
    assert.deepEqual(events.map(outline), ["a17#1 last 1,3,4"]);
    assert.deepEqual(events[0].entities.map(({ stage }) => stage), ["refined", "refined", "draft"]);
    assert.deepEqual([totals.repeats, totals.deadLetters], [1, 0]);
  });

  it("are what is written today", () => {
    const { owner, ...progress } = readerOf(VERSION_1).decode();
    assert.deepEqual(encodeProgress(progress, owner), VERSION_1.slice(-2));
  });

  it("may also hold topics' ids and the first count of partitions", () => {
    const { owner, ...progress } = readerOf(WITH_TOPIC_IDS).decode();
    assert.deepEqual(progress.checkpoint, { next: 50, pending: [41, 44] });
    assert.deepEqual([owner.topicIds.news, owner.firstPartitions], ["q1Sh-9_ISia_zwGINzRvyQ", 3]);
    assert.deepEqual(encodeProgress(progress, owner), WITH_TOPIC_IDS);
  });
});

describe("StateReader", () => {
  it("reports any damaged record, and never throws", async () => {
    const damage = fc.tuple(fc.constantFrom(...VERSION_1.slice(-2)), fc.nat(60), fc.json());
    await fc.assert(fc.property(damage, ([{ key, value }, length, json]) => {
      for (const damaged of [value.slice(0, length), json, '{"version":1}']) {
        const { unreadable } = readerOf([{ key, value: damaged }]).decode();
        assert.deepEqual(unreadable.map((record) => record.key), [key]);
      }
    }));
  });
});

describe("resumePoint", () => {
  const options = { brokers: ["localhost:9092"], from: "news", to: "entities" };
  function resume(
    { records = VERSION_1, range = { start: 0, end: 60 }, topicIds, ...others },
  ) {
    const { committed = { offset: 41, metadata: "docl" }, ...more } = others;
    const reader = readerOf(records);
    const found = {
      partition: 0,
      stored: reader.decode(),
      keys: reader.keys,
      range,
      committed,
      topicIds,
    };
    return resumePoint(found, kafkaSettings({ ...options, ...more }));
  }

  it("trusts the checkpoint when the group's offsets have expired, if the topic's id is the same", () => {
    const topicIds = { news: "q1Sh-9_ISia_zwGINzRvyQ" };
    const { progress } = resume({
      records: WITH_TOPIC_IDS,
      topicIds,
      committed: null,
      start: "end",
    });
    assert.deepEqual(progress.checkpoint, { next: 50, pending: [41, 44] });
    assert.throws(() => resume({ committed: null }), /reset it to 41.*--discard-checkpoint/);
    assert.equal(resume({ committed: null, discardCheckpoint: true }).progress.checkpoint.next, 0);
  });

  it("stops when the state topic has been emptied", () => {
    const emptied = { records: [], committed: { offset: 41, metadata: "docl" } };
    assert.throws(() => resume(emptied), /is gone.*--discard-checkpoint/);
    assert.equal(resume({ ...emptied, discardCheckpoint: true }).progress.checkpoint.next, 41);
  });

  it("stops when the input topic has been made anew", () => {
    const range = { start: 0, end: 7 };
    assert.throws(() => resume({ range }), /made anew.*--discard-checkpoint/);
    const { progress, replace } = resume({ range, discardCheckpoint: true });
    assert.deepEqual([progress.checkpoint.next, replace], [0, ['document:"a17"', "checkpoint"]]);
  });

  it("tells a new input topic by its id, if the checkpoint has one", () => {
    const topicIds = { news: "another" };
    assert.throws(() => resume({ records: WITH_TOPIC_IDS, topicIds }), /made anew/);
    assert.equal(resume({ topicIds }).progress.checkpoint.next, 50);
    const same = { records: WITH_TOPIC_IDS, topicIds: { news: "q1Sh-9_ISia_zwGINzRvyQ" } };
    assert.deepEqual(resume(same).warnings, []);
  });

  it("discards only the documents that it cannot read", () => {
    const records = [...VERSION_1, { key: 'document:"b"', value: "?" }];
    assert.throws(() => resume({ records }), /document:\\"b\\".*--discard-checkpoint/);
    const { progress, replace } = resume({ records, discardCheckpoint: true });
    assert.deepEqual([progress.checkpoint.next, progress.documents.size], [50, 1]);
    assert.deepEqual(replace, ['document:"b"']);
  });

  it("never takes over another pipeline's state", () => {
    assert.throws(
      () => resume({ group: "other", discardCheckpoint: true }),
      /belongs to the group/,
    );
  });
});

describe("kafkaSettings", () => {
  const options = { brokers: ["localhost:9092"], from: "news", to: "entities" };

  it("derives the names that running pipelines depend on", () => {
    const { group, deadLetter, stateTopic } = kafkaSettings(options);
    assert.deepEqual(
      [group, deadLetter, stateTopic],
      ["docl-news-entities", "entities-dead-letters", "docl-news-entities-state"],
    );
  });

  it("refuses a loop and a misspelt option", () => {
    assert.throws(() => kafkaSettings({ ...options, to: "news" }), /must each differ/);
    assert.throws(() => kafkaSettings({ ...options, groupId: "g" }), /groupId/);
  });
});
