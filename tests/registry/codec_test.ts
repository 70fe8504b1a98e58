import assert from "node:assert/strict";
import { Outage, Refusal } from "../../src/events/codec.ts";
import { RegistryClient } from "../../src/events/registry/client.ts";
import { registryCodec } from "../../src/events/registry/codec.ts";
import { RegistryHttp } from "../../src/events/registry/http.ts";
import { framed, StandInRegistry } from "../../tools/registry/stand_in.ts";
import { succeed } from "../cli/run.ts";
import { useScratch } from "../files/scratch.ts";
import { afterEach, beforeEach, describe, it } from "../support/bdd.ts";
import { EVENTS } from "./events.ts";

const status = (status, body = null) => () => new Response(body, { status });
const isFatal = (pattern) => (error) => !(error instanceof Outage) && pattern.test(error.message);

describe("the schema registry's codec", () => {
  const scratch = useScratch();
  let registry, record, decode;
  const decoder = (options = {}) => {
    const codec = registryCodec({ url: registry.url, ...options });
    return (bytes) => codec.decodeValue(bytes, { hasKey: true });
  };
  beforeEach(() => {
    registry = new StandInRegistry();
    record = registry.avroWriter("news-value", "string")("Lisbon");
    decode = decoder();
  });
  afterEach(() => registry[Symbol.asyncDispose]());

  it("asks once for a schema, then needs no promise, and never asks for unframed records", async () => {
    assert.deepEqual(await Promise.all([decode(record), decode(record)]), ["Lisbon", "Lisbon"]);
    assert.equal(decode(record), "Lisbon");
    assert.deepEqual(decode('{"text":"a"}'), { text: "a" });
    assert.deepEqual(registry.requests, ["GET /schemas/ids/1"]);
  });

  it("takes a busy, silent or absent registry for an outage, and remembers none", async () => {
    for (const fault of [status(503), status(500), status(429)]) {
      registry.fault = fault;
      await assert.rejects(decode(record), Outage);
    }
    registry.fault = () => new Promise((resolve) => setTimeout(resolve, 200));
    await assert.rejects(
      new RegistryClient(new RegistryHttp({ url: registry.url }, 20)).schema(1),
      Outage,
    );
    const gone = new StandInRegistry();
    await gone[Symbol.asyncDispose]();
    await assert.rejects(decoder({ url: gone.url })(record), {
      name: "Outage",
      message: /refused/,
    });
    registry.fault = undefined;
    assert.equal(await decode(record), "Lisbon");
  });

  it("stops at a wrong address, and waits out a proxy's page at a right one", async () => {
    await assert.rejects(decoder({ url: `${registry.url}/ui` })(record), isFatal(/the address/));
    await decode(record);
    for (const fault of [status(404, "no backend"), status(200, "<h1>Back soon</h1>")]) {
      registry.fault = fault;
      await assert.rejects(decode(framed(2, [0])), Outage);
    }
  });

  it("refuses a record that does not fit its schema, or whose schema cannot be had", async () => {
    const register = (stored) => registry.register(crypto.randomUUID(), stored);
    const dangling = { schema: '"A"', references: [{ subject: "a/b", version: 1 }] };
    for (
      const [bytes, reason] of [
        [record.subarray(0, 8), /^the message is not Avro of schema 1: a length passes its end/],
        [framed(2 ** 31 - 1, []), /schema 2147483647, and .* 404 .*Schema not found/],
        [framed(register(dangling), []), /404 for \/subjects\/a%2Fb\/versions\/1/],
        [framed(register({ schema: "{" }), []), /cannot be read as Avro/],
        [framed(register({ schema: "<a/>", schemaType: "XSD" }), []), /type XSD is not/],
        [framed(register({ schema: "{}", schemaType: "JSON" }), [123]), /is not JSON of schema/],
      ]
    ) {
      const refusal = await decode(bytes);
      assert.ok(refusal instanceof Refusal);
      assert.match(refusal.reason, reason);
      const asked = registry.requests.length;
      assert.deepEqual(decode(bytes), refusal);
      assert.equal(registry.requests.length, asked);
    }
  });

  it("gives a replica a moment to learn of a new schema", async () => {
    registry.fault = () => {
      registry.fault = undefined;
      return Response.json({ error_code: 40403 }, { status: 404 });
    };
    assert.equal(await decode(record), "Lisbon");
  });

  it("logs in with a password or a token, and stops without showing a wrong one", async () => {
    const known = ["Bearer t0ken", "Basic YW5hOnDDpHNz"];
    registry.fault = ({ headers }) =>
      known.includes(headers.get("authorization")) ? undefined : status(401)();
    assert.equal(await decoder({ username: "ana", password: "päss" })(record), "Lisbon");
    assert.equal(await decoder({ token: "t0ken" })(record), "Lisbon");
    await assert.rejects(decoder({ token: "secret" })(record), isFatal(/^(?!.*secret).*401/));
    await assert.rejects(
      decoder({ token: "secret\nb" })(record),
      isFatal(/^(?!.*secret).*line break/),
    );
  });

  it("trusts the authority that it is given, and stops at an unknown one", async () => {
    const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test " +
      "-keyout key -out cert -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";
    await succeed("openssl", request.split(" "), { cwd: scratch.folder });
    const [cert, key] = ["cert", "key"]
      .map((name) => Deno.readTextFileSync(`${scratch.folder}/${name}`));
    await using secure = new StandInRegistry({ cert, key });
    secure.avroWriter("news-value", "string");
    assert.equal(await decoder({ url: secure.url, ca: cert })(record), "Lisbon");
    await assert.rejects(decoder({ url: secure.url })(record), isFatal(/certificate/));
  });

  it("registers the events' schema only if it is missing, and stops if that is refused", async () => {
    const encoderFor = (topic, outputFormat = "avro") =>
      registryCodec({ url: registry.url }, { outputFormat }).encoderFor(topic);
    const json = JSON.stringify(EVENTS[2]);
    assert.equal((await encoderFor("out", "json"))(json), json);
    assert.deepEqual(registry.requests, []);
    assert.deepEqual(registry.readAvro((await encoderFor("out"))(json)), EVENTS[2]);
    registry.fault = ({ url }) =>
      url.endsWith("/versions")
        ? Response.json({ error_code: 409, message: "incompatible" }, { status: 409 })
        : undefined;
    await encoderFor("out");
    await assert.rejects(encoderFor("other"), isFatal(/other-value.*incompatible/));
  });
});
