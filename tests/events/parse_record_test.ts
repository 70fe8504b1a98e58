import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { MAX_MESSAGE_BYTES, MAX_NESTING, MAX_SEQ } from "../../src/events/limits.ts";
import { parseRecord, Refusal } from "../../src/events/parse_record.ts";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";
import { settingsOf } from "../support/stream.ts";

function parse(value, { key, fields } = {}) {
  if (typeof value !== "string" && !(value instanceof Uint8Array)) value = JSON.stringify(value);
  return parseRecord({ value, key }, settingsOf({ fields }).fields);
}

describe("parseRecord", () => {
  it("takes a number's digits or the key as the id, and null as absent", () => {
    assert.equal(parse({ docId: 17, text: "" }, { key: "k" }).docId, "17");
    assert.deepEqual(
      parse({ docId: null, text: "Hi", seq: null, last: null, other: 1 }, {
        key: Buffer.from("k"),
      }),
      { docId: "k", text: "Hi", tokens: undefined, seq: undefined, last: false, meta: undefined },
    );
  });

  it("joins tokens, and prefers a text that differs from them", () => {
    const tokens = ["New York", "won"];
    assert.equal(parse({ docId: "a", tokens }).text, "New York won");
    assert.deepEqual(parse({ docId: "a", tokens, text: "New York won" }).tokens, tokens);
    assert.equal(parse({ docId: "a", tokens, text: "Other" }).tokens, undefined);
    assert.equal(parse({ docId: "a", tokens: 512, text: "Other" }).text, "Other");
  });

  it("follows dotted paths through objects and arrays, but not through prototypes", () => {
    const fields = { id: "a.id", text: "parts.0.body", seq: "x.y", last: "end", meta: "a" };
    const message = parse({ a: { id: 3 }, parts: [{ body: "Hi" }], "x.y": "4", end: true }, {
      fields,
    });
    assert.deepEqual(
      [message.docId, message.text, message.seq, message.last, message.meta],
      ["3", "Hi", 4, true, { id: 3 }],
    );
    const refusal = parse({ docId: "a" }, { fields: { text: "constructor.name" } });
    assert.match(refusal.reason, /neither "constructor.name"/);
  });

  it("takes keyed plain text, however it starts", () => {
    for (const text of ["Plain", "[Update] Lisbon", '"Go," she said', "2024", ""]) {
      assert.equal(parse(text, { key: "k" }).text, text);
    }
  });

  it("reads JSON in a Confluent frame or after a byte-order mark", () => {
    const json = Buffer.from('{"docId":"a","text":"Hi"}');
    for (const prefix of [[0, 0, 0, 1, 200], [0xef, 0xbb, 0xbf]]) {
      assert.equal(parse(Buffer.concat([Buffer.from(prefix), json])).text, "Hi");
    }
  });

  it("takes the frame off a key, whether JSON or an Avro string", () => {
    const framed = (...parts) =>
      Buffer.concat([[0, 0, 1, 134, 200], ...parts].map((part) => Buffer.from(part)));
    const long = "x".repeat(100);
    const keys = [['"a17"'], ['{"id":"a17"}'], [[6], "a17"], ["1234567890123456789"], [
      [200, 1],
      long,
    ]];
    assert.deepEqual(
      keys.map((parts) => parse({ text: "" }, { key: framed(...parts) }).docId),
      ["a17", "a17", "a17", "1234567890123456789", long],
    );
    assert.match(parse({ text: "" }, { key: framed([2, 4, 9, 9]) }).reason, /--schema-registry/);
    assert.equal(parse({ docId: "a", text: "" }, { key: framed([2, 4, 9, 9]) }).docId, "a");
  });

  it("reads JSON that was serialised twice, or more often", () => {
    const text = "Talks ended.\nAnneke Strand left.";
    const twice = JSON.stringify(JSON.stringify({ text }));
    assert.equal(parse(twice, { key: "k" }).text, text);
    assert.equal(parse(JSON.stringify(JSON.stringify({ docId: "a", text }, null, 2))).text, text);
    assert.equal(parse(JSON.stringify(twice), { key: "k" }).text, text);
    assert.equal(parse(twice.slice(0, -4), { key: "k" }).code, "invalid-json");
  });

  it("does not take Avro without a frame for prose", () => {
    const avro = (...texts) =>
      texts.map((text) => String.fromCharCode(2 * text.length) + text).join("");
    const sentence = "Mara Okafor flew to Lisbon.";
    assert.match(parse(avro("a17", sentence), { key: "k" }).reason, /binary.*--schema-registry/);
    const named = parse(avro(sentence), { key: "k", fields: { text: "body" } });
    assert.match(named.reason, /not JSON, so it has no "body"/);
    const blemished = `${sentence.repeat(9)}\0`;
    assert.equal(parse(blemished, { key: "k" }).text, blemished);
  });

  it("passes a 64-bit number in meta through with all its digits", () => {
    const { meta } = parse('{"docId":"a","text":"","meta":{"post":1234567890123456789,"n":2}}');
    assert.equal(JSON.stringify(meta), '{"post":1234567890123456789,"n":2}');
  });

  it("accepts each limit, and refuses one more", () => {
    const nested = (depth) =>
      `{"docId":"a","text":"","meta":${"[".repeat(depth)}${"]".repeat(depth)}}`;
    assert.equal(parse(nested(MAX_NESTING - 1)).docId, "a");
    assert.equal(parse(nested(MAX_NESTING)).code, "too-deep");
    assert.equal(parse(nested(200_000)).code, "too-deep");
    assert.equal(parse({ docId: "a", text: "", seq: MAX_SEQ }).seq, MAX_SEQ);
    assert.match(parse({ docId: "a", text: "", seq: MAX_SEQ + 1 }).reason, /"seq" .* 0 to 99999/);
    assert.equal(parse("x".repeat(MAX_MESSAGE_BYTES), { key: "k" }).docId, "k");
    assert.equal(parse("x".repeat(MAX_MESSAGE_BYTES + 1), { key: "k" }).code, "too-large");
  });

  const refusals = [
    ['{"text": "cut', { key: "k" }, "invalid-json", /not JSON/],
    ["Plain", {}, "invalid-json", /needs a key/],
    [[{ text: "" }], { key: "k" }, "invalid-message", /JSON object/],
    [{ text: "" }, {}, "invalid-message", /no "docId"/],
    [{ docId: 2 ** 60, text: "" }, {}, "invalid-message", /"docId" must be .* below 2\^53/],
    [{ docId: "x".repeat(2000), text: "" }, {}, "invalid-message", /string of 2000 characters/],
    [
      { docId: "a", body: 5 },
      { fields: { text: "body" } },
      "invalid-message",
      /"body" must be a string, not 5/,
    ],
    [{ docId: "a", text: "", seq: "1st" }, {}, "invalid-message", /"seq" must be .*, not "1st"/],
    [{ docId: "a", tokens: ["a", ""] }, {}, "invalid-message", /"tokens" must be/],
    [Uint8Array.of(0x48, 0xe9), { key: "k" }, "encoding", /UTF-8/],
    [Uint8Array.of(0, 0, 0, 0, 1, 2, 0x48), { key: "k" }, "encoding", /Avro/],
    [{ text: "" }, { key: Uint8Array.of(0xff) }, "encoding", /key/],
  ];
  for (const [value, options, code, reason] of refusals) {
    it(`refuses with ${code}: ${reason.source}`, () => {
      const refusal = parse(value, options);
      assert.equal(refusal.code, code);
      assert.match(refusal.reason, reason);
    });
  }

  it("gives a message or a refusal for any record", async () => {
    const field = fc.oneof(fc.jsonValue(), fc.string(), fc.nat(9));
    const near = fc.record({ docId: field, text: field, tokens: field, seq: field, last: field }, {
      requiredKeys: [],
    });
    const key = fc.option(fc.uint8Array(), { nil: undefined });
    await fc.assert(
      fc.property(fc.oneof(fc.uint8Array(), fc.json(), near), key, (value, key) => {
        const result = parse(value, { key });
        if (result instanceof Refusal) assert.ok(result.reason);
        else if (value === "null") assert.ok(result === null || "retracted" in result);
        else assert.deepEqual([typeof result.docId, typeof result.text], ["string", "string"]);
      }),
      { numRuns: 1000 },
    );
  });
});
