import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { loadAddon } from "../engines/tfjs/addon.ts";
import { fusedLstm } from "../engines/tfjs/lstm.ts";
import { UsageError } from "../errors.ts";
import { contextStatistics, contextWriter } from "../labelling/context.ts";
import { Features } from "../labelling/features.ts";
import { MODEL_FILES, sha256 } from "../model/folder.ts";
import { openModel, type StoredModel } from "../model/model.ts";
import { type EncoderSpec, type Manifest, MODEL_FORMAT } from "../model/manifest.ts";
import { encodeSafetensors } from "../model/safetensors.ts";
import { WordVectors } from "../model/vectors.ts";

import { replaceFolder } from "../files/atomic.ts";
import { loadCheckpoint } from "./checkpoint.ts";
import { typesOf } from "./corpus.ts";
import { phasesOf } from "./epochs.ts";
import { FineTuning, type TuningObserver, type TuningOptions } from "./fine_tuning.ts";
import type { Drift } from "./rehearsal/prepare.ts";
import { checkResumable, runHash } from "./resume.ts";
import { type Score, scoreOf } from "./score.ts";
import { architectureFor, startingWeights } from "./start.ts";
import { startOfPhase, Trainer, type TrainingObserver } from "./trainer.ts";

export interface TrainOptions extends TrainObserver, TuningOptions {
  /** A packed vectors file. */
  vectors: Uint8Array;
  /** The model folder to write. The checkpoint lies beside it until training ends. */
  out: string;
  name: string;
  /** A model to fine-tune. */
  base?: StoredModel;
  /** Those that the model is to read. Without them, it reads any. */
  languages?: string[];
  /** What computed the sentences' contextual features, if an encoder did. */
  encoder?: EncoderSpec;
  /** The id of the model that labelled some of the text. */
  teacher?: string;
  /** Ignores a checkpoint. */
  restart?: boolean;
}

export interface TrainObserver extends TrainingObserver, TuningObserver {
  onScores?(types: TypeReport[], drift?: Drift): void;
}

export interface TypeReport {
  type: string;
  /** How many entities the training text has. */
  examples: number;
  dev: Score;
  /** On the dev text, if the base model has the type. */
  baseF1?: number;
}

/** The recipe of a run that an earlier release began at `out`, whose defaults were others. */
export async function earlierRecipe(out: string): Promise<unknown> {
  const saved = await loadCheckpoint(
    checkpointPath(existsSync(out) ? Deno.realPathSync(out) : out),
  );
  return saved && !("rehearsal" in Object(saved.recipe).draft) ? saved.recipe : undefined;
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
  const tuning = baseModel && await FineTuning.open(baseModel, options, addon.tf);
  const { documents, dev } = tuning ?? { documents: options.train, dev: options.dev };
  if (contextDims && (!base || recipe.draft.reset)) {
    const contexts = documents.flat().map(({ context }) => context!);
    for (const [name, weight] of contextStatistics(contexts, contextDims)) best.set(name, weight);
  }
  const writeContext = contextDims ? contextWriter(best) : undefined;
  const set = { backend, documents, architecture, features, recipe, writeContext };

  await Deno.mkdir(dirname(out), { recursive: true });
  const path = checkpointPath(out);
  const saved = options.restart ? undefined : await loadCheckpoint(path);
  if (saved) checkResumable(saved, options, path);
  const trainer = new Trainer({ ...set, ...await tuning?.additions(set, best) }, dev, options);
  const fitted = await trainer.fit(
    saved ?? startOfPhase(phasesOf(recipe)[0], { run: runHash(options), recipe, best }),
    path,
  );
  const inherited = base !== undefined && !recipe.refine.reset;
  const refines = recipe.joint || recipe.refine.epochs > 0 || inherited;
  const { byType, ...settled } = await trainer.settle(fitted, {
    untrained: !refines,
    ...tuning?.inherited,
  });
  await using model = trainer.open(fitted, settled.threshold);
  const { screen, drift } = await tuning?.finish(model, features) ?? {};
  const examples = Map.groupBy(documents.flat().flatMap(({ mentions }) => mentions), (m) => m.type);
  options.onScores?.(
    [...new Set([...architecture.types, ...typesOf(dev)])].map((type) => ({
      type,
      examples: examples.get(type)?.length ?? 0,
      dev: byType[type] ?? scoreOf({ gold: 0, found: 0, correct: 0 }),
      baseF1: base?.manifest.types.includes(type) ? tuning!.before[type]?.f1 ?? 0 : undefined,
    })),
    drift,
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
    languages: options.languages,
    encoder: options.encoder,
    screen,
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
