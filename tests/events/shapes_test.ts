import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { gzipSync } from "node:zlib";
import { readValue, Refusal } from "../../src/events/parse_record.ts";
import { pathsOf } from "../../src/files/article_shapes.ts";
import { itemsOf } from "../../src/files/json_articles.ts";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";
import { settingsOf } from "../support/stream.ts";

const [T, S, B] = ["Dam opens", "It took nine years.", "Ines Varga opened the dam near Gyor."];
const LONG = "The river rose for three days before the gates of the new dam were first shut. ";
const URL = "https://example.org/dam";

function read(value, { fields, ...options } = {}) {
  return readValue(value, { ...options, fields: settingsOf({ fields }).fields });
}

/** What a record is read as, in a few words. */
function told(value, options?) {
  const content = read(value, options);
  if (content instanceof Refusal) return content.reason;
  if (content === null) return "nothing";
  if ("retracted" in content) return `retract ${content.retracted}`;
  return content.passages
    ? `article ${content.docId}: ${content.passages.map(({ text }) => text).join("|")}`
    : `${content.last ? "whole" : "message"} ${content.docId}: ${content.text}`;
}

describe("the shapes of articles", () => {
  const shapes = {
    "a table's row": { ID: "k", Title: T, Lead: S, full_text: B },
    "news-please": { url: "k", title: T, description: S, text: null, maintext: B },
    "the Guardian": {
      id: "k",
      webTitle: T,
      fields: { trailText: S, body: `<p>${B}`, bodyText: B },
    },
    "the New York Times": { _id: "k", headline: { main: T }, abstract: S, lead_paragraph: B },
    "trafilatura": { id: null, source: "k", "source-hostname": "X", title: T, excerpt: S, text: B },
    "WordPress": {
      id: "k",
      guid: { rendered: URL },
      title: { rendered: T },
      excerpt: { rendered: S },
      content: { rendered: B },
    },
    "ninjs 1": { uri: "k", headline: T, description_text: S, body_text: B, body_html: `<p>${B}` },
    "ninjs 2": {
      uri: "k",
      headlines: [{ value: T }],
      descriptions: [{ value: S }],
      bodies: [{ contenttype: "text/html", value: "<p>" }, { contenttype: "text/plain", value: B }],
    },
    "a search hit": { _id: "k", _source: { title: T, summary: S, body: B } },
    "a cut content": { id: "k", title: T, summary: S, content: "Ines…", text: B },
  };
  for (const [name, record] of Object.entries(shapes)) {
    it(`include ${name}`, () => assert.equal(told(record), `article k: ${T}|${S}|${B}`));
  }

  it("give the one field of running text that has no known name, and refuse two", () => {
    const record = { id: 1, title: T, copyright: LONG + LONG, copy: { de: LONG } };
    assert.equal(told(record), `article 1: ${T}|${LONG}`);
    assert.match(told({ ...record, other: `Then: ${LONG}` }), /"other" or "copy.de" could be/);
  });

  it("are found in a response, which is not itself a record", () => {
    const items = [{ id: 1, title: T }];
    const responses = [
      { status: "ok", articles: items },
      { articles: { results: items, page: 1 } },
      { response: { docs: items } },
      { total: 1, entries: items },
    ];
    for (const response of responses) {
      assert.deepEqual(itemsOf(response), items);
      assert.match(told(response, { key: "k" }), /list of articles/);
    }
    assert.equal(itemsOf({ id: 2, title: T, articles: items }), undefined);
  });

  it("do not include an API's error, whose message is given", () => {
    const errors = [
      { status: "error", code: "keyGone", message: "No key" },
      { response: { status: "error", message: "No key" } },
      { code: "rest_forbidden", message: "No key", data: { status: 401 } },
      { error: { message: "No key" } },
    ];
    for (const error of errors) {
      assert.match(told(error, { fallbackId: () => "f" }), /API's error: No key$/);
    }
  });

  it("retract what ninjs cancels", () => {
    assert.equal(told({ uri: "k", pubstatus: "canceled", headline: T }), "retract k");
  });
});

describe("a record with no flag", () => {
  it("has all its texts tagged, but no second form of one", () => {
    const more = LONG.repeat(5), html = `<p class="first">${B}</p>`;
    assert.equal(told({ id: "k", title: T, body: B, more }), `article k: ${T}|${B}|${more}`);
    assert.equal(told({ id: "k", title: T, body: B, text: S }), `article k: ${T}|${B}|${S}`);
    assert.equal(told({ id: "k", title: T, body: B, text: html }), `article k: ${T}|${B}`);
  });

  it("has its body found in a list of blocks, but not in related articles", () => {
    const blocks = [{ type: "p", text: LONG }, { type: "rule" }, { type: "p", content: B }];
    assert.equal(told({ id: "k", title: T, blocks }), `article k: ${T}|${LONG}|${B}`);
    assert.equal(told({ id: "k", title: T, related: blocks }), `article k: ${T}`);
  });

  it("has the title of a message tagged, where that is all of its document", () => {
    const message = { docId: "k", seq: 0, title: T, text: B };
    assert.equal(told({ ...message, last: true }), `article k: ${T}|${B}`);
    assert.equal(told(message, { isAlone: true }), `article k: ${T}|${B}`);
    assert.equal(read(message).unread, "title");
  });

  const cases = [
    [{ docId: "a", title: T, text: B }, {}, `article a: ${T}|${B}`],
    [{ docId: "a", title: T, text: B }, { articles: false }, `message a: ${B}`],
    [{ docId: "a", title: T, text: B, seq: 1 }, {}, `message a: ${B}`],
    [{ docId: "a", body: B }, {}, `message a: ${B}`],
    [{ docId: "a", body: B }, { isAlone: true }, `article a: ${B}`],
    [{ docId: "a", text: "", body: B, last: true }, {}, `whole a: ${B}`],
    [{ docId: "a", text: "", last: true }, {}, "whole a: "],
    [{ id: "a", text: "", body: B }, {}, `article a: ${B}`],
    [{ id: "a", title: T, story: B }, {}, `article a: ${T}|${B}`],
    [{ url: URL, article_id: 3, title: T }, { key: { article_id: 3 } }, `article 3: ${T}`],
    [{ id: "a", text: B }, {}, `whole a: ${B}`],
    [{ id: "a", text: B }, { key: "a" }, `whole a: ${B}`],
    [{ id: "m1", text: B }, { key: "a" }, `message a: ${B}`],
    [{ id: "m1", document_id: "a", seq: 1, text: B }, {}, `message a: ${B}`],
    [{ url: URL, text: B }, { fallbackId: () => "f" }, `whole f: ${B}`],
    [{ seq: 1, text: B }, { fallbackId: () => "f" }, 'there is no "docId" to name the document'],
    [{ n: 1, a: T, b: B }, { fields: { id: "n", texts: ["a", "b"] } }, `article 1: ${T}|${B}`],
  ];
  for (const [record, options, expected] of cases) {
    it(`${Object.keys(record)} ${Object.keys(options)}: ${expected.slice(0, 9)}`, () =>
      assert.equal(told(record, options), expected));
  }

  it("is refused if its text is a file's bytes, but not for a blemish", () => {
    const packed = gzipSync(LONG + S + B);
    const files = [`PK\x03\x04${LONG}`, packed.toString(), packed.subarray(3).toString("latin1")];
    for (const body of [...files, Buffer.from(LONG, "utf16le").toString()]) {
      assert.match(told({ id: 1, title: T, body }), /"body" holds a file's bytes/);
      assert.match(told({ docId: 1, text: body }), /"text" holds a file's bytes/);
    }
    assert.equal(told({ docId: 1, text: `${B}\0` }), `message 1: ${B}\0`);
  });

  it("never leaves a long text in a known field untagged and unnamed", async () => {
    const names = ["title", "summary", "body"].flatMap((role) => pathsOf(role))
      .filter((path) => !path.includes("."));
    const extra = fc.record({ docId: fc.constant("a"), seq: fc.nat(3), text: fc.constant("") }, {
      requiredKeys: [],
    });
    await fc.assert(fc.property(fc.constantFrom(...names), extra, (name, others) => {
      const record = { id: "a", ...others, [name]: LONG };
      assert.ok(told(record).endsWith(LONG), JSON.stringify(record));
    }));
  });

  it("gives content or a refusal, whatever its fields hold", async () => {
    const heads = ["id", "title", "summary", "body", "items"].flatMap((role) => pathsOf(role))
      .map((path) => path.split(".")[0]);
    const name = fc.constantFrom(...heads, "op", "after", "before", "schema", "payload", "status");
    const { record } = fc.letrec((tie) => ({
      record: fc.dictionary(name, tie("value"), { maxKeys: 4 }),
      value: fc.oneof(
        { maxDepth: 2 },
        fc.constantFrom("d", "u", LONG),
        fc.jsonValue(),
        tie("record"),
      ),
    }));
    await fc.assert(
      fc.property(record, fc.option(record, { nil: undefined }), (value, key) => {
        assert.equal(typeof told(value, { key }), "string");
      }),
      { numRuns: 1000 },
    );
  });
});

describe("an envelope", () => {
  const row = { id: 7, url: URL, title: T, body: B };
  const connect = (payload) => ({ schema: { type: "struct" }, payload });
  const change = (op, before, after) => ({ before, after, source: { db: "news" }, op, ts_ms: 1 });

  it("of Kafka Connect or Debezium gives the row's article", () => {
    const values = [
      connect(row),
      connect(JSON.stringify(row)),
      ...["c", "r", "u"].map((op) => change(op, null, row)),
      connect(change("u", { ...row, body: "Old" }, row)),
      change("c", null, JSON.stringify(row)),
    ];
    for (const value of values) {
      assert.deepEqual(read(value), read(row));
      assert.deepEqual(read(value, { key: connect({ id: 7 }) }), read(row, { key: "7" }));
    }
  });

  it("retracts a deleted row, under the id that its article had", () => {
    assert.equal(told(change("d", { id: 7, title: "" }, null)), "retract 7");
    assert.equal(told(connect(change("d", null, null)), { key: { id: 7 } }), "retract 7");
    assert.equal(told({ ...row, __deleted: "true" }), "retract 7");
    assert.equal(told({ schema: null, payload: null }, { key: connect(7) }), "retract 7");
    for (const key of [undefined, { article_id: 3 }]) {
      const after = { article_id: 3, url: URL, title: T };
      assert.equal(told(change("c", null, after), { key }), `article 3: ${T}`);
      assert.equal(told(change("d", { article_id: 3, url: null }, null), { key }), "retract 3");
    }
  });

  it("takes the user's paths from the row or from the top", () => {
    for (const at of ["", "payload.after."]) {
      const fields = { id: `${at}url`, texts: [`${at}body`] };
      assert.equal(told(connect(change("u", null, row)), { fields }), `article ${URL}: ${B}`);
      assert.equal(told(connect(change("d", row, null)), { fields }), `retract ${URL}`);
    }
  });

  it("is refused where it lacks the text, or is of no row", () => {
    for (const name of ["body", "copy"]) {
      const after = { id: 7, title: T, [name]: "__debezium_unavailable_value" };
      assert.match(told(change("u", null, after)), /placeholder.*REPLICA IDENTITY FULL/);
    }
    assert.match(told(change("t", null, null)), /truncate/);
    assert.match(told(change("d", { docId: "a", seq: 1 }, null)), /cannot be taken back/);
  });
});
