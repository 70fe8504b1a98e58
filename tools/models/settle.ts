// A step of make.py: turns the student into a model folder, and fits its confidence on the
// dev sets. Arguments: the student's folder, and the data folder.

import { join } from "node:path";
import { replaceFolder } from "../../src/files/atomic.ts";
import { UNCALIBRATED } from "../../src/labelling/confidence.ts";
import { labelSettings } from "../../src/labelling/settings.ts";
import { MODEL_FILES, readModel, sha256 } from "../../src/model/folder.ts";
import { type Manifest, MODEL_FORMAT } from "../../src/model/manifest.ts";
import { WordVectors } from "../../src/model/vectors.ts";
import { openTiers } from "../../src/tagger/open_tiers.ts";
import { fitCalibration, type Outcome } from "../../src/training/calibrate.ts";
import { readCorpus } from "../../src/training/corpora/read.ts";
import { foundMentions, predict } from "../../src/training/predict.ts";
import { isAmong, Scorer } from "../../src/training/score.ts";

/** In F1. PyTorch's scores pass over spans that fit no tokens, and over rows' margins. */
const TOLERANCE = 0.4;

const [folder, data] = Deno.args;
const { recipe, dev, types, characters, frequentWords, vectorsFile } = JSON.parse(
  await Deno.readTextFile(join(folder, "student.json")),
);
const { manifest: fields, calibrateOn, network, seed, draft, refine } = recipe;
const weights = await Deno.readFile(join(folder, "student.safetensors"));
const vectors = await Deno.readFile(vectorsFile), wordDims = new WordVectors(vectors).dims;
const describe = (bytes: Uint8Array) => ({ bytes: bytes.length, sha256: sha256(bytes) });
const { sharedWith: _, ...given } = fields;
const manifest: Manifest = {
  format: MODEL_FORMAT,
  ...given,
  types,
  network,
  wordDims,
  calibration: [...UNCALIBRATED],
  scores: {},
  recipe: { script: "tools/models/make.py", seed, draft, refine },
  files: { weights: describe(weights), vectors: describe(vectors) },
  characters,
  frequentWords,
};

const out = join(folder, manifest.name);
const write = () =>
  replaceFolder(out, {
    [MODEL_FILES.manifest]: new TextEncoder().encode(JSON.stringify(manifest, null, 2) + "\n"),
    [MODEL_FILES.weights]: weights,
    [MODEL_FILES.vectors]: vectors,
  });
await write();

const model = await readModel(out), outcomes: Outcome[] = [];
await using tiers = await openTiers(model, {
  engine: "auto",
  precision: "float32",
  ...labelSettings(model),
});
for (const { name, file, scored = types } of calibrateOn) {
  const path = file.replace("DATA", data).replace("WORK", join(folder, ".."));
  const documents = await readCorpus(path, { tokeniser: manifest.tokeniser });
  const scorer = new Scorer();
  for await (const prediction of predict(tiers.labeller, documents)) {
    const found = foundMentions(tiers.labeller, prediction).filter((m) => scored.includes(m.type));
    const isGold = isAmong(prediction.gold.mentions);
    scorer.add({ mentions: prediction.gold.mentions }, found);
    outcomes.push(...found.map((m) => ({ features: m.features, correct: isGold(m) })));
  }
  const f1 = manifest.scores[name] = Number(scorer.overall.f1.toFixed(2));
  const [expected] = dev[name][manifest.threshold];
  console.log(`${name}: F1 ${f1} in docl, and ${expected} in PyTorch`);
  if (Math.abs(f1 - expected) > TOLERANCE) throw new Error("network.py differs from network.ts");
}
manifest.calibration = fitCalibration(outcomes);
await write();
