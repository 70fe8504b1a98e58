import assert from "node:assert/strict";
import { join } from "node:path";
import { registryCodec } from "../../src/events/registry/codec.ts";
import { confluentPython, startApicurio } from "../../tools/registry/apicurio.ts";
import { framed, StandInRegistry } from "../../tools/registry/stand_in.ts";
import { succeed } from "../cli/run.ts";
import { describe, it } from "../support/bdd.ts";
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
        await (name.endsWith("key") ? codec.decodeKey(bytes) : codec.decodeValue(bytes, {})),
        VALUES[name],
      );
    const codec = registryCodec({ url: registry.url }, { outputFormat: "avro" });
    for (const [name, bytes] of records) await check(codec, name, bytes);
    assert.match((await codec.decodeValue(framed(999, []), {})).reason, /schema 999, .* 404/);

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
      EVENTS.map((each) => encode(each).toBase64()).join("\n"),
    );
    assert.deepEqual(JSON.parse(output, (_, value) => value ?? undefined), asRead(EVENTS));
    // A restart finds the schema, and adds no version.
    assert.deepEqual((await codec.encoderFor("events"))(EVENTS[0]), encode(EVENTS[0]));
    assert.deepEqual(await (await fetch(`${registry.url}/subjects/events-value/versions`)).json(), [
      1,
    ]);
  });
});
