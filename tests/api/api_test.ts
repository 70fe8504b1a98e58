import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { z } from "../../src/deps/zod.ts";
import { serveApi } from "../../src/api/api.ts";
import { eventSettingsSchema } from "../../src/stream/settings.ts";
import { eventually } from "../../tools/browser.ts";
import { docl, NAMES, namesIn, SENTENCE, succeed } from "../cli/run.ts";
import { useScratch } from "../files/scratch.ts";
import { describe, it } from "../support/bdd.ts";
import { fakeTagger } from "../support/fake_tagger.ts";
import { keptLog, rawConnection, startDocl } from "../server/support.ts";

/** With `held`, the tagger finishes nothing until `release` is called. */
async function startApi({ held = false, ...options } = {}) {
  const gate = Promise.withResolvers();
  const begun = [];
  function before({ passages }) {
    begun.push(passages[0].text);
    if (passages[0].text === "FATAL") throw new Error("Workers keep dying");
    return held && gate.promise;
  }
  const tagger = fakeTagger({ concurrency: 1, before });
  const settings = eventSettingsSchema.parse({});
  const server = await serveApi({ tagger, settings, listen: 0, logger: keptLog(), ...options });
  const metrics = async () => await (await fetch(`${server.url}/metrics`)).text();
  return {
    ...server,
    begun,
    metrics,
    release: gate.resolve,
    post: (body, init) => post(server.url, body, init),
    inHand: (count) =>
      eventually(
        `${count} requests in hand`,
        async () => (await metrics()).includes(`docl_requests_in_hand ${count}\n`),
      ),
  };
}

async function post(url, value, { query = "", ...init } = {}) {
  const body = JSON.stringify(value);
  const response = await fetch(`${url}/v1/tag${query}`, { method: "POST", body, ...init });
  return { status: response.status, headers: response.headers, body: await response.json() };
}

const head = (length) =>
  `POST /v1/tag HTTP/1.1\r\nhost: localhost\r\ncontent-length: ${length}\r\n\r\n`;

