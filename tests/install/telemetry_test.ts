import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { MAIN, ROOT, SENTENCE } from "../cli/run.ts";
import { useScratch } from "../files/scratch.ts";
import { describe, it } from "../support/bdd.ts";
import { denoFolder } from "./deno_folder.ts";

const source = (path) => JSON.stringify(pathToFileURL(join(ROOT, path)).href);

const TWO_WORKERS = `
  import { loadTagger } from ${source("mod.ts")};
  await using tagger = await loadTagger({ engine: "onnx", workers: 2 });
  console.log((await tagger.tag(Deno.args[0])).entities[0].text);
`;

describe("ONNX Runtime's telemetry", () => {
  const scratch = useScratch();

  /** With no variable of the tester's, since the library also keeps quiet where `CI` is set. */
  async function runInEmptyHome(args: string[], env = {}) {
    const home = Deno.makeTempDirSync({ dir: scratch.folder });
    const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
      args: ["run", "--quiet", ...args],
      cwd: scratch.folder,
      clearEnv: true,
      env: { HOME: home, TMPDIR: home, DENO_DIR: await denoFolder(), ...env },
    }).output();
    const [output, errors] = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes));
    assert.ok(success, errors);
    assert.match(output, /Maria Santos/);
    return { errors, files: readdirSync(home, { recursive: true }) };
  }

  it("leaves no file when the command runs the onnx engine", async () => {
    const tag = [MAIN, "tag", "--engine", "onnx", "--text", SENTENCE];
    // The second is the release's documented list, which does not have the library's variable.
    for (const env of ["--allow-env", "--allow-env=DOCL_*,INIT_CWD,NO_COLOR,FORCE_COLOR,TERM"]) {
      const { files } = await runInEmptyHome(["--allow-read", "--allow-ffi", env, ...tag]);
      assert.deepEqual(files, []);
    }
  });

  it("leaves no file when a program without --allow-env runs it in Workers", async () => {
    const program = scratch.write("main.ts", TWO_WORKERS);
    const result = await runInEmptyHome([`--allow-read=${ROOT}`, "--allow-ffi", program, SENTENCE]);
    assert.deepEqual(result, { errors: "", files: [] });
  });

  it("keeps the engine from loading if the permissions cannot switch it off", async () => {
    const program = scratch.write("main.ts", TWO_WORKERS);
    const flags = [`--allow-read=${ROOT}`, `--allow-ffi=${await denoFolder()}`];
    // The program cannot see this, and if it did load the library, the test would send nothing.
    const env = { ORT_DISABLE_TELEMETRY: "1" };
    await assert.rejects(
      runInEmptyHome([...flags, program, SENTENCE], env),
      /onnx engine cannot run: .*--allow-env=ORT_DISABLE_TELEMETRY/,
    );
    await runInEmptyHome([...flags, "--allow-env=ORT_DISABLE_TELEMETRY", program, SENTENCE], env);
  });

  it("has one way in, which the encoder takes too", () => {
    const importers = readdirSync(join(ROOT, "src"), { recursive: true }).filter((path) =>
      path.endsWith(".ts") && !path.startsWith("deps") &&
      /importOnnxRuntime|npm:onnxruntime/.test(Deno.readTextFileSync(join(ROOT, "src", path)))
    );
    assert.deepEqual(importers, [join("engines", "onnx", "load.ts")]);
  });
});
