import type { TaggerOptions } from "../mod.ts";
import { report } from "../src/cli/progress.ts";
import { PRECISIONS } from "../src/engines/engine_name.ts";
import { splitText } from "../src/text/split.ts";
import type { Evaluation } from "../src/training/evaluate.ts";
import { isInstalled } from "../tools/programs.ts";
import { runTask } from "../tools/task.ts";
import { DENO, here, OLDEST_SPACY, pythonWith, runPinned, workFile } from "./processes.ts";
import { documentsIn, machine, percentile, whole } from "./support.ts";
import { timeCommand, type Work } from "./tagging/command.ts";
import { printProfile } from "./tagging/profile.ts";
import { firstRunBytes, secondsToFirstEvent } from "./tagging/start.ts";

const SAMPLE = here("../fixtures/news.jsonl");
/** Both sides first tag the sample this often, untimed, so that their code is loaded. */
const WARM_UPS = 40;

interface Contestant {
  name: string;
  cores: number;
  /** `file` holds the work as JSON. */
  run(work: Work, file: string): Promise<Run>;
  /** Its options, if `--profile` is to take it apart. */
  profiled?: TaggerOptions;
}

interface Run {
  seconds: number;
  kibibytes: number;
  /** Of docl's CPU time. */
  mainShare?: number;
  /** spaCy's. */
  version?: string;
}

/** On some processors BLIS falls back to a generic kernel, at half the speed. */
const SPACY_LIBRARIES = ["BLIS", "OpenBLAS"];

const OTHER_SETTINGS: TaggerOptions[] = [
  { precision: "float32" },
  { engine: "onnx" },
  { engine: "tensorflow" },
];

function withFlags(model: string, options: TaggerOptions = {}): Contestant {
  const flags = Object.entries(options).flatMap(([name, value]) => [`--${name}`, String(value)]);
  const cores = options.workers ?? 1, all = ["--model", model, ...flags];
  if (!options.workers) all.push("--workers", "1");
  return {
    name: `\`${[model, ...flags].join(" ")}\``,
    cores,
    run: (work) => timeCommand(work, { flags: all, cores }),
  };
}

async function compare(
  texts: string[],
  warmUp: string[],
  { contestants, rounds }: { contestants: Contestant[]; rounds: number },
): Promise<void> {
  await using file = await workFile({ warmUp, texts });
  const runs: Run[][] = contestants.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [i, { run }] of contestants.entries()) {
      runs[i].push(await run({ warmUp, texts }, file.path));
    }
  }
  const tokens = texts.flatMap((text) => splitText(text).flat()).length;
  const median = (i: number, field: "seconds" | "kibibytes") =>
    percentile(runs[i].map((run) => run[field]), 0.5);
  const peers = SPACY_LIBRARIES.map((_, i) => median(i, "seconds")), peer = Math.min(...peers);
  console.log(`${whole(texts.length)} documents, ${whole(tokens)} tokens, median of ${rounds}\n`);
  console.log("| | Cores | Tokens a second | Times spaCy | Peak MiB |\n|---|--:|--:|--:|--:|");
  contestants.forEach(({ name, cores }, i) => {
    const seconds = median(i, "seconds"), ratio = (peer / seconds).toFixed(2);
    const label = [name, runs[i][0].version].join(" ").trim();
    const cells = [
      label,
      cores,
      whole(tokens / seconds),
      ratio,
      whole(median(i, "kibibytes") / 1024),
    ];
    console.log(`| ${cells.join(" | ")} |`);
  });
  const pair = contestants.findIndex(({ cores }) => cores === 2);
  const gain = median(peers.length, "seconds") / median(pair, "seconds");
  console.log(`\nThe ratios are to spaCy on ${SPACY_LIBRARIES[peers.indexOf(peer)]}, the faster.`);
  console.log(`Two Workers do ${gain.toFixed(2)} times what one core does.`);
  const mainShare = percentile(runs[pair].map((run) => run.mainShare!), 0.5);
  console.log(`Their main thread takes ${(100 * mainShare).toFixed(1)}% of the CPU time.`);
  if (runs[0][0].version!.localeCompare(OLDEST_SPACY, "en", { numeric: true }) < 0) {
    console.log(`This spaCy is older than ${OLDEST_SPACY} and slower, so the ratios flatter docl.`);
  }
  for (const [i, { profiled: options }] of contestants.entries()) {
    if (!options) continue;
    await printProfile(file.path, { options, tokens, runs: runs[i].map(({ seconds }) => seconds) });
  }
}

