import { existsSync, readdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { UsageError } from "../../errors.ts";
import { BUILD_DEFAULTS, buildKnowledge, lostSources } from "../../knowledge/build.ts";
import { MANIFEST, readKnowledge } from "../../knowledge/folder.ts";
import { KnowledgeBase } from "../../knowledge/knowledge_base.ts";
import { search } from "../../knowledge/search.ts";
import { escapeControls } from "../../render/terminal.ts";
import type { Arguments, Command } from "../command.ts";
import { decodeOptions, ENCODING_FLAG } from "../file_flags.ts";
import { writeOutput } from "../output.ts";
import { userPath } from "../paths.ts";
import { report } from "../progress.ts";

export default {
  usage: "search NAME | build --out DIR [options]",
  description: "search lists the entries of a name, an id or a ticker. " +
    "build makes a knowledge base for --kb from Wikidata's dump, GeoNames' dump or a table of " +
    "your own, on top of the base in --out or else the bundled one. " +
    "Files may be gzipped, and - is standard input.",
  flags: {
    kb: { value: "DIR", help: "Search this knowledge base, in place of the bundled one" },
    json: { help: "Print each entry that is found as a line of JSON" },
    out: { value: "DIR", help: "The folder to write" },
    wikidata: { value: "FILE,…", help: "Wikidata's JSON dump" },
    geonames: {
      value: "FILE,…",
      help: "GeoNames' allCountries.txt, or another file of its columns",
    },
    table: { value: "FILE,…", help: "CSV or TSV with name and kind, and id, aliases and more" },
    ...ENCODING_FLAG,
    "min-sitelinks": {
      value: "N",
      help:
        `Keep Wikidata's items with this many sitelinks (default: ${BUILD_DEFAULTS.minSitelinks})`,
    },
    "min-population": {
      value: "N",
      help: `Keep GeoNames' towns with this many people (default: ${BUILD_DEFAULTS.minPopulation})`,
    },
    base: { value: "DIR", help: "Add to this knowledge base, in place of the bundled one" },
    replace: { help: "Drop what --out holds, instead of adding to it" },
    alone: { help: "Start from nothing" },
  },
  examples: [
    { command: 'docl kb search "Angela Merkel"', does: "Look an id up" },
    { command: "docl kb build --table clients.csv --out kb", does: "Add your own entries" },
    {
      command: "docl kb build --wikidata latest-all.json.gz --min-sitelinks 20 --out kb",
      does: "Add well-known people, organisations and places",
    },
  ],
  run: (args) => args.positionals[0] === "search" ? runSearch(args) : runBuild(args),
} satisfies Command;

/** Exits with 1 if nothing is found, as grep does. */
async function runSearch(args: Arguments): Promise<number> {
  const query = args.positionals.slice(1).join(" ").trim(), folder = args.string("kb");
  if (!query) throw new UsageError("the form is: docl kb search NAME");
  const found = search(new KnowledgeBase(await readKnowledge(folder && userPath(folder))), query);
  if (found.length === 0) {
    report(`No entry is called ${escapeControls(query)}. "docl kb build --table" adds your own`);
    return 1;
  }
  const width = Math.max(...found.map(({ id }) => id.length));
  await writeOutput(found.map(({ id, rank: _, admin: __, ...entry }) => {
    if (args.switch("json")) return `${JSON.stringify({ id, ...entry })}\n`;
    const { name, kind, description = kind, country, ticker, lat, lon } = entry;
    const facts = [description, country, ticker, lat !== undefined && `${lat} ${lon}`].filter(
      Boolean,
    );
    return `${escapeControls(`${id.padEnd(width)}  ${name}: ${facts.join(", ")}`)}\n`;
  }));
  return 0;
}

async function runBuild(args: Arguments): Promise<number> {
  const out = args.string("out"), base = args.string("base"), alone = args.switch("alone");
  if (String(args.positionals) !== "build" || !out) {
    throw new UsageError(
      "the forms are: docl kb search NAME, and docl kb build --out DIR with the files as options",
    );
  }
  const [wikidata, geonames, tables] = ["wikidata", "geonames", "table"]
    .map((flag) => args.list(flag)?.map(userPath));
  if (!wikidata && !geonames && !tables) {
    throw new UsageError("give something to build from: --wikidata, --geonames or --table");
  }
  if (alone && base) throw new UsageError("give --alone or --base, not both");
  const folder = resolve(userPath(out));
  await checkFolder(folder);
  const old = !args.switch("replace") && existsSync(join(folder, MANIFEST))
    ? await readKnowledge(folder)
    : undefined;
  const options = {
    minSitelinks: args.number("min-sitelinks", { integer: true, min: 0 }),
    minPopulation: args.number("min-population", { integer: true, min: 0 }),
    base: alone
      ? undefined
      : base
      ? await readKnowledge(userPath(base))
      : old ?? await readKnowledge(),
    wikidata,
    geonames,
    tables,
    decoding: decodeOptions(args),
  };
  const lost = old ? lostSources(old.manifest, options) : [];
  if (lost.length > 0) {
    throw new UsageError(
      `${out} holds entries from ${lost.join(", ")}, which would be lost. ` +
        `Leave out --${alone ? "alone" : "base"} to add to them, or give --replace`,
    );
  }
  if (old && options.base === old) report(`Adding to ${out}; --replace would start it anew`);
  const size = await buildKnowledge(folder, {
    ...options,
    onProgress: (path, count) => report(`${path}: ${count.toLocaleString("en")} entries`),
  });
  report(`Wrote ${size.toLocaleString("en")} entries. Use them with --kb ${out}`);
  return 0;
}

/** A dump takes hours to read, so a folder that cannot take the result is found out first. */
async function checkFolder(folder: string): Promise<void> {
  if (existsSync(folder) && !existsSync(join(folder, MANIFEST)) && readdirSync(folder).length > 0) {
    throw new UsageError(
      `${folder} holds other files; give --out a new folder or a knowledge base`,
    );
  }
  await Deno.mkdir(dirname(folder), { recursive: true });
  await Deno.remove(await Deno.makeTempDir({ dir: dirname(folder) }));
}
