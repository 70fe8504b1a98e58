import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { loadDefinition } from "../../src/cli/pipeline/definition.ts";
import { documentEventSchema } from "../../src/events/schemas.ts";
import { afterEach, beforeEach, describe, it } from "../support/bdd.ts";
import { eventually, outline } from "../support/stream.ts";
import { newsTopics } from "../support/topics.ts";
import {
  docl,
  doclArguments,
  NAMES,
  namesIn,
  parseLines,
  ROOT,
  run,
  SENTENCE,
  start,
} from "./run.ts";

const NEWS = join(ROOT, "fixtures/news.jsonl");
const jsonLines = (...values) => values.map((value) => `${JSON.stringify(value)}\n`).join("");

/** A `docl pipeline` that keeps running, and what it has printed so far. */
function running(args) {
  const child = start(Deno.execPath(), doclArguments(["pipeline", ...args]));
  const printed = { stdout: "", stderr: "" };
  const read = Object.keys(printed).map(async (name) => {
    for await (const text of child[name].pipeThrough(new TextDecoderStream())) {
      printed[name] += text;
    }
  });
  const input = child.stdin.getWriter();
  let ended;
  function stop(signal) {
    return ended ??= (async () => {
      child.kill(signal);
      const [{ code }] = await Promise.all([child.status, ...read]);
      await input.close().catch(() => {});
      return code;
    })();
  }
  return {
    lines: (name) => parseLines(printed[name].slice(0, printed[name].lastIndexOf("\n") + 1)),
    write: (text) => input.write(new TextEncoder().encode(text)),
    stop,
    [Symbol.asyncDispose]: () => stop("SIGKILL"),
  };
}

