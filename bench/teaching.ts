// The learning curve of a new type, through the commands that a user would run.

import { join } from "node:path";
import { userPath } from "../src/cli/paths.ts";
import { report } from "../src/cli/progress.ts";
import { UsageError } from "../src/errors.ts";
import { readLines } from "../src/files/lines.ts";
import type { Mention } from "../src/network/labels.ts";
import { Random } from "../src/random.ts";
import { splitText } from "../src/text/split.ts";
import { runTask } from "../tools/task.ts";
import { here, pinned, pythonWith, runPinned } from "./processes.ts";

interface Item {
  text: string;
  entities: Mention[];
}

const SIZES = [16, 64, 256], DEV_SENTENCES = 16, SPACY_SIZE = 64;

async function abstractsOf(path: string, type: string): Promise<Item[]> {
  const items: Item[] = [];
  for await (const { text: line } of readLines(path)) {
    const [, part, text] = /^\d+\|([ta])\|(.*)/.exec(line) ?? [], cells = line.split("\t");
    if (part === "t") items.push({ text, entities: [] });
    else if (part) items.at(-1)!.text += `\n${text}`;
    else if (cells[4] === type) {
      items.at(-1)!.entities.push({ start: +cells[1], end: +cells[2], type });
    }
  }
  return items;
}

function sentencesOf({ text, entities }: Item): Item[] {
  return splitText(text).map((tokens) => {
    const [from, to] = [tokens[0].start, tokens.at(-1)!.end];
    const own = entities.filter(({ start, end }) => start >= from && end <= to);
    return {
      text: text.slice(from, to),
      entities: own.map((each) => ({ ...each, start: each.start - from, end: each.end - from })),
    };
  });
}

async function docl(...args: string[]): Promise<string> {
  const command = [
    Deno.execPath(),
    "run",
    "--quiet",
    "--allow-all",
    here("../src/cli/main.ts"),
    ...args,
  ];
  const { success, stdout } = await (await pinned(command, 1)).output();
  if (!success) throw new Error(`docl ${args.join(" ")} failed`);
  return new TextDecoder().decode(stdout);
}

await runTask("bench:teaching", {
  usage: "DIR [options]",
  description: "Teaches `open` a type of BC5CDR, whose three PubTator files are in DIR, from " +
    "sentences that are chosen at random and by `suggest`. Prints F1 on the test set.",
  flags: {
    type: { value: "NAME", help: "The type (default: Disease)", choices: ["Disease", "Chemical"] },
  },
  examples: [{ command: "deno task bench:teaching bc5cdr", does: "Draw the curve for diseases" }],
  async run(args) {
    if (args.positionals.length !== 1) throw new UsageError("name the folder of BC5CDR");
    const type = args.string("type") ?? "Disease", work = await Deno.makeTempDir();
    await using cleanUp = new AsyncDisposableStack();
    cleanUp.defer(() => Deno.remove(work, { recursive: true }));
    const read = (set: string) =>
      abstractsOf(join(userPath(args.positionals[0]), `CDR_${set}Set.PubTator.txt`), type);
    const write = async (name: string, items: Item[]) => {
      const path = join(work, `${name}.jsonl`);
      await Deno.writeTextFile(path, items.map((item) => `${JSON.stringify(item)}\n`).join(""));
      return path;
    };
    const shuffled = (items: Item[]) => new Random(1).shuffle(items.flatMap(sentencesOf));
    const abstracts = await read("Training"), all = shuffled(abstracts);
    const byText = new Map(all.map((item) => [item.text, item]));
    const pool = await write("pool", abstracts.map(({ text }) => ({ text, entities: [] })));
    const dev = await write("dev", shuffled(await read("Development")).slice(0, DEV_SENTENCES));
    const test = await write("test", await read("Test"));

    const model = join(work, "model");
    const f1After = async (items: Item[]) => {
      await docl(
        "train",
        await write("train", items),
        "--dev",
        dev,
        "--base",
        "open",
        "--out",
        model,
      );
      const { f1 } =
        JSON.parse(await docl("eval", test, "--model", model, "--types", type, "--json")).refined;
      report(`${items.length} sentences: F1 ${f1.toFixed(1)}`);
      return f1.toFixed(1);
    };
    // Both curves start from the same sentences, since `suggest` needs a model that has the type.
    const chosen = all.slice(0, SIZES[0]),
      suggested = [await f1After(chosen)],
      random = [suggested[0]];
    for (const size of SIZES.slice(1)) {
      const flags = [
        "--count",
        `${size - chosen.length}`,
        "--format",
        "doccano",
        "--skip",
        join(work, "train.jsonl"),
      ];
      const lines = await docl("suggest", pool, "--type", type, "--model", model, ...flags);
      chosen.push(
        ...lines.trim().split("\n").flatMap((line) => byText.get(JSON.parse(line).text) ?? []),
      );
      suggested.push(await f1After(chosen));
    }
    for (const size of SIZES.slice(1)) random.push(await f1After(all.slice(0, size)));
    const same = await write("train", all.slice(0, SPACY_SIZE));
    const spacy = await runPinned<number>([
      await pythonWith("spacy"),
      here("teaching/run_spacy.py"),
      same,
      dev,
      test,
    ]);

    console.log(`| Sentences | ${SIZES.join(" | ")} |\n|---|${"--:|".repeat(SIZES.length)}`);
    console.log(
      `| At random | ${random.join(" | ")} |\n| By \`suggest\` | ${suggested.join(" | ")} |`,
    );
    console.log(
      `| spaCy, at random | ${
        SIZES.map((size) => size === SPACY_SIZE ? spacy.toFixed(1) : "").join(" | ")
      } |`,
    );
    return 0;
  },
});
