import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { fitDeadLetter, fitEvent } from "../../src/events/fit.ts";
import {
  deadLetterSchema,
  documentEventSchema,
  entityEventSchema,
  jsonSchemas,
} from "../../src/events/schemas.ts";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";
import { collect } from "../support/stream.ts";

const ARTICLE = [
  { docId: "a17", seq: 0, text: "🙂 é Okafor flew", meta: { feed: "wire" } },
  { docId: "a17", seq: 2, text: "said Okafor" },
];

describe("events", () => {
  it("have the published fields, and an id that later versions must keep", async () => {
    const { events: [event] } = await collect(ARTICLE);
    const [{ id, salience }] = event.groups;
    assert.ok(id === "name:okafor" && salience > 0 && salience <= 1);
    const found = { text: "Okafor", type: "PER", confidence: 1, uncertainty: 0, stage: "draft" };
    assert.deepEqual(event, {
      schema: 1,
      kind: "document",
      id: "932a75cf1d9602e6a462f6a156982ba6",
      docId: "a17",
      part: 0,
      closedBy: "end",
      missing: [1],
      model: "fake@1",
      offsets: "utf16",
      messages: ARTICLE.map(({ docId: _, ...message }) => message),
      entities: [{ ...found, seq: 0, start: 5, end: 11 }, { ...found, seq: 2, start: 5, end: 11 }],
      groups: [{
        name: "Okafor",
        type: "PER",
        count: 2,
        first: 0,
        mentions: [0, 1],
        id,
        salience,
        role: "person",
        nameId: id,
      }],
    });
  });

  it("have different ids when the same message is sent twice", async () => {
    const message = { docId: "a", text: "nothing here", last: true };
    const { events } = await collect([message, message]);
    assert.deepEqual(events.map(({ entities }) => entities), [[], []]);
    assert.notEqual(events[0].id, events[1].id);
  });

  it("give offsets that slice the text in each unit", async () => {
    const slicers = {
      utf16: (text, start, end) => text.slice(start, end),
      codepoint: (text, start, end) => [...text].slice(start, end).join(""),
      utf8: (text, start, end) => Buffer.from(text).toString("utf8", start, end),
    };
    await fc.assert(fc.asyncProperty(fc.string({ unit: "binary" }), async (noise) => {
      const text = `${noise} Łódź ${noise}`;
      for (const [offsets, slice] of Object.entries(slicers)) {
        const { events: [event] } = await collect([{ docId: "a", text }], { offsets });
        assert.ok(event.entities.length > 0 && event.offsets === offsets);
        for (const { start, end, text: name } of event.entities) {
          assert.equal(slice(text, start, end), name);
        }
      }
    }));
  });

  it("come one for each entity with emit: entity", async () => {
    const { events: [whole] } = await collect(ARTICLE);
    const { events, totals } = await collect(ARTICLE, { emit: "entity" });
    assert.deepEqual(events.map(({ entity }) => entity), whole.entities);
    assert.deepEqual(events.map(({ meta }) => meta), [{ feed: "wire" }, undefined]);
    const { first: _, mentions: __, ...group } = whole.groups[0];
    assert.deepEqual(events.map((event) => event.group), [group, group]);
    assert.equal(new Set([whole, ...events].map(({ id }) => id)).size, 3);
    assert.deepEqual([events[0].kind, events[0].missing, totals.events], ["entity", [1], 2]);
  });

  it("list only the first gaps, and count them all", async () => {
    const { events: [event] } = await collect([{ docId: "a", seq: 99_999, text: "a" }]);
    assert.deepEqual([event.missing, event.missingCount], [[...Array(100).keys()], 99_999]);
  });

  it("repeat only so much of the gaps and the meta for each entity", async () => {
    const message = { docId: "a", seq: 5000, text: "Name ".repeat(20), meta: "m".repeat(2 ** 20) };
    const { events } = await collect([message], { emit: "entity" });
    assert.equal(events.length, 20);
    const { missing, missingCount, meta, metaOmitted } = entityEventSchema.parse(events[19]);
    assert.deepEqual([missing.length, missingCount, meta, metaOmitted], [
      100,
      5000,
      undefined,
      true,
    ]);
  });
});

