// Follows CONTRIBUTING.md in a copy of the source.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { ROOT, succeed } from "../cli/run.ts";
import { useScratch } from "../files/scratch.ts";
import { describe, it } from "../support/bdd.ts";

const PROGRAM = `
import { loadTagger } from "./mod.ts";
import { languageData } from "./src/lang/languages.ts";
import { tokenise } from "./src/text/tokenisers.ts";

await using tagger = await loadTagger({ link: false });
const messages = ReadableStream.from([{ docId: "a", text: "Rain fell in Leeds.", last: true }]);
for await (const event of messages.pipeThrough(tagger.stream())) {
  const count: number | undefined = event.tokenCount;
  console.log(count, tokenise("Hon ser bl.a. Lund.", "feed", languageData("sv").splitting).length);
}`;

describe("CONTRIBUTING.md", () => {
  const scratch = useScratch();

  it("adds a field and a language with one file and one line each", async () => {
    for (const name of ["src", "mod.ts", "deno.json"]) {
      cpSync(join(ROOT, name), join(scratch.folder, name), { recursive: true });
    }
    Deno.symlinkSync(join(ROOT, "models"), join(scratch.folder, "models"));
    const guide = Deno.readTextFileSync(join(ROOT, "CONTRIBUTING.md"));
    const steps = [...guide.matchAll(/`(src\/\S+\.ts)`:\n\n```ts\n([^]*?)```/g)];
    assert.equal(steps.length, 4);
    for (const [, path, code] of steps) {
      if (code.startsWith("import")) scratch.write(path, code);
      else Deno.writeTextFileSync(join(scratch.folder, path), code, { append: true });
    }
    const args = ["run", "--check", "--allow-read", scratch.write("program.ts", PROGRAM)];
    assert.equal((await succeed(Deno.execPath(), args, { cwd: scratch.folder })).trim(), "5 1");
  });
});
