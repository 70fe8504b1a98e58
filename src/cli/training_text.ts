// The text that `train` learns from: labelled files, what a teacher labels, and their features.

import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { prepareEncoder } from "../engines/encoder/prepare.ts";
import { readTiers, type Tiers } from "../tagger/tiers.ts";
import { UsageError } from "../errors.ts";
import type { StoredModel } from "../model/model.ts";
import { givenFeatureDims } from "../model/manifest.ts";
import { haveLikeTokens, type Tokeniser } from "../text/tokenisers.ts";
import { variedCopies } from "../training/augment.ts";
import {
  contextDimsOf,
  featureFolder,
  withEncoderFeatures,
  withFileFeatures,
} from "../training/contexts.ts";
import { countTokens, type LabelledDocument, typesOf } from "../training/corpus.ts";
import { holdOut, withLanguagesOf } from "../training/dev_text.ts";
import { sampleNews } from "../training/rehearsal/news.ts";
import type { Recipe } from "../training/recipe.ts";
import { labelWithTeacher } from "../training/teacher.ts";
import type { TrainOptions } from "../training/train.ts";
import type { Arguments, Flag } from "./command.ts";
import { columnOptions, readCorpora, readUnlabelled } from "./corpora.ts";
import { modelLocation } from "./model_location.ts";
import { userPath } from "./paths.ts";
import { downloadProgress, Progress, report } from "./progress.ts";

export const TEXT_FLAGS: Record<string, Flag> = {
  encoder: {
    value: "NAME|DIR",
    help: "Learn over a frozen BERT or RoBERTa, from the Hugging Face hub or a folder",
  },
  "encoder-dir": {
    value: "DIR",
    help: "A folder with that encoder, or the base's or teacher's, in place of a download",
  },
  features: { value: "FILE", help: "Or over features of your own: safetensors, a row a token" },
  "dev-features": { value: "FILE", help: "Those of the dev text" },
  teacher: { value: "DIR|URL|NAME", help: "A model that labels the unlabelled text" },
  unlabelled: { value: "FILE", help: "More text to learn from: anything that `docl tag` reads" },
};

type TrainingText = Pick<
  TrainOptions,
  "train" | "dev" | "sample" | "languages" | "encoder" | "teacher"
>;

export async function readTrainingText(
  args: Arguments,
  recipe: Recipe,
  base?: StoredModel,
): Promise<TrainingText> {
  checkFlags(args, recipe, base);
  const reading = {
    tokeniser: recipe.tokeniser,
    languages: base?.manifest.languages,
    ...columnOptions(args),
  };
  const text = await readCorpora(args.positionals, reading), devPaths = args.list("dev");
  let { train, dev } = devPaths
    ? { train: text, dev: await readCorpora(devPaths, reading) }
    : holdOut(text);
  if (!devPaths) {
    report(`With no --dev, ${dev.flat().length} of ${text.flat().length} sentences are held out`);
  }
  const languages = base?.manifest.languages &&
    await withLanguagesOf(train, base.manifest.languages);

  const features = args.string("features");
  if (features) {
    train = await withFileFeatures(train, userPath(features));
    const path = userPath(args.string("dev-features")!);
    return { train, dev: await withFileFeatures(dev, path, contextDimsOf(train)) };
  }
  const given = args.string("encoder-dir");
  const loading = { precision: "int8", onDownload: downloadProgress() } as const;
  const encoderDir = given && userPath(given);

  let teacher: Tiers | undefined;
  if (args.string("teacher")) {
    teacher = await readTiers({
      ...loading,
      encoderDir,
      model: modelLocation(args.string("teacher")!),
    });
    checkTeacher(teacher, train, recipe.tokeniser);
    const more = await Array.fromAsync(
      readUnlabelled(args.list("unlabelled")!, reading),
      (sentences) =>
        sentences.map(({ tokens }) => ({ forms: tokens.map(({ form }) => form), mentions: [] })),
    );
    const taught = await collect("Labelling", more, labelWithTeacher(more, teacher));
    const entities = taught.flat().flatMap(({ mentions }) => mentions).length;
    report(
      `${teacher.id} labelled ${taught.length} documents, ${
        countTokens(taught)
      } tokens: ${entities} entities (${typesOf(taught).join(", ")})`,
    );
    train = train.concat(taught);
  }

  const named = args.string("encoder");
  const name = named && existsSync(userPath(named)) ? resolve(userPath(named)) : named;
  const wanted = name ? { name, layers: recipe.encoder.layers } : base?.manifest.encoder;
  const sample = base && sampleNews(recipe.tokeniser, base.manifest.languages);
  if (!wanted) return { train, dev, sample, languages, teacher: teacher?.id };
  const encoder = await prepareEncoder(wanted, { ...loading, folder: encoderDir });
  report(`The encoder's features are kept in ${featureFolder(encoder)}`);
  const encode = (text: LabelledDocument[]) =>
    collect("Encoding", text, withEncoderFeatures(text, encoder));
  return {
    train: await encode(train.concat(variedCopies(train, recipe))),
    dev: await encode(dev),
    sample: sample && await encode(sample),
    languages,
    encoder: encoder.spec,
    teacher: teacher?.id,
  };
}

/** Gathers what some work makes of `text`, with progress. */
async function collect(
  work: string,
  text: LabelledDocument[],
  results: AsyncIterable<LabelledDocument>,
): Promise<LabelledDocument[]> {
  using progress = new Progress(work, { total: countTokens(text), unit: "tokens" });
  return await Array.fromAsync(results, (document) => {
    progress.advance(countTokens([document]));
    return document;
  });
}

function checkFlags(args: Arguments, recipe: Recipe, base?: StoredModel): void {
  const has = (flag: string) => args.list(flag) !== undefined;
  for (const [one, other] of [["teacher", "unlabelled"], ["features", "dev-features"]]) {
    if (has(one) !== has(other)) throw new UsageError(`--${one} and --${other} go together`);
  }
  if (has("features") && !has("dev")) throw new UsageError("--features needs --dev");
  const rival = ["encoder", "teacher"].find(has);
  if (has("features") && rival) throw new UsageError(`--features cannot be used with --${rival}`);
  if (base && (has("encoder") || recipe.encoder.layers)) {
    throw new UsageError(
      "--base keeps its own encoder, or does without; leave out --encoder and encoder.layers",
    );
  }
  if (base && has("features") !== Boolean(givenFeatureDims(base.manifest))) {
    throw new UsageError(
      `${base.id} was trained ${has("features") ? "without" : "with"} --features`,
    );
  }
}

function checkTeacher(
  { id, manifest }: Tiers,
  train: LabelledDocument[],
  tokeniser: Tokeniser,
): void {
  if (!haveLikeTokens(manifest.tokeniser, tokeniser) || givenFeatureDims(manifest)) {
    throw new UsageError(
      `the teacher has to tag plain text with the ${tokeniser} tokeniser, and ${id} does not`,
    );
  }
  const unknown = typesOf(train).filter((type) => !manifest.types.includes(type));
  if (unknown.length === 0) return;
  throw new UsageError(
    `${id} has no type ${unknown.join(", ")}, so it would teach that such names are none`,
  );
}
