// Checks that imports in `src` point down the layers and form no cycle. Type imports count too.
import { posix } from "node:path";

/** From the top down. A folder or a file may import from itself and from the rows below it. */
const LAYERS = [
  ["cli"],
  ["pipeline.ts"],
  ["api", "live"],
  ["server"],
  ["training", "render"],
  ["transports"],
  ["tagger"],
  ["stream"],
  ["events"],
  ["entities"],
  ["knowledge"],
  ["names"],
  ["engines"],
  ["labelling"],
  ["model"],
  ["network"],
  ["document"],
  ["text"],
  ["lang"],
  ["files"],
  ["deps"],
];

/** Any other file directly in `src`, such as `log.ts`, lies below them all. */
function layerOf(path: string): { name: string; depth: number } {
  const name = path.split("/")[0];
  const depth = LAYERS.findIndex((row) => row.includes(name));
  if (depth >= 0) return { name, depth };
  if (name.endsWith(".ts")) return { name: "", depth: LAYERS.length };
  throw new Error(`src/${name} has no place among the layers in tools/check_imports.ts`);
}

/** Takes each file's source by its path within `src`, and gives a line for each fault. */
export function checkImports(sources: Map<string, string>): string[] {
  const graph = new Map([...sources].map(([path, source]) => [path, importsOf(path, source)]));
  const faults: string[] = [];
  const finished = new Set<string>();
  function visit(path: string, trail: string[]): void {
    if (trail.includes(path)) {
      faults.push(`a cycle: ${[...trail.slice(trail.indexOf(path)), path].join(" → ")}`);
    } else if (!finished.has(path)) {
      for (const target of graph.get(path) ?? []) {
        if (mayImport(path, target)) visit(target, [...trail, path]);
        else faults.push(`against the layers: ${path} → ${target}`);
      }
      finished.add(path);
    }
  }
  for (const path of graph.keys()) visit(path, []);
  return faults;
}

function mayImport(path: string, target: string): boolean {
  if (target.startsWith("../")) return false;
  const [from, to] = [layerOf(path), layerOf(target)];
  return from.name === to.name || from.depth < to.depth;
}

function importsOf(path: string, source: string): Set<string> {
  const code = source.replace(/^\s*(?:\/?\*|\/\/).*/gm, "");
  const found = code.matchAll(/\b(?:from|import)\s*\(?\s*"(\.[^"]*\.ts)"/g);
  return new Set(found.map(([, specifier]) => posix.join(posix.dirname(path), specifier)));
}

function* readSources(folder = ""): Generator<[string, string]> {
  for (const { name, isDirectory } of Deno.readDirSync(`src/${folder}`)) {
    if (isDirectory) yield* readSources(`${folder}${name}/`);
    else if (name.endsWith(".ts")) {
      yield [folder + name, Deno.readTextFileSync(`src/${folder}${name}`)];
    }
  }
}

if (import.meta.main) {
  const faults = checkImports(new Map(readSources()));
  for (const fault of faults.sort()) console.error(fault);
  Deno.exit(faults.length > 0 ? 1 : 0);
}
