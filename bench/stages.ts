import type { TaggerOptions } from "../mod.ts";
import { UsageError } from "../src/errors.ts";
import { splitText } from "../src/text/split.ts";
import { runTask } from "../tools/task.ts";
import { DENO, here, runPinned, workFile } from "./processes.ts";
import { madeUpNames } from "./stages/names.ts";
import { documentsIn, machine, percentile, whole } from "./support.ts";

/** In seconds of CPU time. */
interface Run {
  startUp: number;
  tagging: number;
}

/** The sample is first tagged this often, untimed, so that compilers have settled. */
const WARM_UPS = 40;

const SETTINGS: [label: string, options: TaggerOptions][] = [
  ["`--no-link`", { link: false }],
  ["Linked, the default", {}],
  ["Watching 10 names", { watch: madeUpNames(10) }],
  ["Watching 100,000 names", { watch: madeUpNames(100_000) }],
];

async function textsIn(path: string): Promise<string[]> {
  return (await documentsIn(path)).map((texts) => texts.join("\n\n"));
}

await runTask("bench:stages", {
  usage: "FILE… [options]",
  description: "Measures what linking and watchlists cost, in CPU time on one core, from raw " +
    "text to serialised events. A file is anything that `docl tag` reads.",
  flags: {
    rounds: { value: "N", help: "Runs of each setting, which take turns (default: 5)" },
    model: { value: "NAME", help: "A name or a folder (default: fast)" },
  },
  examples: [{ command: "deno task bench:stages articles.jsonl", does: "Measure on your text" }],
  async run(args) {
    if (args.positionals.length === 0) throw new UsageError("name a file of articles");
    const rounds = args.number("rounds", { integer: true, min: 1 }) ?? 5;
    const model = args.string("model");
    const texts = (await Promise.all(args.positionals.map(textsIn))).flat();
    const sample = await textsIn(here("../fixtures/news.jsonl"));
    const warmUp = Array.from({ length: WARM_UPS }, () => sample).flat();

    const runs: Run[][] = SETTINGS.map(() => []);
    for (let round = 0; round < rounds; round++) {
      for (const [i, [, options]] of SETTINGS.entries()) {
        await using file = await workFile({ warmUp, texts, options: { ...options, model } });
        runs[i].push(await runPinned([...DENO, here("stages/run.ts"), file.path]));
      }
    }

    const tokens = texts.reduce((sum, text) => sum + splitText(text).flat().length, 0);
    const median = (i: number, field: keyof Run) =>
      percentile(runs[i].map((run) => run[field]), 0.5);
    console.log(`${machine()}; ${whole(tokens)} tokens, median of ${rounds}\n`);
    console.log("| | Tokens a second | Of `--no-link` | Start-up, s |\n|---|--:|--:|--:|");
    SETTINGS.forEach(([label], i) => {
      const seconds = median(i, "tagging"), share = 100 * median(0, "tagging") / seconds;
      const startUp = median(i, "startUp").toFixed(2);
      console.log(`| ${label} | ${whole(tokens / seconds)} | ${share.toFixed(1)}% | ${startUp} |`);
    });
    return 0;
  },
});
