import { join } from "node:path";
import { readCorpora } from "../src/cli/corpora.ts";
import { userPath } from "../src/cli/paths.ts";
import { UsageError } from "../src/errors.ts";
import { readModel } from "../src/model/folder.ts";
import type { StoredModel } from "../src/model/model.ts";
import type { LabelSettings } from "../src/labelling/labeller.ts";
import type { Evaluation } from "../src/training/evaluate.ts";
import { PRESETS } from "../src/training/presets.ts";
import { parseSettings, type Recipe, recipeWith } from "../src/training/recipe.ts";
import { Lab } from "./ablation/lab.ts";
import { plotCurve } from "./ablation/plot.ts";
import { runTask } from "./task.ts";

/** Each is a stage 2 over the same stage 1, beside the paper's F1 on CoNLL-2003. */
const VARIANTS = {
  "full": { title: "DocL-NER", paper: 92.13, network: {} },
  "no-labels": {
    title: "Without document labels",
    paper: 91.81,
    network: { documentLabels: false },
  },
  "no-context": {
    title: "Without document context",
    paper: 91.46,
    network: { documentContext: false },
  },
  "no-memory": {
    title: "Without both",
    paper: 91.36,
    network: { documentLabels: false, documentContext: false },
  },
  "no-sentence-labels": {
    title: "Without sentence labels",
    paper: 91.63,
    network: { sentenceLabels: false },
  },
  "crf": { title: "With a CRF", paper: 92.05, network: { crf: "refine" } },
};
const PAPER = { stageOne: 90.83, baseline: 91.21 };
/** The baseline is that stage 1 too, trained further with a CRF on top. */
const BASELINE = { draft: { epochs: 10, learningRate: 2e-3 }, refine: { epochs: 0 } };
const MEMORY_SIZES = [0, 1, 2, 3, 5, 10, 20];
const THRESHOLDS = [0, 0.05, 0.15, 0.3, 0.5, 0.8, 1.2, 1.6];

const mean = (values: number[]): number =>
  values.reduce((sum, value) => sum + value) / values.length;

/** One at a time: the models are scored in this thread. */
async function inTurn<Item, Result>(
  items: readonly Item[],
  run: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const item of items) results.push(await run(item));
  return results;
}

class Study {
  constructor(
    private readonly lab: Lab,
    private readonly changes: unknown[],
    private readonly seeds: number[],
  ) {}

