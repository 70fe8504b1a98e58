// The programs that the tests run. Those that the machine lacks come from conda-forge, each into a
// folder of its own in docl's cache, with no root.

import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { cacheDir } from "../src/cache_dir.ts";
import { findBrowser } from "./browser.ts";
import { hasJava } from "./kafka/java.ts";
import { installFromConda, isInstalled, runIfInstalled } from "./programs.ts";

interface Need {
  /** The first names its folder. */
  packages: string[];
  isMet(): boolean | Promise<boolean>;
  /** Where its folder is, if not in docl's cache. */
  parent?: string;
  /** Makes what was installed in `prefix` usable. By default, its `bin` goes on the PATH. */
  activate?(prefix: string): void;
}

const succeeds = async (program: string, ...args: string[]): Promise<boolean> =>
  (await runIfInstalled(program, args))?.success ?? false;

const VULKAN_PROBE = `Deno.env.set("DENO_WEBGPU_BACKEND", "vulkan");
  Deno.exit(await navigator.gpu.requestAdapter() ? 0 : 1)`;

/** In order: Maven runs on that Java. */
const NEEDS: Need[] = [
  {
    packages: ["openjdk=17"],
    // One test compiles a Java program.
    isMet: async () => await hasJava() && await isInstalled("javac"),
    activate(prefix) {
      Deno.env.set("JAVA_HOME", join(prefix, "lib", "jvm"));
      prepend("PATH", join(prefix, "lib", "jvm", "bin"));
    },
  },
  { packages: ["maven", "openjdk=17"], isMet: () => isInstalled("mvn") },
  { packages: ["gxx"], isMet: () => isInstalled("c++") },
  { packages: ["python=3.12"], isMet: () => succeeds("python3", "-c", "import ensurepip") },
  { packages: ["duckdb-cli=1.5"], isMet: () => isInstalled("duckdb") },
  {
    packages: ["postgresql=18"],
    isMet: () => isInstalled("initdb"),
    // Postgres refuses to run as root, and the user that it then runs as cannot enter root's home.
    parent: Deno.uid() === 0 ? "/var/cache/docl" : undefined,
  },
  ...["openssl", "git", "curl"].map((name) => ({
    packages: [name],
    isMet: () => isInstalled(name),
  })),
  {
    // Mesa's software Vulkan stands in for a GPU.
    packages: ["mesa-lavapipe", "libvulkan-loader"],
    isMet: () =>
      Deno.build.os !== "linux" ||
      succeeds(Deno.execPath(), "eval", "--unstable-webgpu", VULKAN_PROBE),
    activate(prefix) {
      // The loader alone, so that other programs keep the system's libraries.
      const folder = join(prefix, "loader"), loader = join(folder, "libvulkan.so.1");
      Deno.mkdirSync(folder, { recursive: true });
      if (!existsSync(loader)) Deno.symlinkSync("../lib/libvulkan.so.1", loader);
      prepend("LD_LIBRARY_PATH", folder);
      Deno.env.set("VK_DRIVER_FILES", join(prefix, "share", "vulkan", "icd.d"));
    },
  },
  {
    packages: ["firefox", "gtk3", "alsa-lib", "fonts-conda-forge"],
    isMet: () => findBrowser() !== undefined,
    activate(prefix) {
      // The package is Mozilla's own build, which does not look for libraries in its prefix.
      const launcher = join(prefix, "firefox.sh");
      const script =
        'here=$(dirname "$0")\nLD_LIBRARY_PATH="$here/lib" exec "$here/bin/FirefoxApp/firefox" "$@"';
      Deno.writeTextFileSync(launcher, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
      Deno.env.set("DOCL_TEST_BROWSER", launcher);
    },
  },
];

/** Fetches what is missing, and sets this process's environment so that its children find it. */
export async function provideTestPrograms(): Promise<void> {
  for (const { packages, isMet, activate, parent = cacheDir("programs") } of NEEDS) {
    if (await isMet()) continue;
    const prefix = resolve(parent, packages[0].replace("=", "-"));
    const receipt = join(prefix, "docl-packages.txt"), wanted = packages.join(" ");
    if (!existsSync(receipt) || Deno.readTextFileSync(receipt) !== wanted) {
      console.error(`Fetching ${packages[0]} from conda-forge, into ${prefix}`);
      await installFromConda(prefix, packages);
      Deno.writeTextFileSync(receipt, wanted);
    }
    if (activate) activate(prefix);
    else prepend("PATH", join(prefix, "bin"));
  }
}

function prepend(variable: string, folder: string): void {
  Deno.env.set(variable, [folder, Deno.env.get(variable)].filter(Boolean).join(delimiter));
}
