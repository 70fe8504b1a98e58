import assert from "node:assert/strict";
import { useScratch } from "../files/scratch.ts";
import { describe, it } from "../support/bdd.ts";
import { docl, doclArguments, parseLines, SENTENCE, start } from "./run.ts";

/** Gives a function that reads a stream on to the next line with this pattern. */
function linesOf(stream) {
  const reader = stream.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  return async (pattern) => {
    for (;;) {
      const lines = text.split("\n"),
        at = lines.slice(0, -1).findIndex((line) => pattern.test(line));
      if (at >= 0) return (text = lines.slice(at + 1).join("\n"), lines[at]);
      const { value, done } = await reader.read();
      if (done) return undefined;
      text += value;
    }
  };
}

const watchedIn = ({ groups }) => groups.flatMap(({ watched }) => watched ?? []);

describe("--watch", () => {
  const scratch = useScratch();

  it("takes several lists, and keeps what an entry of no type matches under --types", async () => {
    const lists = ["Maria Santos", "London,LOC"].flatMap((
      list,
      i,
    ) => ["--watch", scratch.write(`${i}.csv`, list)]);
    const { stdout } = await docl([
      "tag",
      "--text",
      SENTENCE,
      "--format",
      "jsonl",
      "--types",
      "LOC",
      ...lists,
    ]);
    assert.deepEqual(watchedIn(parseLines(stdout)[0]), ["Maria Santos", "London"]);
  });

  it("refuses --types that leaves out a watched type", async () => {
    const list = scratch.write("list.csv", "Maria Santos,PER");
    const { code, stderr } = await docl([
      "tag",
      "--text",
      SENTENCE,
      "--types",
      "ORG",
      "--watch",
      list,
    ]);
    assert.equal(code, 2);
    assert.match(stderr, /"Maria Santos" is watched as PER/);
  });

  it("follows its file while a pipeline runs, and keeps the old list if the new is broken", async () => {
    const list = scratch.write("list.csv", "London");
    const child = start(
      Deno.execPath(),
      doclArguments(["pipeline", "--input", "-", "--workers", "1", "--watch", list]),
    );
    const [event, log, input] = [
      linesOf(child.stdout),
      linesOf(child.stderr),
      child.stdin.getWriter(),
    ];
    async function tagged(docId) {
      await input.write(
        new TextEncoder().encode(`${JSON.stringify({ docId, text: SENTENCE, last: true })}\n`),
      );
      return JSON.parse(await event(/./));
    }
    const first = await tagged("a");
    scratch.write("list.csv", "Maria Santos");
    assert.ok(await log(/reloaded --watch/));
    const second = await tagged("b");
    scratch.write("list.csv", "id,name\nc1,\n");
    assert.match(await log(/cannot reload/), /list\.csv:2: the name is missing/);
    scratch.write("list.csv", "");
    assert.match(await log(/cannot reload/), /it is empty/);
    const third = await tagged("c");
    await input.close();
    await Promise.all([event(/^$/), log(/^$/)]);

    assert.deepEqual([first, second, third].map(watchedIn), [["London"], ["Maria Santos"], [
      "Maria Santos",
    ]]);
    assert.deepEqual([first.model === second.model, second.model === third.model], [false, true]);
    assert.equal((await child.status).code, 0);
  });
});

describe("docl watchlist check", () => {
  const scratch = useScratch();

  it("shows what each row is, and the matches and near misses in a sample", async () => {
    const list = scratch.write(
      "list.csv",
      "name,type,parent\nKenya,,\nSpringfield,LOC,\nMaria Ines Santos,,Obi\nBen Lund,,",
    );
    const sample = scratch.write("news.txt", `${SENTENCE} Her adviser, Ben Lund Jr., stayed.`);
    const { code, stdout } = await docl(["watchlist", "check", list, sample]);
    assert.equal(code, 0);
    assert.match(stdout, /^linked +Kenya\n +is Kenya \(country, KE\), wikidata:Q114$/m);
    assert.match(stdout, /^ambiguous +Springfield\n +(is|may be) Springfield/m);
    assert.match(stdout, /^unknown +Maria Ines Santos\n +its parent "Obi" is not on the list$/m);
    assert.match(
      stdout,
      /Matches:\n +Maria Ines Santos: "Maria Santos", 0.95 by parts.*\n\nNear misses:\n +Ben Lund: "Ben Lund Jr\.?", 0.75 by generation/,
    );
  });
});