describe("docl pipeline", () => {
  let folder;
  beforeEach(() => void (folder = Deno.makeTempDirSync()));
  afterEach(() => Deno.removeSync(folder, { recursive: true }));
  function write(name, text) {
    Deno.writeTextFileSync(join(folder, name), text);
    return join(folder, name);
  }

  it("tags the sample news with no arguments, as --input does on other Workers", async () => {
    const sample = await docl(["pipeline"]);
    assert.deepEqual([sample.code, sample.stderr], [0, ""]);
    const events = parseLines(sample.stdout);
    assert.equal(events.length, 4);
    for (const event of events) assert.deepEqual(documentEventSchema.parse(event), event);
    assert.ok(namesIn(events[0]).includes("Mara Okafor"));
    assert.equal(
      (await docl(["pipeline", "--input", NEWS, "--workers", "2"])).stdout,
      sample.stdout,
    );
  });

  it("highlights with --format pretty", async () => {
    const { stdout } = await docl(["pipeline", "--format", "pretty"]);
    assert.match(stdout, /\[Mara Okafor \| PER/);
  });

  it("finishes a file with bad lines, writes their dead letters, and exits with 1", async () => {
    const good = { article: { id: 7, body: SENTENCE } };
    const input = write(
      "in.jsonl",
      `${jsonLines(good)}{"cut\n${jsonLines({ article: { id: 8 } })}`,
    );
    const flags = ["--input", input, "--id-field", "article.id", "--text-field", "article.body"];
    const { code, stdout } = await docl(["pipeline", ...flags, "--dead-letter", "dead.jsonl"], {
      cwd: folder,
    });
    assert.equal(code, 1);
    assert.deepEqual(parseLines(stdout).map((event) => [outline(event), namesIn(event)]), [[
      "7#0 end 0",
      NAMES,
    ]]);
    const letters = parseLines(Deno.readTextFileSync(join(folder, "dead.jsonl")));
    assert.deepEqual(letters.map(({ code, position }) => [code, position.line]), [
      ["invalid-json", 2],
      ["invalid-message", 3],
    ]);
  });

  it("keeps only watched events, and gives a later part its earlier part's id", async () => {
    const input = write(
      "in.jsonl",
      jsonLines(
        { docId: "a", text: SENTENCE },
        { docId: "b", text: "Rain fell on Madrid." },
        { docId: "a", text: "Mr Santos said that the talks had gone well." },
      ),
    );
    const watch = write("watch.csv", "id,name,type\nw1,Maria Santos,PER\n");
    const flags = ["--input", input, "--max-messages", "1", "--watch", watch, "--only-watched"];
    const events = parseLines((await docl(["pipeline", ...flags])).stdout);
    assert.deepEqual(
      events.map((event) => [outline(event), event.groups[0].id, event.groups[0].watched]),
      ["a#0 size 0", "a#1 size 1"].map((part) => [part, "name:maria-santos", "w1"]),
    );
  });

  it("takes flags over variables, and variables over the definition", async () => {
    const input = write("in.jsonl", jsonLines({ id: "a", text: SENTENCE }));
    const definition = write(
      "mine.ts",
      `import { fileTransport } from "${pathToFileURL(join(ROOT, "mod.ts"))}";
      export default {
        transport: fileTransport(${JSON.stringify(input)}),
        fields: { id: "id" }, offsets: "utf16", emit: "document", tagger: { types: ["LOC"] },
      };`,
    );
    const env = { DOCL_OFFSETS: "codepoint", DOCL_EMIT: "entity" };
    const { stdout } = await docl(["pipeline", definition, "--offsets", "utf8"], { env });
    assert.deepEqual(
      parseLines(stdout).map(({ docId, offsets, entity }) => [docId, offsets, entity.text]),
      [["a", "utf8", "London"]],
    );
  });

  it("ships definitions that load", async () => {
    const names = readdirSync(join(ROOT, "pipelines"));
    assert.ok(names.length > 0);
    for (const name of names) {
      assert.ok((await loadDefinition(join(ROOT, "pipelines", name))).transport);
    }
  });

  it("names what is wrong with its arguments, and exits with 2", async () => {
    const cases = [
      [["--from", "news"], /also needs --brokers and --to/],
      [["--input", NEWS, "--brokers", "localhost:9092"], /docl produce/],
      [[NEWS], /use --input/],
      [["--only-watched"], /needs --watch/],
      [["--input", NEWS, "--output-format", "avro"], /for events that go to Kafka/],
      [
        [write("bad.ts", "export default { window: { idle: 5 } };")],
        /bad.ts settings: window: .*idle/,
      ],
    ];
    for (const [args, message] of cases) {
      const { code, stderr } = await docl(["pipeline", ...args]);
      assert.match(stderr, message);
      assert.equal(code, 2);
    }
  });

  it("follows a pipe, and publishes what is open on SIGINT", async () => {
    await using pipeline = running(["--input", "-", "--idle-ms", "600000"]);
    await pipeline.write(
      jsonLines({ docId: "open", text: SENTENCE }, { docId: "b", text: "", last: true }),
    );
    await eventually(() => pipeline.lines("stdout").length === 1);
    assert.equal(await pipeline.stop("SIGINT"), 0);
    assert.deepEqual(pipeline.lines("stdout").map(outline), ["b#0 last 0", "open#0 end 0"]);
  });

  it("ends on SIGTERM although nothing reads its output", async () => {
    const message = { docId: "a", text: SENTENCE, last: true, meta: "m".repeat(100_000) };
    const input = write("in.jsonl", jsonLines(...Array(50).fill(message)));
    const child = start(Deno.execPath(), doclArguments(["pipeline", "--input", input]));
    const output = child.stdout.getReader();
    await output.read();
    child.kill("SIGTERM");
    assert.match(await new Response(child.stderr).text(), /nothing reads it/);
    assert.equal((await child.status).code, 1);
    await Promise.all([output.cancel(), child.stdin.close().catch(() => {})]);
  });

  it("keeps a long dead letter whole on standard error", async () => {
    const line = `{"cut": "${"x".repeat(100_000)}`;
    const stdin = `${jsonLines({ docId: "a", text: "A" })}${line}\n`;
    const [printed] = (await docl(["pipeline", "--input", "-"], { stdin })).stderr.split("\n");
    assert.equal(atob(JSON.parse(printed).bytes), line);
  });

  it("writes to no file that it reads", async () => {
    const news = jsonLines({ docId: "a", text: "A" }), list = "name\nOkafor\n";
    const files = [write("in.jsonl", news), write("list.csv", list)];
    const cases = [
      ["--input - --dead-letter in.jsonl < in.jsonl", /is read as the input/],
      ["--input in.jsonl --watch list.csv --dead-letter list.csv", /is read as --watch/],
      ["--input in.jsonl >> in.jsonl", /which is the input/],
    ];
    for (const [flags, message] of cases) {
      const command = [Deno.execPath(), ...doclArguments(["pipeline"])];
      const { code, stderr } = await run("sh", ["-c", `"$@" ${flags}`, "sh", ...command], {
        cwd: folder,
      });
      assert.match(stderr, message);
      assert.equal(code, 2);
    }
    assert.deepEqual(files.map((path) => Deno.readTextFileSync(path)), [news, list]);
  });

  it("takes articles from produce to Kafka's events, with a correction", async () => {
    await using topics = await newsTopics({ partitions: 1 });
    const { brokers, from, to, group } = topics;
    const first = { url: "https://example.org/1", title: "Floods in Lisbon", body: SENTENCE };
    const input = write("in.jsonl", jsonLines(first, { ...first, title: "Floods in Madrid" }));
    const flags = ["--brokers", `${brokers}`];
    assert.equal((await docl(["produce", input, ...flags, "--to", from])).code, 0);
    await docl(["pipeline", ...flags, "--from", from, "--to", to, "--group", group, "--drain"]);
    assert.deepEqual(
      (await topics.events()).map((event) => [outline(event), namesIn(event)]),
      ["Lisbon", "Madrid"].map((place) => [`${first.url}#0 last 0,1`, [place, ...NAMES]]),
    );
  });

  it("gives on Kafka what it gives for a file, across a SIGTERM", async () => {
    await using topics = await newsTopics({ partitions: 3 });
    const { brokers, from, to, group } = topics;
    const flags = ["--brokers", `${brokers}`, "--from", from, "--to", to, "--group", group];
    const messages = parseLines(Deno.readTextFileSync(NEWS));
    await topics.send(...messages.slice(0, 7));

    await using first = running([...flags, "--listen", "0", "--idle-ms", "600000"]);
    const { url } = await eventually(() => first.lines("stderr").find(({ url }) => url));
    const page = async (path) => await (await fetch(url + path)).text();
    await eventually(async () => (await page("/metrics")).includes("\ndocl_events_total 1\n"));
    await eventually(async () => await page("/readyz") === "ok\n");
    assert.match(await page("/metrics"), /^docl_lag_records\{channel=".+"\} 0$/m);
    assert.equal(await first.stop("SIGTERM"), 0);
    assert.equal(first.lines("stderr").at(-1).message, "stopped");

    await topics.send(...messages.slice(7));
    assert.equal((await docl(["pipeline", ...flags, "--drain"])).code, 0);
    const byDocument = (events) =>
      Object.groupBy(events.map(({ id: _, time: __, ...event }) => event), ({ docId }) => docId);
    const local = parseLines((await docl(["pipeline", "--input", NEWS])).stdout);
    assert.deepEqual(byDocument(await topics.events()), byDocument(local));
  });
});
