import assert from "node:assert/strict";
import { globSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { MAIN, NAMES, namesIn, parseLines, ROOT, run, SENTENCE, succeed } from "../cli/run.ts";
import { useScratch } from "../files/scratch.ts";
import { describe, it } from "../support/bdd.ts";

const LOCK = Deno.readTextFileSync(join(ROOT, "deno.lock"));

/** Every package that the source names, whether it imports it at once or on first use. */
const PACKAGES = new Set(
  globSync(join(ROOT, "src/**/*.ts")).flatMap((path) =>
    Deno.readTextFileSync(path).match(/(?<=")npm:(@[\w-]+\/)?[\w.-]+@[\d.]+/g) ?? []
  ),
);

describe("docl's packages", () => {
  const scratch = useScratch();

  it("take under 40 MB after the README's first command, with no native code", async () => {
    const env = { DENO_DIR: scratch.folder };
    const output = await succeed(Deno.execPath(), ["task", "run", "pipeline"], { cwd: ROOT, env });
    assert.ok(parseLines(output).some(({ entities }) => entities.length > 0));
    // They are unpacked here, so this is more than was fetched.
    const folder = join(scratch.folder, "npm"), paths = readdirSync(folder, { recursive: true });
    const bytes = paths.reduce((sum, path) => sum + statSync(join(folder, path)).size, 0);
    assert.ok(bytes < 40e6, `${bytes} bytes`);
    assert.deepEqual(paths.filter((path) => /onnxruntime|tensorflow|\.node$/.test(path)), []);
    assert.equal(Deno.readTextFileSync(join(ROOT, "deno.lock")), LOCK);

    const tag = ["run", "--allow-read", "--allow-env", MAIN, "tag", "--text", SENTENCE];
    const { stdout, stderr } = await run(Deno.execPath(), [...tag, "--format", "jsonl"], { env });
    assert.deepEqual(parseLines(stdout).map(namesIn), [NAMES]);
    assert.doesNotMatch(stderr, /ffi|onnx/);

    const offline = ["run", "--cached-only", "--allow-read", "--allow-env", MAIN, "doctor", "wasm"];
    assert.match(await succeed(Deno.execPath(), offline, { env }), /^wasm +works/);
  });

  it("are all locked, which `deno task cache` sees to", () => {
    const { specifiers } = JSON.parse(LOCK);
    assert.ok(PACKAGES.has("npm:onnxruntime-node@1.30.0"));
    assert.deepEqual([...PACKAGES].filter((name) => !(name in specifiers)), []);
    assert.doesNotMatch(LOCK, /https?:/);
  });

  it("are all fetched by `deno cache`, of src/deps or of the commands", async () => {
    for (const files of ["src/deps/*.ts", "src/{cli/main,cli/commands/*,tagger/worker}.ts"]) {
      const lock = join(scratch.folder, `${crypto.randomUUID()}.lock`);
      const args = ["cache", `--lock=${lock}`, ...globSync(files, { cwd: ROOT })];
      await succeed(Deno.execPath(), args, { cwd: ROOT });
      const { specifiers } = JSON.parse(Deno.readTextFileSync(lock));
      assert.deepEqual([...PACKAGES].filter((name) => !(name in specifiers)), [], files);
    }
  });
});
