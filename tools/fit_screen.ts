// Fits a model's screen on unlabelled text, from the names that the model itself finds there.

import { join } from "node:path";
import { documentsIn } from "../bench/support.ts";
import { userPath } from "../src/cli/paths.ts";
import { loadOnnxRuntime } from "../src/engines/onnx/load.ts";
import { OnnxRunner } from "../src/engines/onnx/runner.ts";
import { WasmRunner } from "../src/engines/wasm/runner.ts";
import { UsageError } from "../src/errors.ts";
import { Features } from "../src/labelling/features.ts";
import { Labeller } from "../src/labelling/labeller.ts";
import { labelSettings } from "../src/labelling/settings.ts";
import { languageData } from "../src/lang/languages.ts";
import { MODEL_FILES, readModel } from "../src/model/folder.ts";
import { type Model, openModel } from "../src/model/model.ts";
import { languageOf } from "../src/text/language.ts";
import { tokenise } from "../src/text/tokenisers.ts";
import { embedded, type Example, fitScreen, SCREEN_DEFAULTS } from "../src/training/screen.ts";
import { runTask } from "./task.ts";

/** One document in this many chooses the bias. */
const HELD_OUT = 3;

async function examplesOf(model: Model, texts: string[]): Promise<Example[][]> {
  const manifest = { ...model.manifest, screen: undefined };
  const runner = await WasmRunner.open("int8");
  const labeller = new Labeller({ ...model, manifest }, runner, labelSettings(model));
  const documents: Example[][] = [];
  for (const text of texts) {
    const { splitting } = languageData(manifest.languages && await languageOf([{ text }]));
    const sentences = tokenise(text, manifest.tokeniser, splitting);
    const examples = sentences.map((tokens): Example => ({
      forms: tokens.map(({ form }) => form),
      mentions: [],
    }));
    const wanted = sentences.map((tokens) => ({ tokens, document: 0, isWanted: true }));
    for (const span of await labeller.spans(wanted)) examples[span.sentence].mentions.push(span);
    documents.push(examples);
  }
  return documents;
}

await runTask("screen", {
  usage: "MODEL_FOLDER FILE… [options]",
  description: "Fits the screen, which spares stage 1 the stretches that cannot hold a name, and " +
    "writes it to the model's manifest. A file is anything that `docl tag` reads.",
  flags: {
    miss: { value: "SHARE", help: "The share of entities that it may cut off (default: 0.0005)" },
    margin: { value: "N", help: "Tokens labelled beyond the outermost that pass (default: 1)" },
  },
  examples: [{ command: "deno task screen ours news.jsonl", does: "Speed up the model in ours/" }],
  async run(args) {
    const [folder, ...files] = args.positionals;
    if (files.length === 0) throw new UsageError("give a model's folder, and text to fit on");
    const model = openModel(await readModel(userPath(folder)));
    if (model.manifest.contextDims) {
      throw new Error(
        "the screen judges word forms alone, and this model reads contextual features",
      );
    }
    const texts = (await Promise.all(files.map(documentsIn))).flat().map((all) => all.join("\n\n"));
    const documents = await examplesOf(model, texts);
    const part = (isHeld: boolean) =>
      documents.filter((_, i) => (i % HELD_OUT === 0) === isHeld).flat();
    await using runner = new OnnxRunner(await loadOnnxRuntime(), model, false);
    const rows = await embedded(
      documents.flat(),
      new Features(model.manifest, model.vectors),
      runner,
    );
    const { screen, labelled, missed } = fitScreen(
      { heldOut: part(true), rest: part(false) },
      rows,
      {
        miss: args.number("miss", { min: 0, max: 1 }) ?? SCREEN_DEFAULTS.miss,
        margin: args.number("margin", { integer: true, min: 0, max: 128 }) ??
          SCREEN_DEFAULTS.margin,
      },
    );

    const path = join(userPath(folder), MODEL_FILES.manifest);
    const manifest = { ...JSON.parse(await Deno.readTextFile(path)), screen };
    await Deno.writeTextFile(path, JSON.stringify(manifest, null, 2) + "\n");
    console.log(
      `In the held-out documents, stage 1 labels ${(100 * labelled).toFixed(1)}% of tokens, ` +
        `and ${(100 * missed).toFixed(2)}% of entities are cut off.`,
    );
    return 0;
  },
});