  #recipe(preset: string, ...more: unknown[]): Recipe {
    return recipeWith(PRESETS[preset], ...this.changes, ...more);
  }

  /** A variant's models, one for each seed, or the single `stage-1` or `bilstm-crf`. */
  async models(name: string): Promise<StoredModel[]> {
    if (name === "stage-1") {
      return [await this.lab.model(name, this.#recipe("compact", { refine: { epochs: 0 } }))];
    }
    const [base] = await this.models("stage-1");
    if (name === "bilstm-crf") {
      return [await this.lab.model(name, this.#recipe(name, BASELINE), base)];
    }
    const { network } = VARIANTS[name as keyof typeof VARIANTS];
    return await inTurn(this.seeds, (seed) => {
      const recipe = this.#recipe("compact", {
        seed,
        network,
        draft: { epochs: 0 },
        refine: { reset: true },
      });
      return this.lab.model(`${name}-${seed}`, recipe, base);
    });
  }

  async table(): Promise<string[]> {
    const rows = Object.entries({
      ...VARIANTS,
      "stage-1": { title: "Without stage 2", paper: PAPER.stageOne },
      "bilstm-crf": { title: "BiLSTM-CRF", paper: PAPER.baseline },
    });
    const lines = await inTurn(rows, async ([name, { title, paper }]) => {
      const models = await this.models(name);
      const [dev, test] = await inTurn(
        ["dev", "test"] as const,
        (split) => inTurn(models, (model) => this.lab.score(model, split)),
      );
      const average = (scores: Evaluation[], pick = (score: Evaluation) => score.refined.f1) =>
        mean(scores.map(pick)).toFixed(2);
      const seeds = test.map(({ refined }) => refined.f1.toFixed(2)).join(", ");
      const recurring = average(test, ({ refined }) => refined.recurringAccuracy ?? NaN);
      return `| ${[title, paper, average(test), seeds, average(dev), recurring].join(" | ")} |`;
    });
    return [
      "| | Paper | Test F1 | By seed | Dev F1 | Recurring entities |",
      "|---|--:|--:|---|--:|--:|",
      ...lines,
    ];
  }

  /** The full model's F1, as a setting changes at tagging time. */
  async curve(setting: keyof LabelSettings, values: number[]): Promise<Record<string, number[]>> {
    const models = await this.models("full");
    const along = (split: "dev" | "test") =>
      inTurn(
        values,
        async (value) =>
          mean(
            await inTurn(
              models,
              async (model) =>
                (await this.lab.score(model, split, { [setting]: value })).refined.f1,
            ),
          ),
      );
    return { Dev: await along("dev"), Test: await along("test") };
  }

  async speeds(): Promise<string[]> {
    const once = (epochs: number) => ({ draft: { epochs: 1 }, refine: { epochs } });
    const lines = await inTurn([["DocL-NER", "full", "compact"], [
      "BiLSTM-CRF",
      "bilstm-crf",
      "bilstm-crf",
    ]], async ([title, name, preset]) => {
      const [model] = await this.models(name);
      // From trained weights, since how much stage 2 is shown depends on how sure stage 1 is.
      const seconds = await this.lab.epochSeconds(
        this.#recipe(preset, once(name === "full" ? 1 : 0)),
        model,
      );
      const speed = Math.round(await this.lab.taggingSpeed(model)).toLocaleString("en");
      return `| ${title} | ${seconds.map((time) => time.toFixed(0)).join(" + ")} | ${speed} |`;
    });
    return ["| | Seconds an epoch, by stage | Tokens tagged a second |", "|---|--:|--:|", ...lines];
  }
}

await runTask("ablation", {
  usage: "TRAIN DEV TEST --out DIR [options]",
  description: "Reproduces the paper's ablation table, its two curves and its speed comparison. " +
    "Finished models are kept in the folder, so an interrupted run goes on where it was.",
  flags: {
    out: { value: "DIR", help: "The folder for the models, results.md and the plots" },
    seeds: { value: "N", help: "Stage 2 models for each variant (default: 3)" },
    set: { value: "KEY=VALUE", help: "A change to the compact recipe, for every model" },
    only: {
      value: "A,B",
      help: "Only train these, to spread the work over processes",
      choices: ["stage-1", "bilstm-crf", ...Object.keys(VARIANTS)],
    },
  },
  examples: [{
    command: "deno task ablation train.txt dev.txt test.txt --out ablation",
    does: "Run it all",
  }],
  async run(args) {
    const out = args.string("out");
    if (args.positionals.length !== 3 || !out) {
      throw new UsageError("expected TRAIN DEV TEST --out DIR");
    }
    const [train, dev, test] = await inTurn(
      args.positionals,
      (path) => readCorpora([path], { tokeniser: "news" }),
    );
    const lab = new Lab({ train, dev, test }, (await readModel()).vectors, userPath(out));
    const seeds = Array.from(
      { length: args.number("seeds", { integer: true, min: 1 }) ?? 3 },
      (_, i) => i + 1,
    );
    const study = new Study(lab, parseSettings(args.list("set")), seeds);
    if (args.list("only")) {
      await inTurn(args.list("only")!, (name) => study.models(name));
      return 0;
    }

    const write = (name: string, text: string) =>
      Deno.writeTextFile(join(userPath(out), name), text);
    const table = await study.table();
    for (
      const [setting, values, title, xLabel] of [
        ["memory", MEMORY_SIZES, "F1 by memory size", "Other occurrences read"],
        ["threshold", THRESHOLDS, "F1 by uncertainty threshold", "Γ"],
      ] as const
    ) {
      const series = await study.curve(setting, values);
      await write(
        `f1-by-${setting}.svg`,
        plotCurve({ title, xLabel, xs: values.map(String), series }),
      );
    }
    const results = [...table, "", ...await study.speeds(), ""].join("\n");
    await write("results.md", results);
    console.log(results);
    return 0;
  },
});
