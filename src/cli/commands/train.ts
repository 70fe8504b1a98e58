import { basename, resolve } from "node:path";
import { loadAddon } from "../../engines/tfjs/addon.ts";
import { messageOf, UsageError } from "../../errors.ts";
import { FileError } from "../../files/file_error.ts";
import { readText } from "../../files/text.ts";
import { defaultModel, MODEL_NAMES } from "../../model/catalogue.ts";
import { readModel } from "../../model/folder.ts";
import type { StoredModel } from "../../model/model.ts";
import { type Phase, scheduleOf } from "../../training/epochs.ts";
import { fineTuningDefaults } from "../../training/schedule.ts";
import { PRESETS } from "../../training/presets.ts";
import { parseSettings, type Recipe, recipeWith } from "../../training/recipe.ts";
import {
  checkDestination,
  earlierRecipe,
  train,
  type TrainObserver,
} from "../../training/train.ts";
import { noVectors, packVectorFile } from "../../training/vector_files.ts";
import type { Arguments, Command } from "../command.ts";
import { COLUMN_FLAGS } from "../corpora.ts";
import { userPath } from "../paths.ts";
import { formatDuration, Progress, report } from "../progress.ts";
import { modelLocation } from "../model_location.ts";
import { readTrainingText, TEXT_FLAGS } from "../training_text.ts";
import { driftLines, typeTable, typeWarnings } from "../type_scores.ts";

const PHASE_NAMES: Record<Phase, string> = {
  draft: "Stage 1",
  refine: "Stage 2",
  joint: "Both stages",
};

export default {
  usage: "FILE… --out DIR [options]",
  description: "Trains a model on labelled text, and writes its folder. It needs the TensorFlow " +
    "addon (`deno task setup:tensorflow`). After an interruption, the same command goes on from " +
    "the last finished epoch.",
  flags: {
    dev: {
      value: "FILE",
      help: "Labelled text for choices and scores (default: a part of the text)",
    },
    out: { value: "DIR", help: "The model folder to write" },
    name: { value: "NAME", help: "The model's name in events (default: the folder's)" },
    vectors: {
      value: "FILE|MODEL|none",
      help: "Word vectors: a GloVe or word2vec file, or a model's (default: the bundled model's)",
    },
    base: { value: "DIR|URL|NAME", help: "A model to fine-tune; the text may bring new types" },
    preset: {
      value: "NAME",
      help: "The recipe to start from (default: compact, or compact-encoder)",
      choices: Object.keys(PRESETS),
    },
    recipe: { value: "FILE", help: "JSON with settings that differ from the preset's" },
    set: { value: "KEY=VALUE", help: "One setting, such as draft.epochs=20; may be repeated" },
    seed: { value: "N", help: "The same as --set seed=N" },
    restart: { help: "Ignore the checkpoint of an interrupted run" },
    ...TEXT_FLAGS,
    ...COLUMN_FLAGS,
  },
  examples: [
    {
      command: "docl train ours.jsonl --base open --out ours",
      does: "Teach a bundled model a new type",
    },
    { command: "docl train train.txt --dev dev.txt --out my-model", does: "Train from scratch" },
    {
      command: "docl train train.txt --dev dev.txt --encoder FacebookAI/roberta-base --out ours",
      does: "Train an accurate model",
    },
    {
      command:
        "docl train train.txt --dev dev.txt --teacher accurate --unlabelled news/ --out ours",
      does: "Learn from a teacher too",
    },
  ],
  async run(args) {
    const outPath = args.string("out");
    if (args.positionals.length === 0) throw new UsageError("train needs a file of labelled text");
    if (!outPath) throw new UsageError("train needs --out DIR, the model folder to write");
    const out = resolve(userPath(outPath));
    const baseName = args.string("base");
    const base = baseName === undefined ? undefined : await readModel(modelLocation(baseName));
    const restart = args.switch("restart");
    const earlier = restart ? undefined : await earlierRecipe(out);
    const recipeOver = await recipeOf(args, base);
    let recipe = recipeOver(earlier);

    // Reading the text may take an encoder an hour, so what else can fail comes first.
    const vectors = await vectorsOf(args.string("vectors"), base);
    checkDestination(out);
    loadAddon({ gpu: true });

    const text = await readTrainingText(args, recipe, base);
    if (base && !args.string("preset") && !earlier) {
      recipe = recipeOver(fineTuningDefaults(text.train, recipe, base.manifest.types));
    }

    const { name, threshold, scores } = await train({
      ...text,
      vectors,
      name: args.string("name") ?? basename(out),
      restart,
      recipe,
      base,
      out,
      ...observer(recipe),
    });
    report(
      `Wrote ${name} to ${out}: dev F1 ${scores.devF1} (drafts ${scores.devDraftF1}), Γ ${threshold}`,
    );
    return 0;
  },
} satisfies Command;

