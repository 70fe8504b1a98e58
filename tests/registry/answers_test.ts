import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { registryOptions } from "../../src/cli/pipeline/registry_flags.ts";
import { Outage, Refusal } from "../../src/events/codec.ts";
import { registryCodec } from "../../src/events/registry/codec.ts";
import { framed, StandInRegistry } from "../../tools/registry/stand_in.ts";
import { useScratch } from "../files/scratch.ts";
import { afterEach, beforeEach, describe, it } from "../support/bdd.ts";

const RECORD = { hasKey: true, topic: "news" };
const fault = (status, error_code) => Response.json({ error_code, message: "No" }, { status });
const pair = (...names) => ({
  type: "record",
  name: "Pair",
  fields: names.map((name) => ({ name, type: "string" })),
});

describe("a schema registry's answers", () => {
  const scratch = useScratch();
  let registry, write;
  const decoder = (options) => {
    const codec = registryCodec({ url: registry.url, ...options });
    return async (bytes) => await codec.decodeValue(bytes, RECORD);
  };
  const answerFor = (id, answer) =>
    registry.fault = ({ url }) => url.includes(`/ids/${id}?`) ? answer() : undefined;
  beforeEach(() => {
    registry = new StandInRegistry();
    write = registry.avroWriter("other-value", "string");
  });
  afterEach(() => registry[Symbol.asyncDispose]());

  it("cost one record when they reject its id alone, even if it is the first", async () => {
    for (const [status, code] of [[404, 0], [404, 404], [400, 400], [403, 40301], [422, 42202]]) {
      answerFor(900, () => fault(status, code));
      const decode = decoder(), refusal = await decode(framed(900, [0]));
      assert.ok(refusal instanceof Refusal);
      assert.match(refusal.reason, new RegExp(`schema 900, .* answered ${status}`));
      assert.equal(await decode(write("Lisbon")), "Lisbon");
    }
  });

  it("are not asked for about an id that no registry can have", async () => {
    for (const id of [0, 2 ** 31]) {
      assert.match((await decoder()(framed(id, [0]))).reason, /only look framed/);
    }
    assert.deepEqual(registry.requests, []);
  });

  it("cost one record when they keep failing on its id, and none when all fail", async () => {
    for (const answer of [() => fault(500, 500), () => new Response("<p>", { status: 404 })]) {
      const decode = decoder();
      answerFor(900, answer);
      for (let i = 0; i < 7; i++) await assert.rejects(decode(framed(900, [0])), Outage);
      assert.ok(await decode(framed(900, [0])) instanceof Refusal);
      registry.fault = answer;
      for (let i = 0; i < 12; i++) await assert.rejects(decode(write("Lisbon")), Outage);
    }
  });

  it("stop docl when the account may not read the topic's subject", async () => {
    registry.fault = ({ url }) => url.includes("news-value") ? fault(403, 40301) : undefined;
    await assert.rejects(decoder()(write("Lisbon")), { name: "Error", message: /credentials/ });
  });

  it("give the schema and the references of the topic's own context", async () => {
    const register = (subject, schema, references) =>
      registry.register(subject, { schema: JSON.stringify(schema), references });
    register("pair", pair("title", "body"));
    register(":.eu:pair", pair("body", "title"));
    const id = register(":.eu:news-value", "Pair", [{ name: "Pair", subject: "pair", version: 1 }]);
    assert.equal(id, 2);
    const codec = registryCodec({ url: registry.url }), bytes = framed(id, [2, 97, 2, 98]);
    assert.deepEqual(await codec.decodeValue(bytes, RECORD), { body: "a", title: "b" });
    assert.deepEqual(await codec.decodeKey(bytes, RECORD), { title: "a", body: "b" });
  });

  it("may lack a Protobuf import that clients carry themselves", async () => {
    const name = "google/type/month.proto";
    const id = registry.register("news-value", {
      schemaType: "PROTOBUF",
      schema: `syntax = "proto3"; import "${name}"; message A { google.type.Month month = 1; }`,
      references: [{ name, subject: name, version: 1 }],
    });
    assert.deepEqual(await decoder()(framed(id, [0, 8, 12])), { month: "DECEMBER" });
  });

  it("wait for a token's file to be renewed, and get the headers that were given", async () => {
    const flags = {
      "schema-registry": registry.url,
      "schema-registry-token-file": scratch.write("token", "first\n"),
      "schema-registry-headers": ["target-sr-cluster=lsrc-1", "Confluent-Identity-Pool-Id=p=="],
    };
    const get = (flag) => flags[flag];
    const options = await registryOptions({ string: get, list: get, switch: get }, {});
    const decode = decoder(options.schemaRegistry);
    let valid = "first";
    registry.fault = ({ headers }) =>
      ["authorization", "target-sr-cluster", "confluent-identity-pool-id"]
          .map((name) => headers.get(name)).join() === `Bearer ${valid},lsrc-1,p==`
        ? undefined
        : fault(401, 401);
    assert.equal(await decode(write("Lisbon")), "Lisbon");
    valid = "second";
    const record = registry.avroWriter("news-value", "long")(7);
    await assert.rejects(decode(record), { name: "Outage", message: /renewed/ });
    // As PowerShell's `>` writes it.
    scratch.write("token", Buffer.from("\ufeffsecond\r\n", "utf16le"));
    assert.equal(await decode(record), 7);
  });
});
