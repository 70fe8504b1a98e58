import type { Model } from "../model/model.ts";
import { manifestSchema, MODEL_FORMAT } from "../model/manifest.ts";
import { sizeOf } from "../network/ndarray.ts";
import { VectorPacker, WordVectors } from "../model/vectors.ts";
import { weightSpecs } from "../network/weights.ts";
import { Random } from "../random.ts";

/** Sentences of several lengths, so that there is padding, with repeated words for the memory. */
export const SEEDED_DOCUMENT = ["Okafor flew to Lisbon to see 1996 .", "Lisbon", "to Okafor ."]
  .map((sentence) => sentence.split(" "));

const NO_FILE = { bytes: 0, sha256: "" };

/** A small untrained model, the same on every machine, in which every weight shows in the output. */
export function seededModel(): Model {
  const manifest = manifestSchema.parse({
    format: MODEL_FORMAT,
    name: "seeded",
    types: ["LOC", "PER"],
    network: {
      characterDims: 4,
      characterFilters: 6,
      characterWidths: [3],
      casingDims: 2,
      lstmUnits: 12,
      lstmLayers: 1,
      inputDropout: 0.25,
      recurrentDropout: 0.25,
      outputDropout: 0.25,
      width: 16,
      heads: 2,
      layers: 1,
      feedForward: 16,
      documentContext: true,
      documentLabels: true,
      sentenceLabels: true,
    },
    wordDims: 8,
    threshold: 0,
    memory: 3,
    calibration: [],
    sources: [],
    scores: {},
    recipe: null,
    files: { weights: NO_FILE, vectors: NO_FILE },
    characters: [..."abefiklnorstwLO"],
    frequentWords: ["to"],
  });
  const random = new Random(1);
  const draw = (length: number) => Float32Array.from({ length }, () => random.next() - 0.5);
  const weights = new Map(
    [...weightSpecs(manifest)].map((
      [name, { shape }],
    ) => [name, { shape, data: draw(sizeOf(shape)) }]),
  );
  const packer = new VectorPacker(manifest.wordDims);
  for (const word of ["flew", "to", "Lisbon"]) packer.add(word, draw(manifest.wordDims));
  return { manifest, weights, vectors: new WordVectors(packer.finish()) };
}
