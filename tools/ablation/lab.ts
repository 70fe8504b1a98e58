import { existsSync } from "node:fs";
import { join } from "node:path";
import { report } from "../../src/cli/progress.ts";
import { openEngine } from "../../src/engines/open.ts";
import { readModel } from "../../src/model/folder.ts";
import { openModel, type StoredModel } from "../../src/model/model.ts";
import { Labeller, type LabelSettings } from "../../src/labelling/labeller.ts";
import { labelSettings } from "../../src/labelling/settings.ts";
import { countTokens, type LabelledDocument } from "../../src/training/corpus.ts";
import { evaluate, type Evaluation } from "../../src/training/evaluate.ts";
import { f1ByThreshold, predict } from "../../src/training/predict.ts";
import type { Recipe } from "../../src/training/recipe.ts";
import { train, type TrainOptions } from "../../src/training/train.ts";

export type Split = "train" | "dev" | "test";

/** Trains, scores and times models on one corpus. A model that is already in `folder` is kept. */
export class Lab {
  constructor(
    private readonly corpus: Record<Split, LabelledDocument[]>,
    private readonly vectors: Uint8Array,
    private readonly folder: string,
  ) {}

  async model(name: string, recipe: Recipe, base?: StoredModel): Promise<StoredModel> {
    const out = join(this.folder, name);
    if (!existsSync(out)) {
      await this.#train({
        out,
        recipe,
        base,
        onEpoch: ({ epoch, devF1 }) =>
          report(`${name}, epoch ${epoch}: dev F1 ${devF1.toFixed(2)}`),
      });
    }
    return await readModel(out);
  }

  score(
    stored: StoredModel,
    split: Split,
    settings: Partial<LabelSettings> = {},
  ): Promise<Evaluation> {
    return withLabeller(
      stored,
      settings,
      (labeller) => evaluate(labeller, this.corpus[split], stored.manifest),
    );
  }

  /** From tokens to decoded entities, on the default engine: the best of three runs. */
  taggingSpeed(stored: StoredModel): Promise<number> {
    return withLabeller(stored, {}, async (labeller) => {
      let least = Infinity;
      for (let run = 0; run < 3; run++) {
        const started = performance.now();
        await f1ByThreshold(labeller, predict(labeller, this.corpus.test), [
          stored.manifest.threshold,
        ]);
        least = Math.min(least, performance.now() - started);
      }
      return countTokens(this.corpus.test) / least * 1000;
    });
  }

  /** How long each epoch of `recipe` takes, with its dev scoring. */
  async epochSeconds(recipe: Recipe, base?: StoredModel): Promise<number[]> {
    const out = join(this.folder, "timing"), times: number[] = [];
    await this.#train({
      out,
      recipe,
      base,
      restart: true,
      onEpoch: ({ seconds }) => times.push(seconds),
    });
    await Deno.remove(out, { recursive: true });
    return times;
  }

  async #train(options: Omit<TrainOptions, "train" | "dev" | "vectors" | "name">): Promise<void> {
    await train({ ...this.corpus, vectors: this.vectors, name: "ablation", ...options });
  }
}

async function withLabeller<T>(
  stored: StoredModel,
  settings: Partial<LabelSettings>,
  use: (labeller: Labeller) => Promise<T>,
): Promise<T> {
  const model = openModel(stored);
  await using runner = (await openEngine(model, { engine: "auto", precision: "int8" })).runner;
  return await use(new Labeller(model, runner, labelSettings(stored, settings)));
}
