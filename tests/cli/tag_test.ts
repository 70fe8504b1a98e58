import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { useScratch } from "../files/scratch.ts";
import { describe, it } from "../support/bdd.ts";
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
  succeed,
} from "./run.ts";

const tag = (args, options?) => docl(["tag", "--workers", "1", ...args], options);

describe("docl tag", () => {
  const scratch = useScratch();

  it("tags every kind of file in a folder, relative to where the task was started", async () => {
    scratch.write("in/1.txt", Buffer.from(`\ufeff${SENTENCE}\r\n`, "utf16le"));
    scratch.write("in/2.csv.gz", gzipSync(`Export\n\nid;text\nrow;${SENTENCE}\n`));
    scratch.write("in/3.json", JSON.stringify([{ text: SENTENCE }]));
    scratch.write("in/4.conll", SENTENCE.replace(".", " .").replace(/ |$/g, " O\n"));
    const args = ["task", "--config", join(ROOT, "deno.json"), "run", "tag", "in"];
    const events = parseLines(await succeed(Deno.execPath(), args, { cwd: scratch.folder }));
    assert.deepEqual(
      events.map((event) => [event.docId.split("-")[0], namesIn(event)]),
      ["in/1.txt", "row", "in/3.json#1", "in/4.conll#1"].map((docId) => [docId, NAMES]),
    );
  });

  it("does not read its own output in a folder", async () => {
    scratch.write("a.txt", SENTENCE);
    const command = [Deno.execPath(), ...doclArguments(["tag", "."])];
    const { stderr } = await run("sh", ["-c", '"$@" > z.txt', "sh", ...command], {
      cwd: scratch.folder,
    });
    assert.equal(stderr, "");
    const events = parseLines(Deno.readTextFileSync(join(scratch.folder, "z.txt")));
    assert.deepEqual(events.map((event) => event.docId), ["a.txt"]);
  });

  it("gives the pipeline's events for a file of messages", async () => {
    const news = join(ROOT, "fixtures/news.jsonl");
    const byId = ({ stdout }) => parseLines(stdout).sort((a, b) => a.id.localeCompare(b.id));
    const events = byId(await tag([news]));
    assert.ok(events.length > 1);
    assert.deepEqual(events, byId(await docl(["pipeline", "--input", news, "--workers", "1"])));
  });

  it("counts offsets in the unit that is asked for, and applies a list of names", async () => {
    const names = scratch.write("names.csv", "Zéro,PRODUCT\nLondon,-\n");
    const text = `🙂 ${SENTENCE} She likes Zéro.`;
    const { stdout } = await tag(["--names", names], {
      stdin: text,
      env: { DOCL_OFFSETS: "utf8" },
    });
    const [{ entities }] = parseLines(stdout);
    const spans = entities.map(({ start, end }) => Buffer.from(text).toString("utf8", start, end));
    assert.deepEqual(spans, ["Maria Santos", "Zéro"]);
    assert.equal(entities[1].type, "PRODUCT");
  });

  for (
    const [format, expected] of Object.entries({
      conll: /^-DOCSTART- O\n\nPresident O\nMaria B-PER\nSantos I-PER\n/,
      pretty: /flew to \[London \| LOC/,
      html: /^<!doctype html>.*London.*<\/html>\n$/s,
    })
  ) {
    it(`writes ${format}`, async () => {
      assert.match((await tag(["--text", SENTENCE, "--format", format])).stdout, expected);
    });
  }

  it("reports what is wrong, tags the rest and exits with 1", async () => {
    scratch.write("in.jsonl", `{"text": 5}\n${JSON.stringify({ text: SENTENCE })}\n`);
    const { code, stdout, stderr } = await tag(["absent", "in.jsonl"], { cwd: scratch.folder });
    assert.deepEqual(parseLines(stdout).map(namesIn), [NAMES]);
    assert.deepEqual(stderr.trimEnd().split("\n"), [
      "docl: absent: no such file",
      'docl: in.jsonl:1: "text" must be a string, not 5',
      "docl: finished with 2 errors",
    ]);
    assert.equal(code, 1);
  });

  it("reads articles, and says so when a text column is empty", async () => {
    scratch.write(
      "in/a.jsonl",
      JSON.stringify({ title: "Floods in Lisbon", body: SENTENCE, by: "x" }),
    );
    scratch.write("in/b.csv", `id,title,body\nrow,Floods in Lisbon,${SENTENCE}\n`);
    const { stdout, stderr } = await tag(["in"], { cwd: scratch.folder });
    assert.deepEqual(
      parseLines(stdout).map((event) => [event.docId.split("-")[0], namesIn(event), event.meta]),
      [["in/a.jsonl#1", ["Lisbon", ...NAMES], { by: "x" }], [
        "row",
        ["Lisbon", ...NAMES],
        undefined,
      ]],
    );
    assert.equal(stderr, "");
    const empty = await tag([scratch.write("empty.csv", "id,text,note\n1,,Some words\n2,,More\n")]);
    assert.match(empty.stderr, /empty.csv: every text is empty; --text-field/);
  });

  it("ends quietly when its output closes while Workers are busy", async () => {
    const line = `${JSON.stringify({ text: `${SENTENCE} `.repeat(300) })}\n`;
    const command = [
      Deno.execPath(),
      ...doclArguments(["tag", scratch.write("a.jsonl", line.repeat(400))]),
    ];
    const script = 'set -o pipefail; "$@" --workers 2 | head -1';
    const { code, stdout, stderr } = await run("bash", ["-c", script, "bash", ...command]);
    assert.deepEqual([code, stderr, parseLines(stdout).length], [0, "", 1]);
  });

  it("answers before its input ends, and stops quietly when its output is closed", async () => {
    const child = start(Deno.execPath(), doclArguments(["tag", "--workers", "1"]));
    const line = new TextEncoder().encode(`${JSON.stringify({ text: SENTENCE })}\n`);
    const input = child.stdin.getWriter();
    const output = child.stdout.getReader();
    await input.write(line);
    assert.match(new TextDecoder().decode((await output.read()).value), /^\{"schema":1/);
    await output.cancel();
    await input.write(line);
    assert.equal(await new Response(child.stderr).text(), "");
    assert.equal((await child.status).code, 0);
    await input.close().catch(() => {});
  });

  it("finishes the line that it is writing on SIGTERM", async () => {
    const message = JSON.stringify({ text: SENTENCE, meta: "m".repeat(300_000) });
    const input = scratch.write("long.jsonl", `${message}\n`.repeat(20));
    const child = start(Deno.execPath(), doclArguments(["tag", "--workers", "1", input]));
    const pieces = [];
    for await (const piece of child.stdout) {
      if (pieces.push(piece) === 1) child.kill("SIGTERM");
    }
    const output = Buffer.concat(pieces).toString();
    assert.ok(output.endsWith("\n") && parseLines(output).length < 20);
    assert.equal((await child.status).code, 1);
    await Promise.all([child.stderr.cancel(), child.stdin.close()]);
  });
});
