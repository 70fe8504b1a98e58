// Holds the docs to the product: their flags, tasks and links exist, and the first guide works.

import assert from "node:assert/strict";
import { existsSync, globSync } from "node:fs";
import { dirname, join } from "node:path";
import manifest from "../../deno.json" with { type: "json" };
import { SUMMARIES } from "../../src/cli/command_list.ts";
import { parseLines, ROOT, start, succeed } from "../cli/run.ts";
import { useScratch } from "../files/scratch.ts";
import { describe, it } from "../support/bdd.ts";

const read = (path) => Deno.readTextFileSync(join(ROOT, path));
const PAGES = globSync(["*.md", "{docs,models,knowledge,tools}/**/*.md"], { cwd: ROOT })
  .map((path) => ({ path, text: read(path) }));
const FLAG = /(?<![\w-])--([a-z][a-z0-9-]*)/g;
/** Those of Deno, Docker and the like. */
const FOREIGN =
  /^(?:allow-(?:read|write|net|env|ffi|import)|global|unstable-webgpu|v8-flags|heap-growing-percent|max-semi-space-size|invocation-count-for-turbofan|help)$/;

const commands = new Map();
for (const name in SUMMARIES) {
  commands.set(name, (await import(`../../src/cli/commands/${name}.ts`)).default.flags);
}
const hasFlag = (flags, name) => name in flags || name.replace(/^no-/, "") in flags;
const scriptHas = (source, name) => new RegExp(`"(?:--)?${name}"|\\b${name}: \\{`).test(source);
const scriptOf = (task) => read(/\S+\.ts$/.exec(manifest.tasks[task])[0]);
const scripts = globSync("{tools,bench}/{,models/}*.{ts,py}", { cwd: ROOT }).map(read).join("\n");

/** Each command in a block or in backticks, without its comment. */
function commandsIn(text) {
  const inline = [...text.replace(/```[^]*?```/g, "").matchAll(/`([^`]+)`/g)].map(([, code]) =>
    code.replace(/\s+/g, " ")
  );
  return [...blocksIn(text).join("\n").replaceAll("\\\n", " ").split("\n"), ...inline]
    .flatMap((line) => line.replace(/ # .*/, "").split(/ (?:\||&&) /));
}

const blocksIn = (text) => [...text.matchAll(/```sh\n([^]*?)```/g)].map(([, code]) => code);
const anchorOf = (heading) =>
  heading.toLowerCase().replace(/[^\p{L}\d -]/gu, "").replaceAll(" ", "-");

describe("the docs", () => {
  const scratch = useScratch();

  it("name only commands, tasks and flags that exist", () => {
    const faults = [];
    for (const { path, text } of PAGES) {
      for (const line of commandsIn(text)) {
        const command = /(?:^| )(?:docl|deno task run) ([a-z]+)\b/.exec(line)?.[1];
        const task = command ? undefined : /deno task ([\w:]+)/.exec(line)?.[1];
        const isKnown = (flag) =>
          command
            ? hasFlag(commands.get(command), flag)
            : task && task !== "run"
            ? scriptHas(scriptOf(task), flag)
            : commands.values().some((flags) => hasFlag(flags, flag)) || scriptHas(scripts, flag);
        if (command && !commands.has(command) || task && !(task in manifest.tasks)) {
          faults.push(`${path}: ${line}`);
        } else {
          for (const [, flag] of line.matchAll(FLAG)) {
            if (!FOREIGN.test(flag) && !isKnown(flag)) faults.push(`${path}: --${flag} in ${line}`);
          }
        }
      }
    }
    assert.ok(PAGES.length > 30);
    assert.deepEqual(faults, []);
  });

  it("link only to files and headings that exist", () => {
    const faults = PAGES.flatMap(({ path, text }) =>
      [
        ...text.replace(/```[^]*?```|`[^`]*`/g, "").matchAll(
          /(?:\]\(|src(?:set)?=")(?!https?:)([^)"#]*)(?:#([^)"]*))?[)"]/g,
        ),
      ]
        .filter(([, file, anchor]) => {
          const target = file ? join(dirname(path), file) : path;
          if (!existsSync(join(ROOT, target))) return true;
          return anchor &&
            ![...read(target).matchAll(/^#+ (.*)/gm)].some(([, heading]) =>
              anchorOf(heading) === anchor
            );
        }).map(([link]) => `${path}: ${link}`)
    );
    assert.deepEqual(faults, []);
  });

  it("have a first guide whose commands work as they stand", async () => {
    const blocks = blocksIn(read("docs/guides/first-hour.md")), { folder } = scratch;
    const { denoDir } = JSON.parse(await succeed(Deno.execPath(), ["info", "--json"]));
    const env = {
      HOME: folder,
      DENO_DIR: denoDir,
      DENO_INSTALL_ROOT: folder,
      PATH: `${folder}/bin:${Deno.env.get("PATH")}`,
    };
    const output = await succeed("sh", ["-ec", blocks.slice(0, -1).join("")], { cwd: ROOT, env });
    assert.equal(output.match(/Angela Merkel .*wikidata:Q567/g).length, 2, output);
    const events = parseLines(Deno.readTextFileSync(join(folder, "news/events.jsonl")));
    assert.ok(events.some(({ groups }) => groups.some(({ watched }) => watched)));
    assert.match(Deno.readTextFileSync(join(folder, "news/news.html")), /<mark /);

    // The last command serves until it is stopped.
    const page = start("sh", ["-c", `exec ${blocks.at(-1)}`], {
      cwd: join(folder, "news"),
      env: { ...env, DOCL_LISTEN: "0" },
    });
    try {
      let log = "", url;
      for await (
        const piece of page.stderr.pipeThrough(new TextDecoderStream()).values({
          preventCancel: true,
        })
      ) {
        if ((url = /http:\/\/[\w.]+:\d+/.exec(log += piece)?.[0])) break;
      }
      assert.match(await (await fetch(url)).text(), /<title>/, log);
    } finally {
      page.kill();
      await page.status;
    }
  });
});