/** Gives the recipe for any further defaults, which lie between the preset and the user's settings. */
async function recipeOf(
  args: Arguments,
  base: StoredModel | undefined,
): Promise<(defaults?: unknown) => Recipe> {
  const file = args.string("recipe");
  const inherited = base && {
    tokeniser: base.manifest.tokeniser,
    // A preset that is named still decides whether there is a CRF.
    network: { ...base.manifest.network, ...args.string("preset") && { crf: undefined } },
    memory: base.manifest.memory,
    gate: base.manifest.gate,
    sources: base.manifest.sources,
  };
  const isContextual = args.string("encoder") || args.string("features") ||
    base?.manifest.contextDims;
  const preset = PRESETS[args.string("preset") ?? (isContextual ? "compact-encoder" : "compact")];
  const own = [
    file && await readJson(userPath(file)),
    ...parseSettings(args.list("set")),
    { seed: args.number("seed", { integer: true }) },
  ];
  return (defaults) => recipeWith(preset, inherited, defaults, ...own);
}

async function readJson(path: string): Promise<unknown> {
  let text = "";
  for await (const piece of readText(path)) text += piece;
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new FileError(`it is not JSON (${messageOf(error)})`, { path });
  }
}

async function vectorsOf(source: string | undefined, base?: StoredModel): Promise<Uint8Array> {
  if (base && source) {
    throw new UsageError("--base keeps its own word vectors; leave out --vectors");
  }
  if (base) return base.vectors;
  if (source === "none") return noVectors();
  const location = modelLocation(source ?? await defaultModel());
  const isModel = MODEL_NAMES.includes(location) || location.includes("://") ||
    await Deno.stat(location).then(({ isDirectory }) => isDirectory, () => false);
  return isModel ? (await readModel(location)).vectors : await packVectorFile(location);
}

function observer(recipe: Recipe): TrainObserver {
  let current: { phase: Phase; from: number; progress: Progress } | undefined;
  return {
    onUnlabelledTypes(types, kept) {
      report(
        `The text labels no ${types.join(", ")}, so ` +
          (kept
            ? "the base model's own labels stand in. To unlearn such types, set keepTypes=false"
            : "the model will unlearn them. To prevent that, set keepTypes=true"),
      );
    },
    onSifted(sentences) {
      report(`It rehearses ordinary news, less ${sentences} sentences that may have a new type`);
    },
    onScores(types, drift) {
      for (const line of [...typeTable(types), ...driftLines(drift), ...typeWarnings(types)]) {
        report(line);
      }
    },
    onStep(phase, epochs) {
      if (current?.phase !== phase) {
        const total = scheduleOf(recipe, phase).epochs - epochs;
        current = { phase, from: epochs, progress: new Progress(PHASE_NAMES[phase], { total }) };
      }
      current.progress.update(epochs - current.from, `epoch ${Math.floor(epochs) + 1}`);
    },
    onEpoch({ phase, epoch, loss, devF1, isBest, seconds }) {
      report(
        `${PHASE_NAMES[phase]}, epoch ${epoch} of ${scheduleOf(recipe, phase).epochs}: ` +
          `loss ${loss.toFixed(4)}, dev F1 ${devF1.toFixed(2)}${isBest ? " (kept)" : ""}, ` +
          formatDuration(seconds * 1000),
      );
    },
  };
}
