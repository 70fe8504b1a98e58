import { Labeller } from "../../src/labelling/labeller.ts";
import { VectorPacker, WordVectors } from "../../src/model/vectors.ts";
import { weightSpecs } from "../../src/network/weights.ts";
import { Random } from "../../src/random.ts";
import { COMPACT, recipeWith } from "../../src/training/recipe.ts";

/** Trains in seconds. */
export const TINY = recipeWith(COMPACT, {
  network: {
    characterDims: 4,
    characterFilters: 6,
    casingDims: 2,
    lstmUnits: 12,
    inputDropout: 0.05,
    recurrentDropout: 0.05,
    outputDropout: 0.05,
    width: 16,
    heads: 2,
    layers: 1,
    feedForward: 16,
    reach: 128,
  },
  frequentCount: 20,
  draft: {
    epochs: 3,
    batchTokens: 60,
    learningRate: 0.02,
    warmUpSteps: 5,
    averaging: 0.5,
    hiddenWords: 0,
    recasing: 0,
    swapping: 0,
    honorifics: 0,
  },
  refine: {
    epochs: 3,
    batchTokens: 60,
    learningRate: 0.02,
    warmUpSteps: 5,
    averaging: 0.5,
    hiddenWords: 0,
    recasing: 0,
    honorifics: 0,
    dropout: 0,
    threshold: 0,
    fragmenting: 0,
  },
});

export const WORDS = "the Okafor okafor Lisbon flew to said a 1996 , . São extraordinarily".split(
  " ",
);

export function randomValues(random: Random, length: number, size = 1): Float32Array {
  return Float32Array.from({ length }, () => (2 * random.next() - 1) * size);
}

/** An untrained model in which no weight is 0 or 1, so that each of them shows in the output. */
export function randomModel(network = {}) {
  const random = new Random(7);
  const manifest = {
    types: ["LOC", "PER"],
    network: { ...TINY.network, characterWidths: [2, 3], lstmLayers: 2, layers: 2, ...network },
    wordDims: 5,
    characters: [..."abcdefghijklmnopqrstuvwxyzOL"],
    frequentWords: ["the", "to"],
  };
  const weights = new Map([...weightSpecs(manifest)].map(([name, { shape }]) => [
    name,
    { shape, data: randomValues(random, shape.reduce((a, b) => a * b), 0.5) },
  ]));
  const packer = new VectorPacker(manifest.wordDims);
  for (const word of WORDS.slice(0, 8)) packer.add(word, randomValues(random, manifest.wordDims));
  return { manifest, weights, vectors: new WordVectors(packer.finish()) };
}

/** Vectors for the words around the names of `memoryTask`. */
export function taskVectors(): Uint8Array {
  const random = new Random(1), packer = new VectorPacker(8);
  for (const word of ["minister", "spoke", "in", "today", "and", "again"]) {
    packer.add(word, randomValues(random, 8));
  }
  return packer.finish();
}

export function randomDocument(seed: number, lengths: number[]): string[][] {
  const random = new Random(seed);
  return lengths.map((length) => Array.from({ length }, () => random.pick(WORDS)));
}

export function labellerOf(model, runner, settings = {}) {
  return new Labeller(model, runner, { threshold: 0, memory: 3, samples: 1, seed: 1, ...settings });
}

export function largestGap(a: Float32Array, b: Float32Array): number {
  if (a.length !== b.length || a.length === 0) return Infinity;
  return a.reduce((gap, value, i) => Math.max(gap, Math.abs(value - b[i])), 0);
}

/**
 * Each document introduces a made-up person and a made-up place, then mentions both again in
 * sentences that are the same for either. Only the first mention tells which is which.
 */
export function memoryTask(seed: number, count: number, [person, place] = ["PER", "LOC"]) {
  const random = new Random(seed);
  const name = () =>
    "X" + Array.from({ length: 5 }, () => random.pick([..."aeioubdgklmn"])).join("");
  const sentence = (forms: string[], type: string) => ({
    forms,
    mentions: [{ start: 1, end: 2, type }],
  });
  return Array.from({ length: count }, () => {
    const [who, where] = [name(), name()];
    return [
      sentence(["minister", who, "spoke"], person),
      sentence(["in", where, "today"], place),
      ...random.shuffle([
        sentence(["and", who, "again"], person),
        sentence(["and", where, "again"], place),
      ]),
    ];
  });
}

/** The documents of `memoryTask` as a CoNLL file. */
export function asColumns(documents): string {
  const columns = ({ forms: [before, name, after], mentions: [{ type }] }) =>
    `${before} O\n${name} B-${type}\n${after} O\n\n`;
  return documents.map((sentences) => `-DOCSTART- O\n\n${sentences.map(columns).join("")}`).join(
    "",
  );
}