async function printPrecisions(model: string, gold: string): Promise<void> {
  const scores: string[] = [];
  for (const precision of PRECISIONS) {
    const flags = ["--model", model, "--precision", precision, "--json"];
    const { refined } = await runPinned<Evaluation>(
      [...DENO, here("../src/cli/main.ts"), "eval", gold, ...flags],
    );
    scores.push(`${refined.f1.toFixed(2)} in ${precision}`);
  }
  console.log(`F1 of \`${model}\`: ${scores.join(", ")}`);
}

await runTask("bench", {
  usage: "[FILE…] [options]",
  description:
    "Times `docl pipeline` beside spaCy's en_core_web_sm (NER alone), from the same raw text to " +
    "serialised results, in alternating runs. A file is anything that `docl tag` reads.",
  flags: {
    rounds: { value: "N", help: "Runs of each (default: 5)" },
    models: { value: "A,B", help: "Names or folders (default: fast,open)" },
    "warm-up": {
      value: "FILE",
      help: "Other news for both to tag first, as in a stream that has run for a while",
    },
    gold: { value: "FILE", help: "Also score both precisions on this labelled file" },
    all: { help: "Also time float32 and the other CPU engines" },
    samples: { value: "T", help: "Also time this many Monte Carlo passes" },
    profile: { help: "Also show where docl's time goes, beside the matrix-product ceiling" },
    python: {
      value: "PATH",
      help: "A Python with spaCy and the model (default: from conda-forge)",
    },
  },
  examples: [{ command: "deno task bench articles.jsonl", does: "Time both on your own text" }],
  async run(args) {
    const python = args.string("python") ?? await pythonWith("spacy");
    const rounds = args.number("rounds", { integer: true, min: 1 }) ?? 5;
    const samples = args.number("samples", { integer: true, min: 2 });
    const models = (args.string("models") ?? "fast,open").split(","), [first] = models;
    const contestants: Contestant[] = [
      ...SPACY_LIBRARIES.map((library): Contestant => ({
        name: `spaCy on ${library},`,
        cores: 1,
        run: (_, file) => runPinned([python, here("tagging/run_spacy.py"), file, library]),
      })),
      ...models.map((model) => ({
        ...withFlags(model),
        profiled: args.switch("profile") ? { model } : undefined,
      })),
      ...[
        { workers: 2 },
        ...args.switch("all") ? OTHER_SETTINGS : [],
        ...samples ? [{ samples }] : [],
      ]
        .map((options) => withFlags(first, options)),
    ];
    if (!await isInstalled("taskset")) {
      report("There is no taskset here, so runs are not pinned to cores.");
    }

    const textsIn = async (path: string) =>
      (await documentsIn(path)).map((texts) => texts.join("\n\n"));
    const sample = await textsIn(SAMPLE);
    const repeated = (times: number) => Array.from({ length: times }, () => sample).flat();
    const earlier = args.string("warm-up");
    const warmUp = earlier ? await textsIn(earlier) : repeated(WARM_UPS);
    console.log(machine());
    for (const path of args.positionals.length > 0 ? args.positionals : [undefined]) {
      console.log(
        `\n${
          path ??
            "The sample news, repeated, which flatters docl's cache of words. Name a file instead"
        }`,
      );
      await compare(
        path ? await textsIn(path) : repeated(200),
        warmUp,
        { contestants, rounds },
      );
    }
    const starts: number[] = [];
    for (let round = 0; round < rounds; round++) starts.push(await secondsToFirstEvent());
    console.log(`\nFrom start to the first event: ${percentile(starts, 0.5).toFixed(2)} s`);
    console.log(
      `The first run's packages, unpacked: ${(await firstRunBytes() / 1e6).toFixed(1)} MB`,
    );
    const gold = args.string("gold");
    if (gold) { for (const model of models) await printPrecisions(model, gold); }
    return 0;
  },
});
