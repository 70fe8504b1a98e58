import { existsSync, rmSync, symlinkSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { cacheDir } from "../src/cache_dir.ts";
import type { Command } from "../src/cli/command.ts";
import { userPath } from "../src/cli/paths.ts";
import { TFJS_NODE } from "../src/deps/tfjs.ts";
import { loadAddon } from "../src/engines/tfjs/addon.ts";
import {
  addonBinary,
  addonHome,
  addonPackage,
  condaPrefix,
} from "../src/engines/tfjs/addon_paths.ts";
import { messageOf, UsageError } from "../src/errors.ts";
import { runTask } from "./task.ts";
import { findConda, installFromConda, runVisibly } from "./programs.ts";

const LIBTENSORFLOW_VERSION = "2.19.1";
const BUILD_PREFIX = "tensorflow-build-";
const NODE_HEADERS = { name: "node-api-headers", version: "1.5.0" };

async function installPackage(): Promise<void> {
  const cwd = addonHome();
  await Deno.mkdir(cwd, { recursive: true });
  const dependencies = Object.fromEntries(
    [TFJS_NODE, NODE_HEADERS].map(({ name, version }) => [name, version]),
  );
  await Deno.writeTextFile(join(cwd, "package.json"), JSON.stringify({ dependencies }));
  await runVisibly(Deno.execPath(), ["install", "--quiet", "--no-lock"], { cwd });
}

async function compileAgainst(prefix: string): Promise<void> {
  const [include, lib] = [join(prefix, "include"), join(prefix, "lib")];
  if (!existsSync(join(include, "tensorflow", "c", "c_api.h"))) {
    throw new Error(`${prefix} has no include/tensorflow/c/c_api.h`);
  }
  await Deno.mkdir(dirname(addonBinary()), { recursive: true });
  const nodeHeaders = join(addonHome(), "node_modules", NODE_HEADERS.name, "include");
  const args = [
    ["-std=c++17", "-O2", "-shared", "-fPIC", "-DNAPI_VERSION=8", "-o", addonBinary()],
    [`-I${nodeHeaders}`, `-I${include}`, "binding/tfjs_backend.cc", "binding/tfjs_binding.cc"],
    [`-L${lib}`, `-Wl,-rpath,${lib}`, "-ltensorflow", "-ltensorflow_framework"],
    Deno.build.os === "darwin" ? ["-undefined", "dynamic_lookup"] : [],
  ].flat();
  const install = "a C++ compiler (`apt-get install g++`, or `xcode-select --install`)";
  await runVisibly(Deno.env.get("CXX") ?? "c++", args, { cwd: addonPackage(), install });
}

/** conda-forge has a current libtensorflow only for Linux. */
export function chooseSource(given: string | undefined, os: string, hasConda: boolean): string {
  if (given === "conda" && os !== "linux") {
    throw new UsageError(
      "conda-forge has libtensorflow only for Linux. Use --source installer, or a folder",
    );
  }
  return given ?? (hasConda && os === "linux" ? "conda" : "installer");
}

async function installLibtensorflow(cuda?: boolean): Promise<void> {
  const library = `libtensorflow=${LIBTENSORFLOW_VERSION}`;
  if (!cuda) return await installFromConda(condaPrefix(), [`${library}=cpu*`]);
  try {
    // The library compiles some kernels at run time, and does not bring the compiler.
    await installFromConda(condaPrefix(), [`${library}=cuda*`, "cuda-nvcc-tools"]);
  } catch (cause) {
    throw new Error(
      `${messageOf(cause)}. The CUDA build needs an NVIDIA driver. Without one, as in a ` +
        "container's build, set CONDA_OVERRIDE_CUDA to the CUDA version that it will have",
      { cause },
    );
  }
}

async function build(source: string, cuda?: boolean): Promise<void> {
  console.error(`Setting up ${TFJS_NODE.name} from ${source}, in ${addonHome()}`);
  if (source === "conda") await installLibtensorflow(cuda);
  await installPackage();
  if (source === "installer") {
    const install = "Node.js, or on Linux micromamba for --source conda";
    await runVisibly("npm", ["rebuild", TFJS_NODE.name, "--foreground-scripts"], {
      cwd: addonHome(),
      install,
    });
  } else await compileAgainst(source === "conda" ? condaPrefix() : resolve(userPath(source)));
}

/** True if the addon works on a GPU, and false if on the CPU. */
function check(): boolean {
  const { tf, usesGpu } = loadAddon({ gpu: true });
  const [square] = tf.square(3).dataSync();
  if (square !== 9) throw new Error(`the addon squared 3 to ${square}`);
  return usesGpu;
}

/**
 * Builds and checks in a cache folder of its own, so that an addon that works outlives a failure.
 * The build has absolute paths in it and cannot be moved: the usual place becomes a link to it.
 */
async function replaceAddon(source: string, cuda?: boolean): Promise<boolean> {
  const home = resolve(addonHome());
  const folder = resolve(cacheDir(`${BUILD_PREFIX}${crypto.randomUUID().slice(0, 8)}`));
  const remove = (path: string) => rmSync(path, { recursive: true, force: true });
  const abandon = () => remove(folder);
  addEventListener("unload", abandon);
  Deno.env.set("DOCL_CACHE", folder);
  await build(source, cuda);
  const usesGpu = check();

  removeEventListener("unload", abandon);
  const oldFolder = existsSync(home) ? dirname(Deno.realPathSync(home)) : "";
  remove(home);
  symlinkSync(relative(dirname(home), addonHome()), home, "junction");
  if (basename(oldFolder).startsWith(BUILD_PREFIX)) remove(oldFolder);
  return usesGpu;
}

const command: Command = {
  usage: "[options]",
  description: "Sets up tfjs-node-gpu's native addon in docl's cache folder, and checks it. " +
    "Without options, an addon that is already there is kept.",
  flags: {
    source: {
      value: "conda|installer|DIR",
      help: "Where libtensorflow comes from: conda-forge (the default on Linux, if micromamba, " +
        "mamba or conda is installed), the package's own installer, or DIR/lib and DIR/include",
    },
    cuda: { help: "Take the CUDA build, and fail unless it uses a GPU" },
  },
  examples: [{ command: "deno task setup:tensorflow --cuda", does: "Set up for an NVIDIA GPU" }],
  async run(args) {
    const [source, cuda] = [args.string("source"), args.switch("cuda")];
    const usesGpu = source || cuda || !existsSync(addonBinary())
      ? await replaceAddon(chooseSource(source, Deno.build.os, Boolean(await findConda())), cuda)
      : check();
    if (cuda && !usesGpu) {
      throw new Error(
        "the addon is set up, but TensorFlow finds no GPU and would run on the CPU. Check " +
          "`nvidia-smi` and CUDA_VISIBLE_DEVICES; TF_CPP_MIN_LOG_LEVEL=0 shows TensorFlow's reason",
      );
    }
    console.error(`The TensorFlow addon works, on the ${usesGpu ? "GPU" : "CPU"}.`);
    return 0;
  },
};

if (import.meta.main) await runTask("setup:tensorflow", command);
