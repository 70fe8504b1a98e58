// Whether a checkpoint is of the run that is asked for.

import { isDeepStrictEqual } from "node:util";
import { UsageError } from "../errors.ts";
import { sha256 } from "../model/folder.ts";
import type { Manifest } from "../model/manifest.ts";
import type { Checkpoint } from "./checkpoint.ts";
import type { LabelledDocument } from "./corpus.ts";
import { type Recipe, recipeWith } from "./recipe.ts";

type Files = Manifest["files"];

export interface Run {
  train: LabelledDocument[];
  dev: LabelledDocument[];
  vectors: Uint8Array;
  recipe: Recipe;
  base?: { manifest: Pick<Manifest, "files"> };
}

/** Bundled models that were trained again since. Add one here whenever its weights are replaced. */
export const REPLACED_MODELS = [{
  name: "news-en",
  commit: "56da6d5",
  weights: {
    bytes: 4778968,
    sha256: "d80a1b812c4ba6605d9febb8fd7ac1be00d523868608f2e62cdbb515ef9e406b",
  },
}];

/** A hash of the data, the vectors and the base model, wherever that keeps its vectors. */
export function runHash(run: Run): string {
  return hashWith(run, run.base && sharing(run.base.manifest.files, undefined));
}

/** Throws unless `saved`, which was read from `path`, can go on as `run`. */
export function checkResumable(saved: Checkpoint, run: Run, path: string): void {
  const files = run.base?.manifest.files;
  // Released checkpoints also hashed the name of the folder that had the base's vectors.
  const isFrom = (base?: Files) =>
    [...new Set([undefined, base?.vectors.sharedWith, base && "news-en"])]
      .some((folder) => saved.run === hashWith(run, base && sharing(base, folder)));
  // A setting that was added after the checkpoint was written counts as the same.
  if (isFrom(files) && isDeepStrictEqual(recipeWith(run.recipe, saved.recipe), run.recipe)) return;

  const old = files &&
    REPLACED_MODELS.find(({ weights }) =>
      weights.sha256 !== files.weights.sha256 && isFrom({ ...files, weights })
    );
  throw new UsageError(
    old
      ? `${path} was begun on the bundled ${old.name} of an earlier release, and that model has ` +
        `changed since. To resume, give --base the folder models/${old.name} of that release ` +
        `(commit ${old.commit}). To train on today's model, add --restart`
      : `${path} is from a run with other data or settings. Repeat that run's command to resume it, or add --restart`,
  );
}

function sharing({ weights, vectors }: Files, sharedWith: string | undefined): Files {
  return { weights, vectors: { ...vectors, sharedWith } };
}

function hashWith({ train, dev, vectors }: Run, base?: Files): string {
  return sha256(JSON.stringify(
    [train, dev, sha256(vectors), base],
    (key, value) =>
      key === "context"
        ? sha256(new Uint8Array(value.buffer, value.byteOffset, value.byteLength))
        : value,
  ));
}
