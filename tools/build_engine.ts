// Compiles the wasm engine. The same source and compiler always give the same bytes.

import { fileURLToPath } from "node:url";

/** Computed, so that only a build downloads it. */
export const COMPILER = "npm:assemblyscript@0.28.20";
const FOLDER = new URL("../src/engines/wasm/", import.meta.url);
export const BINARY: URL = new URL("engine.wasm", FOLDER);

const OPTIONS = [
  ["--runtime", "stub"],
  ["--enable", "simd,relaxed-simd"],
  ["--optimizeLevel", "3", "--shrinkLevel", "0", "--noAssert", "--uncheckedBehavior", "always"],
  // It warns of vectors in any file's exports, though only those of index.ts leave the module.
  ["--disableWarning", "112"],
  // Set-up is then a call, by which time JavaScript has the memory to write the weights to.
  ["--exportStart", "setUp"],
].flat();

const MARKED_LOOP =
  /^( +)\/\/ Unrolled by the build\.\n\1for \(let (\w+) = 0; \2 < (\d+); \2\+\+\) \{(.*?)^\1\}/gms;

/** The compiler unrolls no loops, and wants no ".ts" in specifiers, where Deno's tools need it. */
function preprocess(source: string): string {
  return source.replaceAll('.ts";', '";').replace(MARKED_LOOP, (_, _indent, name, count, body) => {
    const turns = Array.from(
      { length: Number(count) },
      (_, i) => `{ const ${name} = ${i}; ${body} }`,
    );
    return `do { ${turns.join("\n")} } while (false);`;
  });
}

/** `named` keeps the functions' names, for a profiler. */
export async function buildEngine(named = false): Promise<Uint8Array> {
  const { main } = await import(`${COMPILER}/asc`);
  const { default: binaryen } = await import(`${COMPILER}/binaryen`);
  // The helpers of the inner loops are larger than what it inlines by default.
  binaryen.setFlexibleInlineMaxSize(200);
  let binary: Uint8Array | undefined;
  const { error, stderr } = await main(
    ["index.ts", "--outFile", "engine.wasm", ...OPTIONS, ...named ? ["--debug"] : []],
    {
      readFile: (name: string) =>
        Deno.readTextFile(new URL(`assembly/${name}`, FOLDER))
          .then(preprocess, () => null),
      writeFile: (_name: string, contents: Uint8Array) => void (binary = contents),
      listFiles: () => [],
    },
  );
  if (error) throw new Error(`the engine does not compile:\n${stderr}`);
  return binary!;
}

if (import.meta.main) {
  const binary = await buildEngine(Deno.args.includes("--names"));
  await Deno.writeFile(BINARY, binary);
  console.log(`Wrote ${binary.length} bytes to ${fileURLToPath(BINARY)}`);
}
