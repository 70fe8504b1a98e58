import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { registryCodec } from "../../src/events/registry/codec.ts";
import { protobufReader } from "../../src/events/registry/protobuf_reader.ts";
import { confluentPython, startApicurio } from "../../tools/registry/apicurio.ts";
import { framed, StandInRegistry } from "../../tools/registry/stand_in.ts";
import { succeed } from "../cli/run.ts";
import { describe, it } from "../support/bdd.ts";
import { newsTopics } from "../support/topics.ts";
import { asRead, EVENTS } from "./events.ts";

const here = (name) => join(import.meta.dirname, name);
const TITLE = "Maria Santos flew to London";
const BIG = 2n ** 63n - 1n;
const NOON = "2026-03-01T12:00:00.123456Z";

/** What confluent.py writes. */
const VALUES = {
  "avro": { id: BIG, title: TITLE },
  "avro key": "Wałęsa",
  "avro changed": {
    id: -BIG,
    title: null,
    source: { name: "Lusa" },
    published: NOON,
    day: "2026-03-01",
    price: "-0.050",
    uuid: "00000000-0000-0000-0000-000000000001",
    desk: "SPORT",
    scores: { a: null, b: 7, c: 0.5, d: "x" },
  },
  "json": { id: JSON.rawJSON(BIG), title: TITLE },
  "json key": "k1",
  "protobuf": {
    id: BIG,
    title: TITLE,
    seq: 0,
    desk: "SPORT",
    source: { name: "Lusa", readers: 2n ** 64n - 1n },
    published: NOON,
    author: "Ana",
    tags: ["a", "b"],
    editions: { [-BIG]: "late" },
    extra: { n: [1.5, null, true] },
    picture: "/wA=",
  },
  "protobuf empty": { id: 0, title: "", seq: 0, desk: "WORLD", tags: [], editions: {} },
  "protobuf nested": { text: TITLE },
  "protobuf key": { slug: "k2" },
};

describe("with Apicurio Registry and Confluent's Python serialisers", () => {
  it("docl reads what they write, and they read its events", async () => {
    const python = await confluentPython();
    await using registry = await startApicurio();
    const confluent = async (command, stdin?) =>
      await succeed(python, [here("confluent.py"), command, registry.url], { stdin });
    const records = Object.entries(JSON.parse(await confluent("write")))
      .map(([name, base64]) => [name, Uint8Array.fromBase64(base64)]);
    assert.deepEqual(records.map(([name]) => name), Object.keys(VALUES));
    const check = async (codec, name, bytes) =>
      assert.deepEqual(
        await (name.endsWith("key")
          ? codec.decodeKey(bytes, { topic: "a" })
          : codec.decodeValue(bytes, { topic: "a" })),
        VALUES[name],
      );
    const codec = registryCodec({ url: registry.url }, { outputFormat: "avro" });
    for (const [name, bytes] of records) await check(codec, name, bytes);
    assert.match((await codec.decodeValue(framed(999, []), {})).reason, /schema 999, .* 404/);
    // Unframed bytes that start as a frame with an id does, or one with a GUID, as the first record.
    for (const bytes of [Uint8Array.of(0, 0x80, 1, 97, 97, 97), new Uint8Array(20).fill(1)]) {
      const fresh = registryCodec({ url: registry.url });
      assert.equal((await fresh.decodeValue(bytes, { topic: "a" })).code, "encoding");
    }

    // Apicurio keeps the descriptors that Python sends. Confluent's registry gives `.proto` text.
    await using standIn = new StandInRegistry();
    const register = (name, references?) =>
      standIn.register(name, {
        schemaType: "PROTOBUF",
        schema: Deno.readTextFileSync(here(name)),
        references,
      });
    register("source.proto");
    const id = register("story.proto", [{ subject: "source.proto", version: 1 }]);
    for (const [name, bytes] of records.filter(([name]) => name.startsWith("protobuf"))) {
      await check(registryCodec({ url: standIn.url }), name, framed(id, bytes.subarray(5)));
    }

    const encode = await codec.encoderFor("events");
    const output = await confluent(
      "read",
      EVENTS.map((each) => encode(JSON.stringify(each)).toBase64()).join("\n"),
    );
    assert.deepEqual(JSON.parse(output, (_, value) => value ?? undefined), asRead(EVENTS));
    // A restart finds the schema, and adds no version.
    const json = JSON.stringify(EVENTS[0]);
    assert.deepEqual((await codec.encoderFor("events"))(json), encode(json));
    assert.deepEqual(await (await fetch(`${registry.url}/subjects/events-value/versions`)).json(), [
      1,
    ]);
  });
});

describe("with Confluent's Python client", () => {
  it("docl reads records whose schema is in a header, and Google's common types", async () => {
    await using registry = new StandInRegistry();
    await using topics = await newsTopics();
    const { records, types } = JSON.parse(
      await succeed(await confluentPython(), [here("confluent.py"), "headers", registry.url]),
    );
    const bytes = (base64) => Buffer.from(base64, "base64");
    const id = { "apicurio.value.globalId": Buffer.alloc(8, 1) };
    await topics.sendRaw([
      ...records.map(({ key, value, headers }) => ({
        key: bytes(key),
        value: bytes(value),
        headers: Object.fromEntries(Object.entries(headers).map(([name, id]) => [name, bytes(id)])),
      })),
      { key: "avro of Apicurio", value: `6${TITLE}`, headers: id },
      { key: "json of Apicurio", value: JSON.stringify({ text: TITLE }), headers: id },
    ]);
    await topics.drain({}, { codec: registryCodec({ url: registry.url }) });
    assert.deepEqual(
      new Map((await topics.events()).map(({ docId, messages }) => [docId, messages[0].text])),
      new Map(["avro", "json", "keyed", "json of Apicurio"].map((docId) => [docId, TITLE])),
    );
    assert.match((await topics.deadLetters())[0].reason, /header apicurio.value.globalId/);

    assert.ok(types.length >= 15);
    for (const [name, bytes, fields] of types) {
      const text = `syntax = "proto3"; message A { google.type.${name} a = 1; }`;
      const { a } = protobufReader([{ text }])(Uint8Array.of(0, 10, bytes.length, ...bytes));
      assert.deepEqual(a, name === "Decimal" ? fields.value : fields, name);
    }
  });
});
