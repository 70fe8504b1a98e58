import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { jsonCodec } from "../../src/events/json_codec.ts";
import { registryCodec } from "../../src/events/registry/codec.ts";
import { runKafkaTool } from "../../tools/kafka/java.ts";
import { StandInRegistry } from "../../tools/registry/stand_in.ts";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";

const long = (value) => Buffer.from(value.toString(16).padStart(16, "0"), "hex");

describe("a record's key", () => {
  it("is read as Kafka's serialisers and Connect's converters write it", async () => {
    const printed = await runKafkaTool(join(import.meta.dirname, "Keys.java"), { args: [] });
    const keys = printed.trim().split(/\s+/).map((hex) => Uint8Array.fromHex(hex));
    await using registry = new StandInRegistry();
    // The bytes of a 64-bit 20,000,000 name schema 1.
    registry.avroWriter("news-key", "string");
    for (const codec of [jsonCodec, registryCodec({ url: registry.url })]) {
      const [plain, withSchema, ...others] = await Promise.all(
        keys.map((key) => codec.decodeKey(key)),
      );
      assert.deepEqual([plain, withSchema.payload], [{ id: 7 }, { id: 7 }]);
      assert.deepEqual(others, [
        ...["a17", { id: "7" }, { desk: "world, late", url: "a?b=c" }],
        ...[7, -1, 20_000_000, 7, 20_000_000, 2n ** 63n - 1n],
      ]);
    }
    assert.deepEqual(registry.requests, ["GET /schemas/ids/1"]);
  });

  it("stays as it is if it is other text, of any length", async () => {
    for (const key of ["007", "1e3", "null", "news", "12345678", "été-21", "{7", '"a" or "b"']) {
      assert.equal(jsonCodec.decodeKey(Buffer.from(key)), key);
    }
    await fc.assert(fc.property(fc.stringMatching(/^[\w:/.-]{1,12}$/), (key) => {
      assert.equal(jsonCodec.decodeKey(key), key);
    }));
  });

  it("is an integer for every row number, and a frame of eight bytes stays a frame", async () => {
    await fc.assert(fc.property(fc.nat(2 ** 24 - 1), (id) => {
      assert.equal(jsonCodec.decodeKey(long(id)), id);
      assert.equal(jsonCodec.decodeKey(long(id).subarray(4)), id);
    }));
    await using registry = new StandInRegistry();
    const key = registry.avroWriter("news-key", "string")("a1");
    assert.equal(key.length, 8);
    assert.equal(jsonCodec.decodeKey(key), "a1");
    assert.equal(await registryCodec({ url: registry.url }).decodeKey(key), "a1");
  });
});