describe("fitEvent", () => {
  const message = fc.record({
    gap: fc.constantFrom(0, 0, 0, 3, 700),
    names: fc.nat(40),
    filler: fc.constantFrom(0, 50, 600, 3000),
    longName: fc.constantFrom(1, 1, 1, 2500),
    meta: fc.constantFrom(undefined, 1, "m".repeat(2500)),
  });
  const eventsOf = async (shapes, emit) => {
    let seq = -1;
    const messages = shapes.map(({ gap, names, filler, longName, meta }) => ({
      docId: "a",
      seq: seq += gap + 1,
      text: `${"Name ".repeat(names)}${"é".repeat(filler)} ${"N".repeat(longName)}`,
      meta,
    }));
    return (await collect(messages, { emit })).events;
  };
  function chunksOf(event, schema) {
    return fitEvent(JSON.stringify(event), 2000).map((json) => {
      assert.ok(Buffer.byteLength(json) <= 2000);
      assert.deepEqual(schema.parse(JSON.parse(json)), JSON.parse(json));
      return JSON.parse(json);
    });
  }
  const withoutText = ({ text: _, textOmitted: __, ...entity }) => entity;

  it("splits a document event into chunks that fit and that join to the whole", async () => {
    await fc.assert(
      fc.asyncProperty(fc.array(message, { minLength: 1, maxLength: 5 }), async (shapes) => {
        const [event] = await eventsOf(shapes);
        const chunks = chunksOf(event, documentEventSchema);
        const joined = (field) => chunks.flatMap((chunk) => chunk[field]);
        assert.equal(new Set(chunks.map(({ id }) => id)).size, chunks.length);
        assert.deepEqual(joined("missing"), event.missing);
        assert.deepEqual(joined("entities").map(withoutText), event.entities.map(withoutText));
        assert.equal(joined("messages").length, event.messages.length);
        joined("messages").forEach(({ text, textOmitted, meta, metaOmitted }, i) => {
          const sent = event.messages[i];
          assert.ok(textOmitted ? Buffer.byteLength(sent.text) > 1600 : text === sent.text);
          assert.ok(metaOmitted ? sent.meta.length > 1600 : meta === sent.meta);
        });
        for (const { groups, entities } of chunks) {
          assert.ok(groups.flatMap(({ mentions }) => mentions).every((i) => i < entities.length));
        }
      }),
    );
  });

  it("sends an article's meta once, and keeps its groups' ids in every chunk", async () => {
    const article = { id: "a", title: "Okafor", body: "Okafor said so. ".repeat(40) };
    for (const [note, isKept] of [["n".repeat(1200), true], ["n".repeat(3000), false]]) {
      const { events: [event] } = await collect([{ ...article, note }], { articles: true });
      const chunks = chunksOf(event, documentEventSchema);
      assert.deepEqual(chunks.flatMap(({ meta }) => meta ?? []), isKept ? [{ note }] : []);
      assert.equal(chunks[0].metaOmitted, isKept ? undefined : true);
      assert.deepEqual(chunks.flatMap(({ messages }) => messages), event.messages);
      const groups = chunks.flatMap((chunk) => chunk.groups);
      assert.deepEqual(new Set(groups.map(({ id }) => id)), new Set([event.groups[0].id]));
      assert.equal(groups.reduce((sum, { count }) => sum + count, 0), 41);
    }
  });

  it("makes any entity event fit", async () => {
    await fc.assert(fc.asyncProperty(message, async (shape) => {
      const event = (await eventsOf([shape], "entity")).at(-1);
      const chunks = chunksOf(event, entityEventSchema);
      assert.deepEqual(chunks.flatMap(({ missing }) => missing), event.missing);
      assert.deepEqual(withoutText(chunks[0].entity), withoutText(event.entity));
    }));
  });
});

describe("dead letters", () => {
  it("hold the message's bytes, cut and marked only when they must be", async () => {
    const line = `{"docId": "a", "seq": -1, "text": "${"é".repeat(2000)}"}`;
    const { deadLetters: [letter] } = await collect([line]);
    assert.deepEqual(deadLetterSchema.parse(letter), letter);
    assert.deepEqual([letter.docId, letter.position], ["a", { index: 0 }]);
    assert.equal(`${Buffer.from(letter.bytes, "base64")}`, line);
    assert.deepEqual(JSON.parse(fitDeadLetter(letter, 9000)), letter);

    const json = fitDeadLetter(letter, 1000);
    const { bytes, truncated } = JSON.parse(json);
    assert.ok(json.length <= 1000 && truncated && letter.bytes.startsWith(bytes) && atob(bytes));
  });
});

describe("schemas/", () => {
  it("is what `deno task schemas` would write", () => {
    for (const [name, schema] of Object.entries(jsonSchemas())) {
      const committed = Deno.readTextFileSync(new URL(`../../schemas/${name}`, import.meta.url));
      assert.deepEqual(JSON.parse(committed), JSON.parse(JSON.stringify(schema)), name);
    }
  });
});
