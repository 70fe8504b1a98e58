import assert from "node:assert/strict";
import { Refusal } from "../../src/events/codec.ts";
import { documentEventSchema, retractionEventSchema } from "../../src/events/events.ts";
import { tagValue } from "../../src/stream/tag_value.ts";
import { describe, it } from "../support/bdd.ts";
import { fakeTagger } from "../support/fake_tagger.ts";
import { fc } from "../support/property.ts";
import { collect, collectRecords, outline, settingsOf } from "../support/stream.ts";

const ARTICLE = {
  url: "https://example.org/1",
  title: "Okafor held",
  description: null,
  content: "police held Okafor",
  source: { name: "wire" },
};

const read = (articles, options = {}) => collect(articles, { articles: true, ...options });
const texts = ({ messages }) => messages.map(({ field, text }) => `${field}: ${text}`);

describe("articles", () => {
  it("become one event each, with a message for each text and the rest as meta", async () => {
    const { events: [event] } = await read([ARTICLE]);
    assert.deepEqual(documentEventSchema.parse(event), event);
    assert.equal(outline(event), `${ARTICLE.url}#0 last 0,1`);
    assert.deepEqual(texts(event), ["title: Okafor held", "content: police held Okafor"]);
    assert.deepEqual(event.meta, { source: { name: "wire" } });
    assert.deepEqual(event.groups.map(({ mentions }) => mentions), [[0, 1]]);
  });

  it("take the first id there is, then the key, with all the digits of a large number", async () => {
    const { events } = await collectRecords([
      { value: { id: 7, guid: "g", url: "u", text: "a" } },
      { value: { id: "", guid: null, link: "l", text: "a" } },
      { value: '{"id": 1234567890123456789, "text": "a"}' },
      { value: { text: "a" }, key: "k" },
      { value: "Plain text", key: "p" },
    ], { articles: true });
    assert.deepEqual(events.map(({ docId }) => docId), ["7", "l", "1234567890123456789", "k", "p"]);
    assert.deepEqual(events[0].meta, { guid: "g", url: "u" });
  });

  it("follow the paths that were named", async () => {
    const article = { a: { key: "k", head: "One", body: ["Two", "", "Three"] }, title: "Other" };
    const fields = { id: "a.key", texts: ["a.head", "a.lead", "a.body"] };
    const { events: [event] } = await read([article], { fields });
    assert.deepEqual(texts(event), ["a.head: One", "a.body: Two", "a.body: Three"]);
    assert.deepEqual([event.docId, event.meta], ["k", { title: "Other" }]);
  });

  it("are replaced by a new version and retracted by a tombstone, and leave no state", async () => {
    const key = ARTICLE.url;
    const { events, progress, totals, warnings } = await collectRecords([
      { key, value: ARTICLE },
      { key, value: { ...ARTICLE, title: "Strand held", content: "police held Strand" } },
      { key, value: null, timestamp: 0 },
      { value: null },
    ], { articles: true, resume: { checkpoint: { next: 0, pending: [] }, documents: new Map() } });
    assert.deepEqual(
      events.map((
        { kind, docId, part, groups },
      ) => [kind, docId, part, groups?.map(({ name }) => name)]),
      [["document", key, 0, ["Okafor"]], ["document", key, 0, ["Strand"]], [
        "retraction",
        key,
        0,
        undefined,
      ]],
    );
    assert.deepEqual(retractionEventSchema.parse(events[2]), events[2]);
    assert.equal(events[2].time, "1970-01-01T00:00:00.000Z");
    assert.deepEqual(progress, { checkpoint: { next: 4, pending: [] }, documents: new Map() });
    assert.deepEqual([totals.tombstones, warnings], [1, []]);
  });

  it("give each entity's event the field and the article's meta", async () => {
    const { events } = await read([ARTICLE], { emit: "entity" });
    assert.deepEqual(events.map(({ field, meta }) => [field, meta.source.name]), [
      ["title", "wire"],
      ["content", "wire"],
    ]);
  });

  it("make one dead letter when they cannot be used, which says why", async () => {
    const { deadLetters } = await read([
      { title: "No id" },
      { id: "a", title: " ", body: null },
      { id: "a", title: "Fine", content: { blocks: [{ html: "Nested" }] } },
      { id: {}, title: "Fine" },
      { id: "a", title: "Fine", body: "POISON" },
    ]);
    const reasons = [
      /no "docId", .* or "link"/,
      /no text in "title"/,
      /"content" must be text/,
      /"id" must be/,
      /model failed/,
    ];
    assert.equal(deadLetters.length, reasons.length);
    reasons.forEach((reason, i) => assert.match(deadLetters[i].reason, reason));
  });

  it("end in one event or one dead letter, whatever their fields hold", async () => {
    const field = fc.oneof(fc.jsonValue(), fc.string());
    const article = fc.record({ id: field, url: field, title: field, body: field, more: field }, {
      requiredKeys: [],
    });
    await fc.assert(fc.asyncProperty(fc.array(article), async (articles) => {
      const { events, deadLetters } = await read(articles);
      assert.equal(events.length + deadLetters.length, articles.length);
      for (const event of events) documentEventSchema.parse(event);
    }));
  });
});

describe("tagValue", () => {
  const options = { tagger: fakeTagger(), settings: settingsOf(), fallbackId: "request" };

  it("tells an article from a message, and gives the pipeline's event", async () => {
    assert.deepEqual(await tagValue(ARTICLE, options), (await read([ARTICLE])).events[0]);
    const message = { docId: "a", text: "Okafor left", last: true, meta: 1 };
    assert.deepEqual(await tagValue(message, options), (await collect([message])).events[0]);
    assert.equal((await tagValue({ text: "Okafor" }, options)).docId, "request");
    assert.ok(await tagValue({ text: 5 }, options) instanceof Refusal);
  });
});
