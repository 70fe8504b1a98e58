// Builds the archive that docl is handed out in. `--commercial` leaves out the models that are for
// research only. See docs/reference/install.md.

// deno-lint-ignore no-import-prefix
import { createTar } from "npm:nanotar@0.3.0";
import { dirname, join, relative, resolve } from "node:path";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import manifest from "../deno.json" with { type: "json" };
import { listFiles } from "../src/files/folders.ts";
import { MODEL_FOLDERS, RESEARCH_FOLDERS } from "../src/model/catalogue.ts";

const ROOT = resolve(import.meta.dirname!, "..");
const { commercial } =
  parseArgs({ args: Deno.args, options: { commercial: { type: "boolean" } } }).values;
const NAME = `docl-${manifest.version}${commercial ? "-commercial" : ""}`;
const MODELS = MODEL_FOLDERS.filter((folder) => !commercial || !RESEARCH_FOLDERS.includes(folder));

/** What users need, which leaves out tests, benchmarks and whatever they trained in `models/`. */
const CONTENTS = [
  "README.md",
  "CHANGELOG.md",
  "LICENSE",
  "NOTICE",
  "deno.lock",
  "mod.ts",
  "src",
  ...MODELS.map((folder) => `models/${folder}`),
  "knowledge",
  "pipelines",
  "fixtures",
  "schemas",
  "docs",
  "tools/setup_tensorflow.ts",
  "tools/programs.ts",
  "tools/task.ts",
  "tools/kafka.ts",
  "tools/kafka",
];
const TASKS = ["run", "install", "cache", "setup:tensorflow", "kafka"];

/** With a fixed owner and date, the same files always make the same archive. */
function entry(path: string, data: Uint8Array | string) {
  const name = `${NAME}/${path.replaceAll("\\", "/")}`;
  if (name.length > 100) throw new Error(`${name} is too long a path for the archive`);
  return { name, data, attrs: { mode: "644", uid: 0, gid: 0, mtime: Date.UTC(2020, 0) } };
}

const tasks = Object.entries(manifest.tasks).filter(([name]) => TASKS.includes(name));
const shipped = { ...manifest, tasks: Object.fromEntries(tasks) };
const entries = [entry("deno.json", `${JSON.stringify(shipped, null, 2)}\n`)];
for (const item of CONTENTS) {
  for (const { path } of await listFiles(join(ROOT, item))) {
    entries.push(entry(relative(ROOT, path), await Deno.readFile(path)));
  }
}

const archive = join(ROOT, "dist", `${NAME}.tgz`);
await Deno.mkdir(dirname(archive), { recursive: true });
// A tar file ends in two empty blocks, which nanotar leaves only where its padding has room.
const tar = new Blob([createTar(entries) as BlobPart, new Uint8Array(1024)]);
await Deno.writeFile(archive, gzipSync(await tar.bytes()));
console.log(archive);
