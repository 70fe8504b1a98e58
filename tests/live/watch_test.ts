import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { registryCodec } from "../../src/events/registry/codec.ts";
import { StandInRegistry } from "../../tools/registry/stand_in.ts";
import { eventually } from "../../tools/browser.ts";
import { docl } from "../cli/run.ts";
import { useScratch } from "../files/scratch.ts";
import { describe, it } from "../support/bdd.ts";
import { newsTopics } from "../support/topics.ts";
import { startDocl } from "../server/support.ts";
import { articleEvent, minutesAgo, retraction, viewWhen } from "./support.ts";

const lines = (...values) => values.map((value) => `${JSON.stringify(value)}\n`).join("");
const listed = ({ articles }) => articles.map(({ docId }) => docId).sort();

describe("docl watch", () => {
  const scratch = useScratch();

  it("reads standard input as it comes, and says what it skips and where", async () => {
    await using watch = await startDocl(["watch", "--max-articles", "2"]);
    await watch.write(lines(...["a", "b", "c"].map((id) => articleEvent(id, "[Oslo|LOC]"))));
    assert.deepEqual(listed(await viewWhen(watch.url, ({ latest }) => latest === 3)), ["b", "c"]);
    const wrong = [{ docId: "d", text: "Untagged" }, articleEvent("e", "x", { part: "one" })];
    await watch.write(`{"cut\n${lines(...wrong, retraction("b"))}`);
    const { source } = await viewWhen(watch.url, ({ held }) => held === 1);
    assert.deepEqual([source.state, source.skipped], ["live", 3]);
    assert.equal(await watch.stop(), 0);
    assert.match(watch.log(), /line 4.*not JSON.*\n.*line 5.*not an event.*\n.*line 6.*part/);
  });

  it("reads a file, and stays up at its end", async () => {
    await using watch = await startDocl([
      "watch",
      scratch.write("events.jsonl", lines(articleEvent("a", "x"))),
    ]);
    assert.deepEqual(listed(await viewWhen(watch.url, ({ source }) => source.state === "ended")), [
      "a",
    ]);
    const { code, stderr } = await docl(["watch", "missing.jsonl", "--listen", "0"]);
    assert.equal(code, 1);
    assert.match(stderr, /docl: .*missing\.jsonl/);
  });

  it("shows a topic's committed events only, and joins no group", async () => {
    await using topics = await newsTopics();
    const record = (event) => ({ key: event.docId, value: JSON.stringify(event) });
    await topics.sendRaw([record(articleEvent("before", "x")), record(articleEvent("wrong", "x"))]);
    const args = ["--brokers", topics.brokers.join(), "--from", topics.from];
    await using watch = await startDocl(["watch", ...args, "--client-id", topics.group]);
    await viewWhen(watch.url, ({ held, source }) => held === 2 && source.state === "live");

    await (await topics.openTransaction(topics.from, [record(articleEvent("aborted", "x"))]))
      .abort();
    const last = [record(retraction("wrong")), record(articleEvent("after", "x"))];
    await (await topics.openTransaction(topics.from, last)).commit();
    const view = await viewWhen(watch.url, (view) => listed(view).includes("after"));
    assert.deepEqual(listed(view), ["after", "before"]);

    const ids = (await topics.admin.listGroups()).groups.map(({ groupId }) => groupId);
    const { groups } = await topics.admin.describeGroups(ids);
    assert.ok(
      !groups.flatMap(({ members }) => members).some(({ clientId }) => clientId === topics.group),
    );
    assert.equal(await watch.stop(), 0);
  });

  it("starts on a long topic with its latest articles, and says that there were more", async () => {
    await using topics = await newsTopics({ partitions: 4 });
    const record = (ago, partition) => {
      const event = articleEvent(`${ago}`, "x", minutesAgo(ago));
      return { partition, timestamp: `${Date.parse(event.time)}`, value: JSON.stringify(event) };
    };
    await topics.sendRaw([
      ...[9, 8, 7, 6, 5, 4, 3, 2, 1].map((ago) => record(ago, 0)),
      ...[60, 50, 40, 30, 20, 10].map((ago, i) => record(ago, 1 + i % 3)),
    ]);
    const args = ["--brokers", topics.brokers.join(), "--from", topics.from];
    await using watch = await startDocl(["watch", ...args, "--max-articles", "4"]);
    const view = await viewWhen(watch.url, (view) => listed(view).join() === "1,2,3,4");
    assert.equal(view.heldSince, view.articles.at(-1).time);
  });

  it("reads events in Avro, and waits for a registry that is away", async () => {
    await using topics = await newsTopics();
    await using registry = new StandInRegistry();
    const encode = await registryCodec({ url: registry.url }, { outputFormat: "avro" }).encoderFor(
      topics.from,
    );
    const meta = { source: { name: "Wire" } };
    const events = [
      articleEvent("a", "[Kenya|LOC]", { meta }),
      articleEvent("b", "x"),
      retraction("b"),
      articleEvent("c", "x"),
    ];
    await topics.sendRaw(
      events.map((event) => ({ value: Buffer.from(encode(JSON.stringify(event))) })),
    );

    registry.fault = () => new Response(null, { status: 503 });
    const args = ["--brokers", topics.brokers.join(), "--from", topics.from];
    await using watch = await startDocl(["watch", ...args, "--schema-registry", registry.url]);
    await eventually("the outage", () => watch.log().includes("waiting"));
    registry.fault = undefined;
    const view = await viewWhen(watch.url, (view) => listed(view).includes("c"));
    assert.deepEqual([listed(view), view.source.skipped], [["a", "c"], 0]);
    assert.deepEqual([view.articles[1].source, view.places[0].name], ["Wire", "Kenya"]);
  });
});
