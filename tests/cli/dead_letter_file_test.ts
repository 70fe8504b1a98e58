import assert from "node:assert/strict";
import { existsSync, linkSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { openDeadLetterFile } from "../../src/cli/pipeline/dead_letter_file.ts";
import { useScratch } from "../files/scratch.ts";
import { describe, it } from "../support/bdd.ts";

describe("the file of dead letters", () => {
  const scratch = useScratch();

  it("keeps what earlier runs wrote, also a line that was cut", async () => {
    const path = scratch.write("dead.jsonl", "first\nsec");
    for (const line of ["third", "fourth"]) {
      using file = await openDeadLetterFile(path, [{ name: "the input", path: "missing" }]);
      file.write(line);
    }
    assert.equal(Deno.readTextFileSync(path), "first\nsec\nthird\nfourth\n");
  });

  it("is refused where the input would read it, through any link or folder", async () => {
    const input = scratch.write("in/news.jsonl", "news");
    const folder = dirname(input), outside = (name) => join(folder, "..", name);
    symlinkSync(input, outside("soft"));
    linkSync(input, outside("hard"));
    const cases = [
      [outside("soft"), input],
      [outside("hard"), input],
      [input, folder],
      [join(folder, "new.jsonl"), folder],
    ];
    for (const [name, path] of cases) {
      await assert.rejects(openDeadLetterFile(name, [{ name: "the input", path }]), /is read as/);
    }
    assert.equal(Deno.readTextFileSync(input), "news");
    assert.ok(!existsSync(join(folder, "new.jsonl")));
  });
});