describe("POST /v1/tag", () => {
  it("gives the event of a message or an article, and an array for an array", async () => {
    await using api = await startApi();
    const { body: event } = await api.post({ text: "in Oslo" });
    assert.deepEqual([event.docId, namesIn(event)], ["text", ["Oslo"]]);
    const article = { url: "https://example.org/1", title: "Lima", body: "to Quito", page: 3 };
    const { body: events } = await api.post([article, { docId: 7, tokens: ["in", "Rome"] }]);
    assert.deepEqual(events.map(namesIn), [["Lima", "Quito"], ["Rome"]]);
    assert.deepEqual([events[0].docId, events[0].meta], [article.url, { page: 3 }]);
    assert.deepEqual((await api.post([])).body, []);
    assert.match(await api.metrics(), /docl_events_total 3\n[^]*responses_total\{status="200"\} 3/);
  });

  it("gives an array for a news API's response", async () => {
    await using api = await startApi();
    const { body } = await api.post({ status: "ok", articles: [{ title: "in Oslo" }] });
    assert.deepEqual(body.map(namesIn), [["Oslo"]]);
  });

  it("counts offsets in the unit that is asked for", async () => {
    await using api = await startApi();
    const start = async (query) =>
      (await api.post({ text: "😀 Oslo" }, { query })).body.entities[0].start;
    assert.deepEqual([await start(""), await start("?offsets=codepoint")], [3, 2]);
  });

  it("leaves out the parts that are named", async () => {
    await using api = await startApi();
    const post = (query) => api.post({ text: "Oslo votes", meta: 1 }, { query });
    const { messages, entities } = (await post("?omit=text,meta")).body;
    assert.deepEqual(messages, [{ seq: 0, textOmitted: true, metaOmitted: true }]);
    assert.equal(entities.length, 1);
    assert.equal((await post("?omit=groups")).body.error.field, "omit");
  });

  it("names the field at fault, and tags nothing of a wrong array", async () => {
    await using api = await startApi();
    for (
      const [value, init, expected] of [
        [{ text: 5 }, {}, [400, "invalid-message", "text"]],
        [{ text: "a", watch: ["Oslo"] }, {}, [400, "invalid-message", "watch"]],
        [{}, {}, [400, "invalid-message", "text"]],
        [{ title: { a: 1 }, body: "a" }, {}, [400, "invalid-message", "title"]],
        [[{ text: "a" }, { text: "b", seq: -1 }], {}, [400, "invalid-message", "[1].seq"]],
        [[{ text: "a" }, null], {}, [400, "invalid-message", "[1]"]],
        [{ text: "a" }, { query: "?offsets=bytes" }, [400, "invalid-query", "offsets"]],
        [{ text: "a" }, { query: "?offset=utf8" }, [400, "invalid-query", "offset"]],
        [null, { body: '{"text": ' }, [400, "invalid-json", undefined]],
        [null, { body: undefined }, [400, "invalid-json", undefined]],
        [null, { body: new Uint8Array([0x22, 0xe9, 0x22]) }, [400, "encoding", undefined]],
        [null, { body: `{"meta":${"[".repeat(1e5)}${"]".repeat(1e5)}}` }, [
          400,
          "too-deep",
          undefined,
        ]],
        [Array(1001).fill({ text: "a" }), {}, [413, "too-large", undefined]],
      ]
    ) {
      const { status, body: { error } } = await api.post(value, init);
      assert.deepEqual([status, error.code, error.field], expected, error.message);
    }
    assert.deepEqual(api.begun, []);
    const { status, body } = await api.post([{ text: "a" }, { text: "POISON" }, { text: "c" }]);
    assert.deepEqual([status, body.error.field, api.begun], [422, "[1]", ["a", "POISON"]]);
  });

  it("refuses a large body before it comes, or as soon as it is too large", async () => {
    await using api = await startApi({ maxBodyBytes: 100 });
    using connection = await rawConnection(api.url);
    await connection.send(head(101));
    assert.equal(await connection.status(), 413);
    const body = ReadableStream.from([new Uint8Array(60), new Uint8Array(60)]);
    assert.equal((await api.post(null, { body })).status, 413);
    assert.equal((await api.post({ text: "a".repeat(89) })).status, 200);
  });

  it("gives up on a body that does not come", async () => {
    await using api = await startApi({ bodyTimeoutMs: 50 });
    for (const length of [20, 200_000]) {
      using connection = await rawConnection(api.url);
      await connection.send(`${head(length)}{`);
      assert.equal(await connection.status(), 408);
      await api.inHand(0);
    }
  });

  it("answers 429 while its queue is full, and then goes on", async () => {
    await using api = await startApi({ held: true, maxQueue: 2 });
    const accepted = [api.post({ text: "a" }), api.post({ text: "b" })];
    await api.inHand(2);
    const { status, headers, body } = await api.post({ text: "c" });
    assert.deepEqual([status, headers.get("retry-after"), body.error.code], [429, "1", "busy"]);
    assert.notEqual(headers.get("connection"), "close");
    using stalled = await rawConnection(api.url);
    await stalled.send(`${head(20)}{`);
    assert.equal(await stalled.status(), 429);
    api.release();
    for (const { status } of await Promise.all(accepted)) assert.equal(status, 200);
    assert.equal((await api.post({ text: "d" })).status, 200);
  });

  it("drops the work of a client that has gone", async () => {
    await using api = await startApi({ held: true });
    const leave = new AbortController();
    const send = (value) => api.post(value, { signal: leave.signal }).catch(() => {});
    const gone = [send([{ text: "begun" }, { text: "later in its array" }])];
    await eventually("the tagger", () => api.begun.length > 0);
    gone.push(send({ text: "queued ".repeat(30_000) }));
    await api.inHand(2);
    leave.abort();
    await Promise.all(gone);
    await api.inHand(1);
    api.release();
    await api.inHand(0);
    await api.post({ text: "next" });
    assert.deepEqual(api.begun, ["begun", "next"]);
  });

  it("counts an answer against the queue until it is read, and gives up on it", async () => {
    // More than the sockets' buffers take.
    const body = JSON.stringify({ text: "a", meta: "x".repeat(12e6) });
    const limits = { maxBodyBytes: 13e6, maxAnswerBytes: 1e6, sendTimeoutMs: () => 1500 };
    await using api = await startApi(limits);
    using deaf = await rawConnection(api.url);
    await deaf.send(head(body.length) + body);
    await eventually("a refusal", async () => (await api.post({ text: "b" })).status === 429);
    await api.inHand(0);
    assert.equal((await api.post({ text: "b" })).status, 200);
  });

  it("frees the places of pipelined requests whose client has gone", async () => {
    await using api = await startApi({ held: true });
    {
      using connection = await rawConnection(api.url);
      await connection.send(`${head(12)}{"text":"a"}`.repeat(20));
      await api.inHand(20);
    }
    await api.inHand(1);
    api.release();
    await api.inHand(0);
    assert.equal(api.begun.length, 1);
  });

  it("answers Java's HttpClient, which asks to upgrade to HTTP/2", async () => {
    await using api = await startApi();
    const output = await succeed("java", [
      fileURLToPath(import.meta.resolve("./Client.java")),
      `${api.url}/v1/tag`,
      '{"text": "in Oslo"}',
    ]);
    assert.deepEqual(output.trim().split("\n").map((line) => namesIn(JSON.parse(line))), [
      ["Oslo"],
      ["Oslo"],
    ]);
  });

  it("lets a short request pass a long array", async () => {
    await using api = await startApi({ held: true });
    const long = api.post(Array(50).fill({ text: "long" }));
    await eventually("the tagger", () => api.begun.length > 0);
    const short = api.post({ text: "short" });
    await api.inHand(2);
    await api.metrics();
    api.release();
    await Promise.all([long, short]);
    assert.equal(api.begun.indexOf("short"), 1);
  });

  it("finishes what is in hand when it is stopped", async () => {
    const api = await startApi({ held: true });
    const answers = [api.post({ text: "Oslo" }), api.post({ text: "Lima" })];
    await api.inHand(2);
    const stopped = api[Symbol.asyncDispose]();
    assert.equal((await api.post({ text: "late" })).status, 503);
    api.release();
    assert.deepEqual((await Promise.all(answers)).map(({ body }) => namesIn(body)), [["Oslo"], [
      "Lima",
    ]]);
    await stopped;
    await assert.rejects(api.post({ text: "late" }));
  });

  it("is no longer ready once the tagger cannot go on", async () => {
    const failures = [];
    await using api = await startApi({ onFailure: ({ message }) => failures.push(message) });
    assert.equal((await api.post({ text: "FATAL" })).status, 500);
    assert.equal((await fetch(`${api.url}/readyz`, { method: "HEAD" })).status, 503);
    assert.deepEqual(failures, ["Workers keep dying"]);
  });

  it("answers as its OpenAPI description says", async () => {
    await using api = await startApi();
    const { paths, components: { schemas } } = await (await fetch(`${api.url}/openapi.json`))
      .json();
    const { requestBody, responses } = paths["/v1/tag"].post;
    for (const [, name] of JSON.stringify(paths).matchAll(/components\/schemas\/(\w+)/g)) {
      assert.equal(schemas[name].type, "object", name);
    }
    const { body: event } = await api.post(requestBody.content["application/json"].example);
    z.fromJSONSchema(schemas.Event).parse(event);
    z.fromJSONSchema(schemas.Error).parse((await api.post({})).body);
    assert.ok(responses[429].headers["Retry-After"]);
  });
});

