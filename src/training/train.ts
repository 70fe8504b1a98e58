import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { loadAddon } from "../engines/tfjs/addon.ts";
import { fusedLstm } from "../engines/tfjs/lstm.ts";
import type { Backend } from "../engines/tfjs/ops.ts";
import { UsageError } from "../errors.ts";
import { contextStatistics, contextWriter } from "../labelling/context.ts";
import { Features } from "../labelling/features.ts";
import { MODEL_FILES, sha256 } from "../model/folder.ts";
import { type Model, openModel, type StoredModel } from "../model/model.ts";
import { type EncoderSpec, type Manifest, MODEL_FORMAT } from "../model/manifest.ts";
import { encodeSafetensors } from "../model/safetensors.ts";
import { WordVectors } from "../model/vectors.ts";

import { replaceFolder } from "../files/atomic.ts";
import { baseLabels, baseScores, withBaseLabels } from "./base_labels.ts";
import { loadCheckpoint } from "./checkpoint.ts";
import { type LabelledDocument, typesOf } from "./corpus.ts";
import { phasesOf } from "./epochs.ts";
import type { Recipe } from "./recipe.ts";
import { checkResumable, runHash } from "./resume.ts";
import { type Score, scoreOf } from "./score.ts";
import { architectureFor, startingWeights } from "./start.ts";
import { startOfPhase, Trainer, type TrainingObserver } from "./trainer.ts";

export interface TrainOptions extends TrainObserver {
  train: LabelledDocument[];
  dev: LabelledDocument[];
  /** A packed vectors file. */
  vectors: Uint8Array;
  recipe: Recipe;
  /** The model folder to write. The checkpoint lies beside it until training ends. */
  out: string;
  name: string;
  /** A model to fine-tune. */
  base?: StoredModel;
  /** What computed the sentences' contextual features, if an encoder did. */
  encoder?: EncoderSpec;
  /** The id of the model that labelled some of the text. */
  teacher?: string;
  /** Ignores a checkpoint. */
  restart?: boolean;
}

export interface TrainObserver extends TrainingObserver {
  /** Told which of the base's types the text never labels, and whether the base will. */
  onUnlabelledTypes?(types: string[], kept: boolean): void;
  onScores?(types: TypeReport[]): void;
}

export interface TypeReport {
  type: string;
  /** How many entities the training text has. */
  examples: number;
  dev: Score;
  /** On the dev text, if the base model has the type. */
  baseF1?: number;
}

/**
 * Whether a run that docl 0.1 started waits at `out`. Its recipes had no `gate`, and its defaults
 * were others: the `news` tokeniser, and the preset's own schedule for fine-tuning.
 */
export async function hasEarlyCheckpoint(out: string): Promise<boolean> {
  const saved = await loadCheckpoint(
    checkpointPath(existsSync(out) ? Deno.realPathSync(out) : out),
  );
  return saved !== undefined && !("gate" in Object(saved.recipe));
}

export function checkpointPath(out: string): string {
  return `${out}.checkpoint`;
}

/** The folder is replaced as a whole, so it has to be one that is ours to replace. */
export function checkDestination(out: string): void {
  if (!existsSync(out)) return;
  out = Deno.realPathSync(out);
  if (Deno.statSync(out).dev !== Deno.statSync(dirname(out)).dev) {
    throw new UsageError(
      `${out} is a mount point, which cannot be replaced. Give --out a folder in it`,
    );
  }
  if (existsSync(join(out, MODEL_FILES.manifest))) return;
  const isEmpty = Deno.statSync(out).isDirectory && [...Deno.readDirSync(out)].length === 0;
  if (!isEmpty) {
    throw new UsageError(`${out} is not a model's folder. Give --out a new or empty one`);
  }
}

