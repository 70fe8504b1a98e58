// deno-lint-ignore-file no-import-prefix
import avro from "npm:avsc@5.7.9";
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { EVENT_SCHEMA, writeEvent } from "../../src/events/registry/avro_events.ts";
import { AvroOutput } from "../../src/events/registry/avro_output.ts";
import { avroReader } from "../../src/events/registry/avro_reader.ts";
import { TooDeep } from "../../src/events/registry/values.ts";
import { jsonSchemas } from "../../src/events/schemas.ts";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";
import { asRead, EVENTS } from "./events.ts";

const reader = (...schemas) =>
  avroReader(schemas.map((schema) => ({ text: JSON.stringify(schema) })));
const read = (schema, ...bytes) => reader(schema)(Uint8Array.from(bytes));
const record = (name, fields) => ({
  type: "record",
  name,
  fields: Object.entries(fields).map(([name, type]) => ({ name, type })),
});

const STORY = record("wire.Story", {
  title: ["null", "string"],
  views: "long",
  score: "double",
  live: "boolean",
  tags: { type: "array", items: { type: "enum", name: "Tag", symbols: ["A", "B"] } },
  byDesk: { type: "map", values: ["null", "int", "Tag"] },
  follows: ["null", "Story"],
});

const { story } = fc.letrec((tie) => ({
  story: fc.record({
    title: fc.option(fc.string({ unit: "grapheme" })),
    views: fc.integer({ min: -(2 ** 51), max: 2 ** 51 }),
    score: fc.double({ noNaN: true, noDefaultInfinity: true }),
    live: fc.boolean(),
    tags: fc.array(fc.constantFrom("A", "B")),
    byDesk: fc.dictionary(fc.string(), fc.option(fc.oneof(fc.integer(), fc.constant("B"))), {
      noNullPrototype: true,
    }),
    follows: fc.option(tie("story"), { freq: 2, maxDepth: 5 }),
  }, { noNullPrototype: true }),
}));

describe("reading Avro", () => {
  const type = avro.Type.forSchema(STORY), readStory = reader(STORY);

  it("gives back what avsc wrote", async () => {
    await fc.assert(fc.property(story, (value) => {
      assert.deepEqual(readStory(type.toBuffer(value)), value);
    }));
  });

  it("refuses every record that is cut short or runs on", async () => {
    await fc.assert(fc.property(story, fc.nat(), (value, cut) => {
      const bytes = type.toBuffer(value);
      assert.throws(() => readStory(bytes.subarray(0, cut % bytes.length)));
      assert.throws(() => readStory(Uint8Array.of(...bytes, 0)), /1 bytes are left over/);
    }));
  });

  it("does not believe a damaged count, length or index", () => {
    const huge = [0xfe, 0xff, 0xff, 0xff, 0xff, 0x7f];
    assert.throws(() => read({ type: "array", items: "null" }, ...huge), /a count passes its end/);
    assert.throws(() => read("string", ...huge), /a length passes its end/);
    assert.throws(() => read("string", 1), /a length passes its end/);
    assert.throws(() => read("string", 2, 0xff), TypeError);
    assert.throws(() => read(["null", "int"], 4), /has the index 2/);
    const chain = record("Link", { next: ["null", "Link"] });
    assert.throws(() => read(chain, ...Array(50_000).fill(2), 0), TooDeep);
  });

  it("reads blocks that carry their size, and keeps a key named __proto__ as data", () => {
    assert.deepEqual(read({ type: "array", items: "int" }, 3, 4, 2, 4, 2, 6, 0), [1, 2, 3]);
    const map = read({ type: "map", values: "int" }, 2, 18, ...Buffer.from("__proto__"), 2, 0);
    assert.deepEqual(Object.entries(map), [["__proto__", 1]]);
  });

  it("gives logical types as text, and ignores those that it does not know", () => {
    const long = (logicalType, ...bytes) => read({ type: "long", logicalType }, ...bytes);
    assert.equal(long("timestamp-millis", 1), "1969-12-31T23:59:59.999Z");
    assert.equal(long("timestamp-nanos", 1), "1969-12-31T23:59:59.999999999Z");
    assert.equal(long("local-timestamp-micros", 2), "1970-01-01T00:00:00.000001");
    assert.equal(long("timestamp-millis", 0xfe, ...Array(8).fill(0xff), 1), 2n ** 63n - 1n);
    assert.equal(long("shoe-size", 84), 42);
    const fixed = (size, more) => ({ type: "fixed", name: "F", size, ...more });
    assert.equal(read(fixed(2, { logicalType: "decimal", scale: 1 }), 1, 0), "25.6");
    assert.equal(
      read(fixed(16, { logicalType: "uuid" }), ...Array(16).keys()),
      "00010203-0405-0607-0809-0a0b0c0d0e0f",
    );
    assert.equal(read("float", 0, 0, 0xc0, 0x7f), "NaN");
  });

  it("reads each way in which writers spell bytes, a scale and the null namespace", () => {
    for (const schema of ["bytes", { type: "bytes" }]) assert.equal(read(schema, 2, 97), "AmE=");
    const price = { type: "bytes", logicalType: "decimal", precision: 4, scale: "2" };
    assert.equal(read(price, 5), "0.05");
    assert.deepEqual(read(record("A", { price }), 2, 5), { price: "0.05" });
    const outer = record("a.A", { own: record("B", { n: "int" }), other: ".B" });
    assert.deepEqual(reader(record("B", { yes: "boolean" }), outer)(Uint8Array.of(2, 1)), {
      own: { n: 1 },
      other: { yes: true },
    });
  });

  it("finds a name in its own namespace, and in the schemas referred to", () => {
    const outer = record("b.Outer", {
      own: record("Id", { n: "int" }),
      again: "Id",
      other: "a.Id",
    });
    assert.deepEqual(reader(record("a.Id", { yes: "boolean" }), outer)(Uint8Array.of(2, 4, 1)), {
      own: { n: 1 },
      again: { n: 2 },
      other: { yes: true },
    });
    assert.throws(() => reader(outer), /does not define the type a.Id/);
  });
});

