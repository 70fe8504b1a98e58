import { matchTypes } from "../../entities/match_types.ts";
import { UsageError } from "../../errors.ts";
import { labelSettings } from "../../labelling/settings.ts";
import { givenFeatureDims } from "../../model/manifest.ts";
import { openTiers } from "../../tagger/open_tiers.ts";
import { taggerSchema } from "../../tagger/options.ts";
import { readTiers } from "../../tagger/tiers.ts";
import { offsetConverter } from "../../text/offsets.ts";
import { Suggester, type Suggestion } from "../../training/suggestions.ts";
import type { Command } from "../command.ts";
import { readCorpora, readUnlabelled } from "../corpora.ts";
import { oneModel } from "../model_location.ts";
import { writeOutput } from "../output.ts";
import { downloadProgress, report } from "../progress.ts";
import { MODEL_FLAGS, taggerOptions } from "../tagger_flags.ts";

const DEFAULT_COUNT = 64, MAX_COUNT = 2000;

const FORMATS: Record<string, (suggestions: Suggestion[], model: string) => string> = {
  // The names are those of its template for named entities.
  "label-studio": (suggestions, model) => {
    const tasks = suggestions.map(({ text, spans }) => {
      const at = offsetConverter(text, "codepoint");
      const result = spans.map(({ start, end, type }, i) => ({
        id: `guess${i}`,
        from_name: "label",
        to_name: "text",
        type: "labels",
        value: { start: at(start), end: at(end), text: text.slice(start, end), labels: [type] },
      }));
      return JSON.stringify({ data: { text }, predictions: [{ model_version: model, result }] });
    });
    return `[\n${tasks.join(",\n")}\n]\n`;
  },
  // It keeps other fields, and exports them again.
  "doccano": (suggestions) =>
    suggestions.map(({ text, spans }) => {
      const label = spans.map(({ start, end, type }) => [start, end, type]);
      return `${JSON.stringify({ text, label, offsets: "utf16" })}\n`;
    }).join(""),
};

export default {
  usage: "FILE… --type TYPE --model DIR [options]",
  description: "Picks the sentences that are most worth labelling next, and prints them with the " +
    "model's guesses for Label Studio or doccano. A file is anything that `docl tag` reads.",
  flags: {
    type: { value: "A,B", help: "The types that you label" },
    count: { value: "N", help: `How many sentences (default: ${DEFAULT_COUNT})` },
    format: {
      value: "NAME",
      help: "The tool (default: label-studio)",
      choices: Object.keys(FORMATS),
    },
    skip: { value: "FILE", help: "Labelled text, whose sentences are not picked again" },
    ...MODEL_FLAGS,
  },
  examples: [{
    command: "docl suggest news/ --type SHIP --model ours --skip ours.jsonl > tasks.json",
    does: "Choose the next 64 sentences",
  }],
  async run(args) {
    if (args.positionals.length === 0) throw new UsageError("suggest needs a file of your text");
    if (!args.list("type")) {
      throw new UsageError("suggest needs --type TYPE, the type that you label");
    }
    const count = args.number("count", { integer: true, min: 1, max: MAX_COUNT }) ?? DEFAULT_COUNT;
    const options = taggerSchema.parse(await taggerOptions(args));
    const stored = await readTiers({
      ...options,
      model: oneModel(options.model),
      onDownload: downloadProgress(),
    });
    const { manifest } = stored,
      has = (type: string) =>
        manifest.types.some((own) => own.toLowerCase() === type.toLowerCase());
    const unknown = args.list("type")!.find((type) => !has(type));
    if (unknown !== undefined) {
      throw new UsageError(
        `${manifest.name} has no type ${unknown} to be unsure of. Label a dozen sentences, train on ` +
          `them, and give that model as --model. Its types are ${manifest.types.join(", ")}`,
      );
    }
    if (givenFeatureDims(manifest)) throw new UsageError(`${manifest.name} cannot read plain text`);
    const types = matchTypes(args.list("type"), manifest.types)!;
    const labelled = await readCorpora(args.list("skip") ?? [], manifest);
    const known = new Set(labelled.flat().map(({ forms }) => forms.join(" ")));

    // The screen would hide the names that the model has yet to learn.
    const unscreened = { ...stored, manifest: { ...manifest, screen: undefined } };
    await using tiers = await openTiers(unscreened, {
      ...options,
      ...labelSettings(stored, options),
    });
    const suggester = new Suggester(
      tiers.labeller,
      { types, count },
      (forms) => known.has(forms.join(" ")),
    );
    let read = 0;
    for await (const sentences of readUnlabelled(args.positionals, manifest)) {
      await suggester.read(sentences);
      read += sentences.length;
    }
    const chosen = suggester.choose();
    await writeOutput(FORMATS[args.string("format") ?? "label-studio"](chosen, stored.id));
    report(`Chose ${chosen.length} of ${read} sentences`);
    return 0;
  },
} satisfies Command;