describe("docl serve", () => {
  const scratch = useScratch();

  it("tags with the model behind a token from a file, and ends cleanly on SIGTERM", async () => {
    const file = scratch.write("token.txt", "\ufeffs3cret\r\n");
    await using server = await startDocl(["serve", "--token-file", file, "--workers", "1"]);
    assert.equal((await post(server.url, { text: SENTENCE })).status, 401);
    const headers = { authorization: "Bearer s3cret" };
    assert.deepEqual(
      namesIn((await post(server.url, { text: SENTENCE }, { headers })).body),
      NAMES,
    );

    // A request whose body is still coming is in hand too.
    const body = JSON.stringify({ text: SENTENCE });
    using connection = await rawConnection(server.url);
    await connection.send(
      head(body.length).replace("\r\n", "\r\nauthorization: Bearer s3cret\r\n"),
    );
    await eventually(
      "the request",
      async () =>
        /in_hand 1/.test(await (await fetch(`${server.url}/metrics`, { headers })).text()),
    );
    const code = server.stop();
    await eventually("the signal", () => server.log().includes("stopping"));
    await connection.send(body);
    assert.equal(await connection.status(), 200);
    assert.equal(await code, 0);
    assert.doesNotMatch(server.log(), /s3cret|Santos|warn|legacy/);
  });

  it("refuses an empty token rather than serve without one", async () => {
    const { code, stderr } = await docl(["serve"], { env: { DOCL_TOKEN: " " } });
    assert.deepEqual([code, stderr], [2, "docl: DOCL_TOKEN is empty: it has no token\n"]);
  });
});
