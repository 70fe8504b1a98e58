import assert from "node:assert/strict";
import { createLogger } from "../../src/log.ts";
import { iterableTransport } from "../../src/stream/iterable.ts";
import { Metrics } from "../../src/stream/metrics.ts";
import { parseAddress } from "../../src/server/address.ts";
import { serveMonitor } from "../../src/server/monitor.ts";
import { describe, it } from "../support/bdd.ts";
import { eventually, runFake } from "../support/stream.ts";

describe("the monitor", () => {
  it("serves health, readiness and metrics on loopback", async () => {
    const metrics = new Metrics();
    let url;
    const logger = createLogger({ format: "json", write: (line) => url = JSON.parse(line).url });
    await using _server = await serveMonitor(0, { metrics, logger });
    const get = async (path) => {
      const response = await fetch(url + path);
      return { status: response.status, text: await response.text() };
    };
    assert.match(url, /^http:\/\/127\.0\.0\.1:\d+$/);
    const before = await Promise.all(["/healthz", "/readyz", "/other"].map(get));
    assert.deepEqual(before.map(({ status }) => status), [200, 503, 404]);

    const end = Promise.withResolvers();
    async function* messages() {
      yield* [{ docId: "a", text: "Ana" }, { docId: "a", text: "Ana" }, {
        docId: "a",
        text: "Ana",
        last: true,
      }];
      yield* [{ docId: "open", text: "" }, "{"];
      await end.promise;
    }
    const transport = iterableTransport(messages(), { onEvent() {}, onDeadLetter() {} });
    const done = runFake(transport, { metrics, window: { maxMessages: 2, idleMs: Infinity } });
    await eventually(() => metrics.totals.deadLetters === 1);
    const [ready, { text }] = await Promise.all(["/readyz", "/metrics"].map(get));
    end.resolve();
    await done;

    assert.equal(ready.status, 200);
    const lines = text.trimEnd().split("\n");
    for (const line of lines) {
      assert.match(line, /^(# (HELP|TYPE) docl_\w+ .+|docl_\w+(\{\w+=".*"\})? [\d.e-]+)$/);
    }
    const expected = [
      "docl_messages_total 3",
      'docl_parts_total{closed_by="size"} 1',
      'docl_entities_total{stage="refined"} 1',
      'docl_dead_letters_total{code="invalid-json"} 1',
      'docl_open_documents{channel="iterable"} 1',
      'docl_latency_seconds_bucket{le="+Inf"} 2',
    ];
    assert.deepEqual(expected.filter((line) => !lines.includes(line)), []);
  });

  it("reads a port, with or without a host", () => {
    assert.deepEqual(
      ["80", ":80", "0.0.0.0:80", "[::1]:80"].map((text) => parseAddress(text).hostname),
      [
        "127.0.0.1",
        "127.0.0.1",
        "0.0.0.0",
        "::1",
      ],
    );
    for (const text of ["localhost", "70000", "::1:80"]) {
      assert.throws(() => parseAddress(text), /HOST:PORT/);
    }
  });
});

describe("createLogger", () => {
  const hostile = "a\nb\x1b[2J\x9b\u202e";

  it("keeps hostile text on one harmless line", () => {
    for (const format of ["text", "json"]) {
      const lines = [];
      createLogger({ format, write: (line) => lines.push(line) }).warn(hostile, { docId: hostile });
      assert.match(lines[0], /^[ -~]+$/);
    }
  });

  it("writes JSON that gives the text back, from its level up", () => {
    const lines = [];
    const logger = createLogger({
      format: "json",
      level: "warn",
      write: (line) => lines.push(JSON.parse(line)),
    });
    logger.info("hidden");
    logger.error(hostile, { level: "forged", error: new Error("cause") });
    assert.deepEqual(lines, [{
      time: lines[0].time,
      level: "error",
      message: hostile,
      error: "cause",
    }]);
  });
});