describe("events in Avro", () => {
  const schema = JSON.parse(
    Deno.readTextFileSync(new URL("../../schemas/event.avsc", import.meta.url)),
  );

  it("have the committed schema, which `deno task schemas` writes", () => {
    assert.deepEqual(JSON.parse(JSON.stringify(EVENT_SCHEMA)), schema);
  });

  it("have every field that they have in JSON", () => {
    const records = new Map();
    function inAvro(type, path) {
      if (Array.isArray(type)) return inAvro(type[1], path);
      if (type.items) return inAvro(type.items, path);
      if (type.fields) records.set(type.name, type);
      return (records.get(type.name ?? type)?.fields ?? []).flatMap((
        { name, type },
      ) => [`${path}.${name}`, ...inAvro(type, `${path}.${name}`)]);
    }
    const inJson = ({ items, properties = {} }, path) =>
      items ? inJson(items, path) : Object.entries(properties).flatMap((
        [name, each],
      ) => [`${path}.${name}`, ...inJson(each, `${path}.${name}`)]);
    const paths = Object.entries(jsonSchemas()).filter(([name]) => name.endsWith("-event.json"))
      .flatMap(([, each]) => inJson(each, ""));
    assert.ok(paths.includes(".groups.link.lat"));
    assert.deepEqual(new Set(inAvro(schema, "")), new Set(paths));
  });

  it("keep any safe integer and any text, however long", async () => {
    const readPair = reader(record("Pair", { count: "long", text: "string" }));
    const texts = fc.string({ unit: "binary" });
    await fc.assert(fc.property(fc.maxSafeInteger(), texts, fc.nat(3000), (count, piece, times) => {
      const output = new AvroOutput(), text = piece.repeat(times);
      output.long(count);
      output.string(text);
      assert.deepEqual(readPair(output.bytes), { count, text });
    }));
    const output = new AvroOutput();
    output.string("a\ud83d b");
    assert.equal(read("string", ...output.bytes), "a\ufffd b");
  });

  it("are read by avsc as they were written", () => {
    const type = avro.Type.forSchema(schema);
    const values = EVENTS.map((event) =>
      type.fromBuffer(Buffer.from(writeEvent(Buffer.of(), event)))
    );
    assert.deepEqual(
      JSON.parse(JSON.stringify(values, (_, value) => value ?? undefined)),
      asRead(EVENTS),
    );
  });
});
