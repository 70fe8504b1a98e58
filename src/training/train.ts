import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { loadAddon } from "../engines/tfjs/addon.ts";
import { fusedLstm } from "../engines/tfjs/lstm.ts";
import { UsageError } from "../errors.ts";
import { contextStatistics, contextWriter } from "../labelling/context.ts";
import { Features } from "../labelling/features.ts";
import { MODEL_FILES, openModel, sha256, type StoredModel } from "../model/folder.ts";
import { type EncoderSpec, type Manifest, MODEL_FORMAT } from "../model/manifest.ts";
import { encodeSafetensors } from "../model/safetensors.ts";
import { WordVectors } from "../model/vectors.ts";

import { replaceFolder } from "../files/atomic.ts";
import { loadCheckpoint } from "./checkpoint.ts";
import { type LabelledDocument, typesOf } from "./corpus.ts";
import { phasesOf } from "./epochs.ts";
import { type Recipe, recipeWith } from "./recipe.ts";
import { architectureFor, startingWeights } from "./start.ts";
import { startOfPhase, Trainer, type TrainingObserver } from "./trainer.ts";

export interface TrainOptions extends TrainingObserver {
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

const bytesOf = (view: ArrayBufferView): Uint8Array =>
  new Uint8Array(view.buffer, view.byteOffset, view.byteLength);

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
  const { train: documents, dev, recipe, base } = options;
  const out = existsSync(options.out) ? Deno.realPathSync(options.out) : options.out;
  checkDestination(out);
  for (const [name, corpus] of Object.entries({ training: documents, dev })) {
    if (typesOf(corpus).length === 0) {
      throw new Error(`cannot train: the ${name} text has no entity`);
    }
  }
  const addon = loadAddon({ gpu: true });
  const backend = { tf: addon.tf, lstm: fusedLstm(addon) };
  const vectors = new WordVectors(options.vectors);
  const architecture = architectureFor(documents, recipe, {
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
  const best = startingWeights(architecture, recipe, base && openModel(base).weights);
  if (contextDims && (!base || recipe.draft.reset)) {
    const contexts = documents.flat().map(({ context }) => context!);
    for (const [name, weight] of contextStatistics(contexts, contextDims)) best.set(name, weight);
  }
  const writeContext = contextDims ? contextWriter(best) : undefined;
  const trainer = new Trainer(
    { backend, documents, architecture, features, recipe, writeContext },
    dev,
    options,
  );

  await Deno.mkdir(dirname(out), { recursive: true });
  const path = checkpointPath(out);
  const run = sha256(
    JSON.stringify(
      [documents, dev, sha256(options.vectors), base?.manifest.files],
      (key, value) => key === "context" ? sha256(bytesOf(value)) : value,
    ),
  );
  const saved = options.restart ? undefined : await loadCheckpoint(path);
  // A setting that was added after the checkpoint was written counts as the same.
  if (
    saved && (saved.run !== run || !isDeepStrictEqual(recipeWith(recipe, saved.recipe), recipe))
  ) {
    throw new UsageError(
      `${path} is from a run with other data or settings. Repeat that run's command to resume it, or add --restart`,
    );
  }
  const fitted = await trainer.fit(
    saved ?? startOfPhase(phasesOf(recipe)[0], { run, recipe, best }),
    path,
  );
  const inherited = base !== undefined && !recipe.refine.reset;
  const refines = recipe.joint || recipe.refine.epochs > 0 || inherited;
  const settled = await trainer.settle(fitted, { untrained: !refines });

  const weights = encodeSafetensors({ arrays: fitted, metadata: {} });
  const describe = (bytes: Uint8Array) => ({ bytes: bytes.length, sha256: sha256(bytes) });
  const { network: _, tokeniser, sources, memory, ...steps } = recipe;
  const { characters, frequentWords, ...shapes } = architecture;
  const manifest: Manifest = {
    format: MODEL_FORMAT,
    name: options.name,
    tokeniser,
    ...shapes,
    encoder: options.encoder,
    memory,
    ...settled,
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
