import { readTiers } from "../../tagger/tiers.ts";
import { openTiers } from "../../tagger/open_tiers.ts";
import { UsageError } from "../../errors.ts";
import { givenFeatureDims } from "../../model/manifest.ts";
import { matchTypes } from "../../entities/match_types.ts";
import { labelSettings } from "../../labelling/settings.ts";
import { escapeControls } from "../../render/terminal.ts";
import { taggerSchema } from "../../tagger/options.ts";
import { type LabelledDocument, typesOf } from "../../training/corpus.ts";
import { evaluate, type Evaluation } from "../../training/evaluate.ts";
import { withFileFeatures } from "../../training/contexts.ts";
import { type Score, scoreOf } from "../../training/score.ts";
import type { Command } from "../command.ts";
import { COLUMN_FLAGS, columnOptions, readCorpora } from "../corpora.ts";
import { writeOutput } from "../output.ts";
import { userPath } from "../paths.ts";
import { downloadProgress, Progress, report } from "../progress.ts";
import { oneModel } from "../model_location.ts";
import { MODEL_FLAGS, taggerOptions } from "../tagger_flags.ts";

export default {
  usage: "FILE… [options]",
  description: "Scores a model on labelled text, by exact span and type as conlleval does: the " +
    "drafts of stage 1 beside the refined labels.",
  flags: {
    json: { help: "Print the scores as JSON" },
    types: { value: "A,B", help: "Score only these types" },
    recase: { value: "CASE", help: "Change the text's case first", choices: ["upper", "lower"] },
    features: { value: "FILE", help: "The tokens' features, for a model trained with --features" },
    ...COLUMN_FLAGS,
    ...MODEL_FLAGS,
  },
  examples: [
    { command: "docl eval test.txt", does: "Score the bundled model" },
    { command: "docl eval test.jsonl --model ours --json", does: "Score your own, for a script" },
  ],
  async run(args) {
    if (args.positionals.length === 0) throw new UsageError("eval needs a file of labelled text");
    const options = taggerSchema.parse(await taggerOptions(args));
    const stored = await readTiers({
      ...options,
      model: oneModel(options.model),
      onDownload: downloadProgress(),
    });
    const { types, tokeniser, languages, calibration } = stored.manifest;
    let documents = recased(
      await readCorpora(args.positionals, { tokeniser, languages, ...columnOptions(args) }),
      args.string("recase"),
    );
    const features = args.string("features"), dims = givenFeatureDims(stored.manifest);
    if ((features === undefined) !== (dims === undefined)) {
      throw new UsageError(
        dims ? "this model needs --features FILE" : "this model takes no --features",
      );
    }
    if (features && args.string("recase")) {
      throw new UsageError("--recase cannot change the --features");
    }
    if (features) documents = await withFileFeatures(documents, userPath(features), dims);
    const scored = matchTypes(options.types, [...types, ...typesOf(documents)]);
    const foreign = (scored ?? typesOf(documents)).filter((type) => !types.includes(type));
    if (foreign.length > 0) {
      report(
        `docl: the model has no type ${foreign.join(", ")}; its types are ${types.join(", ")}`,
      );
    }

    await using tiers = await openTiers(stored, { ...options, ...labelSettings(stored, options) });
    const { labeller, engine } = tiers;
    using progress = new Progress("Scoring", { total: documents.length, unit: "documents" });
    const evaluation = await evaluate(labeller, documents, {
      calibration,
      types: scored,
      onDocument: (done) => progress.update(done),
    });
    progress.finish();
    const result = { model: stored.id, engine: engine.name, ...evaluation };
    await writeOutput(`${args.switch("json") ? JSON.stringify(result) : describe(result)}\n`);
    return 0;
  },
} satisfies Command;

function recased(documents: LabelledDocument[], casing?: string): LabelledDocument[] {
  if (!casing) return documents;
  const recase = (form: string) => casing === "upper" ? form.toUpperCase() : form.toLowerCase();
  return documents.map((sentences) =>
    sentences.map((sentence) => ({ ...sentence, forms: sentence.forms.map(recase) }))
  );
}

function describe(result: Evaluation & { model: string; engine: string }): string {
  const { drafts, refined } = result;
  const fixed = (value: number) => value.toFixed(2);
  const types = Object.keys({ ...drafts.byType, ...refined.byType }).sort();
  const width = Math.max(4, ...types.map(({ length }) => length));
  const row = (name: string, cells: unknown[]) =>
    name.padEnd(width) + cells.map((cell) => String(cell).padStart(11)).join("");
  const cells = ({ precision, recall, f1 }: Score = scoreOf({ gold: 0, found: 0, correct: 0 })) =>
    [precision, recall, f1].map(fixed);
  const scoreRow = (name: string, draft?: Score, final?: Score) =>
    row(name, [final?.gold ?? 0, ...cells(draft), ...cells(final)]);
  return [
    `${result.model} on ${result.engine}: ${result.documents} documents, ${result.tokens} tokens`,
    "",
    row("", ["", "Drafts", "", "", "Refined"]),
    row("Type", ["Entities", "precision", "recall", "F1", "precision", "recall", "F1"]),
    ...types.map((type) => scoreRow(type, drafts.byType[type], refined.byType[type])),
    scoreRow("All", drafts, refined),
    "",
    `F1 ${fixed(refined.f1)}, 95% interval ${result.interval.map(fixed).join(" to ")}`,
    `Stage 2 decided ${fixed(result.refinedTokens)}% of tokens: it fixed ${result.mended} ` +
    `entities and broke ${result.broken}`,
    ...result.escalatedTokens === undefined
      ? []
      : [`The accurate tier drafted ${fixed(result.escalatedTokens)}% of tokens`],
    ...drafts.recurringAccuracy === undefined ? [] : [
      `Recurring entities found: ${fixed(drafts.recurringAccuracy)}% in drafts, ` +
      `${fixed(refined.recurringAccuracy!)}% refined`,
    ],
    ...result.uncertaintyRatio === undefined
      ? []
      : [`Wrong drafts are ${result.uncertaintyRatio.toFixed(1)} times as uncertain as right ones`],
    `Calibration error of confidence: ${result.calibrationError.toFixed(3)}`,
  ].map(escapeControls).join("\n");
}
