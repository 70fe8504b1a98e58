import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { TokenTable } from "../../src/labelling/tokens.ts";
import { loadAddon } from "../../src/engines/tfjs/addon.ts";
import { addonBinary, addonHome, condaPrefix } from "../../src/engines/tfjs/addon_paths.ts";
import { addonSettings } from "../../src/engines/tfjs/addon_settings.ts";
import { fusedLstm } from "../../src/engines/tfjs/lstm.ts";
import { TfjsRunner } from "../../src/engines/tfjs/runner.ts";
import { chooseSource } from "../../tools/setup_tensorflow.ts";
import { ROOT, run } from "../cli/run.ts";
import { useScratch } from "../files/scratch.ts";
import { describe, it } from "../support/bdd.ts";
import { labellerOf, randomModel } from "../support/tiny_model.ts";

describe("setting up TensorFlow for a GPU", () => {
  const scratch = useScratch();
  const cache = () => join(scratch.folder, "cache");

  /** Stand-ins for conda and the compiler hand over the CPU build that the tests have set up. */
  function setUp({ solves }) {
    const script = (name, body) => {
      const path = scratch.write(`bin/${name}`, `#!/bin/sh\n[ $1 = --version ] && exit\n${body}`);
      Deno.chmodSync(path, 0o755);
      return path;
    };
    const create = `echo "$@"; mkdir -p "$5"; ln -s '${condaPrefix()}/include' "$5"`;
    script("micromamba", solves ? create : "exit 1");
    const env = {
      PATH: `${join(scratch.folder, "bin")}:${Deno.env.get("PATH")}`,
      CXX: script("c++", `while [ "$1" != -o ]; do shift; done; cp '${addonBinary()}' "$2"`),
      DOCL_CACHE: cache(),
      CUDA_VISIBLE_DEVICES: "-1",
    };
    return run(Deno.execPath(), ["task", "setup:tensorflow", "--cuda"], { cwd: ROOT, env });
  }

  it("keeps the addon that was there when the new one cannot be had", async () => {
    const old = scratch.write(`cache/${basename(addonHome())}/libtensorflow/works`, "yes");
    const { code, stderr } = await setUp({ solves: false });
    assert.equal(code, 1);
    assert.match(stderr, /needs an NVIDIA driver.*CONDA_OVERRIDE_CUDA/);
    assert.equal(Deno.readTextFileSync(old), "yes");
    assert.deepEqual(readdirSync(cache()), [basename(addonHome())]);
  });

  it("installs the compiler, replaces the old build, and fails if no GPU is used", async () => {
    const home = join(cache(), basename(addonHome()));
    scratch.write(`cache/tensorflow-build-old/${basename(home)}/works`, "yes");
    Deno.symlinkSync(join("tensorflow-build-old", basename(home)), home);
    const { code, stdout, stderr } = await setUp({ solves: true });
    assert.match(stdout, /libtensorflow=[\d.]+=cuda\* cuda-nvcc-tools/);
    assert.match(stderr, /the addon is set up, but TensorFlow finds no GPU/);
    assert.equal(code, 1);
    assert.ok(readdirSync(home).includes("node_modules"));
    assert.equal(readdirSync(cache()).length, 2);
  });

  it("takes conda-forge only on Linux", () => {
    assert.deepEqual(
      ["linux", "darwin", "windows"].map((os) => chooseSource(undefined, os, true)),
      ["conda", "installer", "installer"],
    );
    assert.throws(() => chooseSource("conda", "darwin", true), /only for Linux/);
  });

  it("switches TF32 off and shows TensorFlow the compiler, unless the user has spoken", () => {
    const prefix = scratch.folder;
    assert.equal(addonSettings({}, prefix).XLA_FLAGS, undefined);
    scratch.write("nvvm/libdevice/libdevice.10.bc", "");
    const { NVIDIA_TF32_OVERRIDE, XLA_FLAGS } = addonSettings({ XLA_FLAGS: "--a=1" }, prefix);
    assert.equal(NVIDIA_TF32_OVERRIDE, "0");
    assert.equal(XLA_FLAGS, `--a=1 --xla_gpu_cuda_data_dir="${prefix}"`);
    const own = { NVIDIA_TF32_OVERRIDE: "1", XLA_FLAGS: "--xla_gpu_cuda_data_dir=/opt/cuda" };
    assert.deepEqual(Object.keys(addonSettings(own, prefix)).filter((name) => name in own), []);
  });

  it("takes a failed copy to the GPU for a lack of memory", async () => {
    const addon = loadAddon({ gpu: false }), model = randomModel();
    await addon.tf.setBackend("tensorflow");
    let isFull = true;
    const lstm = (...inputs) => {
      if (!isFull) return fusedLstm(addon)(...inputs);
      isFull = false;
      throw new Error("Invalid TF_Status: 13\nMessage: Dst tensor is not initialized.");
    };
    const { manifest: { network }, weights } = model, limits = { tokens: 4096, padding: 0 };
    await using runner = new TfjsRunner({ tf: addon.tf, lstm }, network, weights, limits);
    await labellerOf(model, runner).label(new TokenTable([[["Lisbon", "won"]]]));
    assert.equal(runner.limits.tokens, 2048);
  });
});
