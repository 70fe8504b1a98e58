import assert from "node:assert/strict";
import { join } from "node:path";
import { ENGINES } from "../../src/engines/engine_name.ts";
import { addonHome } from "../../src/engines/tfjs/addon_paths.ts";
import { useScratch } from "../files/scratch.ts";
import { describe, it } from "../support/bdd.ts";
import { docl, NAMES, namesIn, parseLines, run, SENTENCE, succeed } from "./run.ts";

const NO_CUDA = { CUDA_VISIBLE_DEVICES: "-1" };

describe("docl doctor", () => {
  const scratch = useScratch();

  it("checks every engine, and says which one auto takes", async () => {
    const { code, stdout, stderr } = await docl(["doctor", "--json"], { env: NO_CUDA });
    assert.equal(code, 0, stdout + stderr);
    const { engines, auto } = JSON.parse(stdout);
    assert.deepEqual(
      Object.fromEntries(engines.map(({ engine, status }) => [engine, status])),
      Object.fromEntries(ENGINES.map((name) => [name, name === "cuda" ? "unavailable" : "works"])),
    );
    assert.deepEqual(Object.keys(engines[0].differences), ["int8", "float32"]);
    assert.equal(auto.engine, "wasm");
  });

  it("fails for a named engine that cannot run, and says how to enable it", async () => {
    const env = { DOCL_CACHE: scratch.folder };
    const { code, stdout } = await docl(["doctor", "cuda", "onnx"], { env });
    assert.equal(code, 1);
    assert.match(stdout, /^onnx +works +on the CPU.*\ncuda +unavailable .*tensorflow --cuda`.*\n$/);
  });

  it("refuses an unknown engine", async () => {
    assert.deepEqual(await docl(["doctor", "webgpuu"]), {
      code: 2,
      stdout: "",
      stderr: 'docl: unknown engine "webgpuu"; did you mean webgpu?\n',
    });
  });
});

describe("--engine auto", () => {
  const scratch = useScratch();
  const pipeline = (env, ...flags) =>
    docl(["pipeline", "--input", "-", ...flags], {
      env: { ...NO_CUDA, ...env },
      stdin: JSON.stringify({ docId: "a", text: SENTENCE }),
    });

  it("says nothing of the CPU unless asked", async () => {
    const [usual, asked] = [await pipeline({}), await pipeline({}, "--log-level", "debug")];
    assert.doesNotMatch(usual.stderr, /engine/);
    assert.match(asked.stderr, /debug using the wasm engine .*reason=/);
  });

  if (Deno.build.os === "linux") {
    it("warns and takes the CPU when the driver has a GPU that TensorFlow cannot use", async () => {
      const source = scratch.write(
        "driver.cc",
        '#include <cstdio>\n#include <cstdlib>\nextern "C" { int cuInit(unsigned) { ' +
          'fprintf(stderr, "cards: %s\\n", getenv("CUDA_VISIBLE_DEVICES")); return 0; } ' +
          "int cuDeviceGetCount(int* count) { *count = 1; return 0; } }",
      );
      const driver = join(scratch.folder, "libcuda.so.1");
      await succeed("c++", ["-shared", "-fPIC", "-o", driver, source]);
      // The addon without conda's records, so that its build is not known.
      const home = join(scratch.folder, addonHome().split("/").at(-1));
      Deno.mkdirSync(home);
      Deno.symlinkSync(join(addonHome(), "node_modules"), join(home, "node_modules"));

      const { code, stdout, stderr } = await pipeline({
        DOCL_CACHE: scratch.folder,
        LD_LIBRARY_PATH: scratch.folder,
      });
      assert.equal(code, 0, stderr);
      assert.match(stderr, /warn +using the slower wasm engine .*TensorFlow finds no GPU/);
      assert.deepEqual(parseLines(stdout).map(namesIn), [NAMES]);

      // The driver is shown one card, unless the user has chosen.
      assert.match(stderr, /^cards: -1$/m);
      const probe = import.meta.resolve("../../src/engines/probe.ts");
      const program =
        `Deno.env.delete("CUDA_VISIBLE_DEVICES"); (await import("${probe}")).probeMachine()`;
      const env = { DOCL_CACHE: scratch.folder, LD_LIBRARY_PATH: scratch.folder };
      assert.equal((await run(Deno.execPath(), ["eval", program], { env })).stderr, "cards: 0\n");
    });
  }
});
