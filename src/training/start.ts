import { UsageError } from "../errors.ts";
import { wordKey } from "../labelling/features.ts";

import type { Architecture } from "../network/architecture.ts";
import { type Floats, floats, rowOf } from "../network/ndarray.ts";
import { type Stage, type Weights, type WeightSpec, weightSpecs } from "../network/weights.ts";
import { Random } from "../random.ts";
import { contextDimsOf } from "./contexts.ts";
import { type LabelledDocument, typesOf } from "./corpus.ts";
import type { Recipe } from "./recipe.ts";

/** Rarer characters stay unknown, so that the unknown character is trained too. */
const MIN_CHARACTER_COUNT = 2;

/** A model that is being fine-tuned keeps its shapes and its numbering; new things come after. */
export function architectureFor(
  documents: readonly LabelledDocument[],
  recipe: Recipe,
  { wordDims, base }: { wordDims: number; base?: Architecture },
): Architecture {
  const forms = documents.flat().flatMap((sentence) => sentence.forms);
  // A base reads a rare `é` as `e`, which a few examples would not improve on.
  const minCharacters = recipe.draft.rehearsal > 0 ? recipe.frequentCount : MIN_CHARACTER_COUNT;
  const characters = frequent(forms.flatMap((form) => [...form]), minCharacters)
    .flatMap((char) => [char, ...char.toUpperCase(), ...char.toLowerCase()]);
  const after = (old: string[] = [], found: string[]) => [...new Set([...old, ...found])];
  return {
    types: after(base?.types, typesOf(documents)),
    network: recipe.network,
    wordDims,
    contextDims: contextDimsOf(documents),
    characters: after(base?.characters, characters),
    frequentWords: after(base?.frequentWords, frequent(forms.map(wordKey), recipe.frequentCount)),
  };
}

function frequent(items: string[], min: number): string[] {
  const counts = new Map<string, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return [...counts.keys()].filter((item) => counts.get(item)! >= min).sort();
}

/** These gain rows or columns when a model meets new words, characters or types. */
const GROWING = /^draft\.(wordOffsets|characters)$|^refine\.labels$|^\w+\.(output\.|transitions)/;

/** Random weights, overlaid with those of `base` in each stage that is not reset. */
export function startingWeights(
  architecture: Architecture,
  recipe: Recipe,
  base?: Weights,
): Weights {
  const random = new Random(recipe.seed);
  const weights: Weights = new Map();
  for (const [name, spec] of weightSpecs(architecture)) {
    const weight = draw(spec, random);
    weights.set(name, weight);
    // What standardises contextual features goes with stage 1.
    const stage: Stage = name.startsWith("refine.") ? "refine" : "draft";
    const old = recipe[stage].reset ? undefined : base?.get(name);
    if (!old) continue;
    if (String(old.shape) !== String(spec.shape) && !GROWING.test(name)) {
      throw new UsageError(
        `the recipe changes the size of the base model's ${name}. Keep its sizes, or set ${stage}.reset=true`,
      );
    }
    const oldWidth = old.shape.at(-1)!, width = spec.shape.at(-1)!;
    for (let row = 0; row < old.data.length / oldWidth; row++) {
      weight.data.set(rowOf(old.data, row, oldWidth), row * width);
    }
  }
  return weights;
}

function draw({ shape, start }: WeightSpec, random: Random): Floats {
  const weight = floats(...shape), { data } = weight;
  if (start === "ones") data.fill(1);
  // An open forget gate lets gradients through from the first step.
  if (start === "lstmBias") data.fill(1, data.length / 4, data.length / 2);
  if (start === "matrix" || start === "embedding") {
    const bound = start === "matrix" ? Math.sqrt(1 / shape[0]) : 1;
    for (let i = 0; i < data.length; i++) data[i] = (2 * random.next() - 1) * bound;
  }
  return weight;
}
