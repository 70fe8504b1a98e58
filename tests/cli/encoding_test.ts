import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { useScratch } from "../files/scratch.ts";
import { describe, it } from "../support/bdd.ts";
import { docl, parseLines } from "./run.ts";

describe("--encoding", () => {
  const scratch = useScratch();

  it("holds for a watchlist, and leaves an article in UTF-8 alone", async () => {
    const list = Buffer.from("id,name\nw1,Mehmet \xdeim\xfeek\n", "latin1");
    const story = scratch.write("story.txt", "Finance Minister Mehmet Şimşek flew to London.");
    const flags = ["--watch", scratch.write("list.csv", list), "--encoding", "windows-1254"];
    const { stdout } = await docl(["tag", story, "--workers", "1", "--format", "jsonl", ...flags]);
    const watched = parseLines(stdout)[0].groups.find((group) => group.watched);
    assert.deepEqual([watched.name, watched.watched], ["Mehmet Şimşek", "w1"]);
  });

  it("holds for a table of `kb build`", async () => {
    const table = Buffer.from("name,kind\nMehmet \xdeim\xfeek,person\n", "latin1");
    const out = `${scratch.folder}/kb`;
    const flags = ["--table", scratch.write("people.csv", table), "--encoding", "windows-1254"];
    await docl(["kb", "build", "--alone", "--out", out, ...flags]);
    const text = "Finance Minister Mehmet Şimşek flew to London.";
    const { stdout } = await docl(["tag", "--text", text, "--kb", out, "--format", "jsonl"]);
    const links = parseLines(stdout)[0].groups.flatMap(({ link }) => link?.name ?? []);
    assert.deepEqual(links, ["Mehmet Şimşek"]);
  });
});