/** Trains a model and writes its folder. After a kill, the same call goes on from the last epoch. */
export async function train(options: TrainOptions): Promise<Manifest> {
  const { recipe, base } = options;
  const out = existsSync(options.out) ? Deno.realPathSync(options.out) : options.out;
  checkDestination(out);
  for (const [name, corpus] of Object.entries({ training: options.train, dev: options.dev })) {
    if (typesOf(corpus).length === 0) {
      throw new Error(`cannot train: the ${name} text has no entity`);
    }
  }
  const addon = loadAddon({ gpu: true });
  const backend = { tf: addon.tf, lstm: fusedLstm(addon) };
  const vectors = new WordVectors(options.vectors);
  const architecture = architectureFor(options.train, recipe, {
    wordDims: vectors.dims,
    base: base?.manifest,
  });
  const features = new Features(architecture, vectors);
  const { contextDims } = architecture;
  if (base && base.manifest.contextDims !== contextDims) {
    throw new UsageError(
      `${base.id} reads ${base.manifest.contextDims ?? 0} contextual features for a token, not ${
        contextDims ?? 0
      }`,
    );
  }
  const baseModel = base && openModel(base);
  const best = startingWeights(architecture, recipe, baseModel?.weights);
  const { documents, dev, before } = await textFor(options, baseModel, backend);
  const newTypes = base && architecture.types.slice(base.manifest.types.length);
  if (contextDims && (!base || recipe.draft.reset)) {
    const contexts = documents.flat().map(({ context }) => context!);
    for (const [name, weight] of contextStatistics(contexts, contextDims)) best.set(name, weight);
  }
  const writeContext = contextDims ? contextWriter(best) : undefined;
  const trainer = new Trainer(
    { backend, documents, architecture, features, recipe, writeContext, newTypes },
    dev,
    options,
  );

  await Deno.mkdir(dirname(out), { recursive: true });
  const path = checkpointPath(out);
  const saved = options.restart ? undefined : await loadCheckpoint(path);
  if (saved) checkResumable(saved, options, path);
  const fitted = await trainer.fit(
    saved ?? startOfPhase(phasesOf(recipe)[0], { run: runHash(options), recipe, best }),
    path,
  );
  const inherited = base !== undefined && !recipe.refine.reset;
  const refines = recipe.joint || recipe.refine.epochs > 0 || inherited;
  const { byType, ...settled } = await trainer.settle(fitted, { untrained: !refines });
  const examples = Map.groupBy(documents.flat().flatMap(({ mentions }) => mentions), (m) => m.type);
  options.onScores?.(
    [...new Set([...architecture.types, ...typesOf(dev)])].map((type) => ({
      type,
      examples: examples.get(type)?.length ?? 0,
      dev: byType[type] ?? scoreOf({ gold: 0, found: 0, correct: 0 }),
      baseF1: base?.manifest.types.includes(type) ? before[type]?.f1 ?? 0 : undefined,
    })),
  );

  const weights = encodeSafetensors({ arrays: fitted, metadata: {} });
  const describe = (bytes: Uint8Array) => ({ bytes: bytes.length, sha256: sha256(bytes) });
  const { network: _, tokeniser, sources, memory, gate, ...steps } = recipe;
  const { characters, frequentWords, ...shapes } = architecture;
  const manifest: Manifest = {
    format: MODEL_FORMAT,
    name: options.name,
    tokeniser,
    ...shapes,
    roles: base?.manifest.roles,
    encoder: options.encoder,
    memory,
    ...settled,
    gate: gate === "entropy" ? undefined : gate,
    sources,
    recipe: { ...steps, base: base?.id, teacher: options.teacher },
    files: { weights: describe(weights), vectors: describe(options.vectors) },
    characters,
    frequentWords,
  };
  await replaceFolder(out, {
    [MODEL_FILES.manifest]: new TextEncoder().encode(JSON.stringify(manifest, null, 2) + "\n"),
    [MODEL_FILES.weights]: weights,
    [MODEL_FILES.vectors]: options.vectors,
  });
  await rm(path, { force: true });
  return manifest;
}

/** The text with any labels that the base adds, and the base's scores on the dev text. */
async function textFor(
  { train, dev, recipe, onUnlabelledTypes }: TrainOptions,
  base: Model | undefined,
  backend: Backend,
): Promise<
  { documents: LabelledDocument[]; dev: LabelledDocument[]; before: Record<string, Score> }
> {
  if (!base) return { documents: train, dev, before: {} };
  const missingFrom = (text: LabelledDocument[]) => {
    const labelled = typesOf(text);
    return base.manifest.types.filter((type) => !labelled.includes(type));
  };
  const unlabelled = missingFrom(train);
  const inDev = await baseLabels(dev, base, backend);
  if (unlabelled.length > 0) onUnlabelledTypes?.(unlabelled, recipe.keepTypes);
  if (unlabelled.length > 0 && recipe.keepTypes) {
    train = withBaseLabels(train, await baseLabels(train, base, backend), unlabelled);
    dev = withBaseLabels(dev, inDev, missingFrom(dev).filter((type) => unlabelled.includes(type)));
  }
  return { documents: train, dev, before: baseScores(dev, inDev) };
}
