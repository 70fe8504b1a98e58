// What training does beyond the usual when it starts from a base model.

import type { Tfjs } from "../deps/tfjs.ts";
import type { Features } from "../labelling/features.ts";
import type { Model } from "../model/model.ts";
import type { Screen } from "../network/architecture.ts";
import type { Weights } from "../network/weights.ts";
import { Random } from "../random.ts";
import { baseLabeller, baseScores, labelled, withBaseLabels } from "./base_labels.ts";
import { countTokens, type LabelledDocument, typesOf } from "./corpus.ts";
import type { TrainingSet } from "./examples.ts";
import type { Recipe } from "./recipe.ts";
import { type Drift, driftOf, type Prepared, prepareRehearsal } from "./rehearsal/prepare.ts";
import { siftedNews } from "./rehearsal/sift.ts";
import type { Score } from "./score.ts";
import { embedded, fitScreen, SCREEN_DEFAULTS } from "./screen.ts";
import type { OpenModel, Trainer } from "./trainer.ts";

/** The screen is fitted on this many tokens of varied news, and a third as many of the user's. */
const SCREEN_TOKENS = 30_000;
const LABELLED_TOGETHER = 64;

export interface TuningObserver {
  /** Told which of the base's types the text never labels, and whether the base will. */
  onUnlabelledTypes?(types: string[], kept: boolean): void;
  /** Told how many sentences of the rehearsed news seem to have a new type, and are left out. */
  onSifted?(sentences: number): void;
}

export interface TuningOptions extends TuningObserver {
  train: LabelledDocument[];
  dev: LabelledDocument[];
  /** Ordinary news to rehearse, with no labels. */
  sample?: LabelledDocument[];
  recipe: Recipe;
}

export class FineTuning {
  /** The user's text, with any labels that the base adds. */
  documents: LabelledDocument[];
  dev: LabelledDocument[];
  /** The base's scores on the dev text. */
  before: Record<string, Score> = {};
  readonly #newTypes: string[];
  /** The base's types that the text never labels. */
  readonly #unlabelled: string[];
  #prepared?: Prepared;

  private constructor(private readonly base: Model, private readonly options: TuningOptions) {
    const own = typesOf(options.train), old = base.manifest.types;
    this.#newTypes = own.filter((type) => !old.includes(type));
    this.#unlabelled = old.filter((type) => !own.includes(type));
    [this.documents, this.dev] = [options.train, options.dev];
  }

  static async open(base: Model, options: TuningOptions, tf: Tfjs): Promise<FineTuning> {
    const tuning = new FineTuning(base, options), { train, dev, recipe, sample = [] } = options;
    const labeller = await baseLabeller(base), unlabelled = tuning.#unlabelled;
    const inDev = await labelled(labeller, dev), devTypes = typesOf(dev);
    if (unlabelled.length > 0) options.onUnlabelledTypes?.(unlabelled, recipe.keepTypes);
    if (unlabelled.length > 0 && recipe.keepTypes) {
      tuning.documents = withBaseLabels(train, await labelled(labeller, train), unlabelled);
      tuning.dev = withBaseLabels(
        dev,
        inDev,
        unlabelled.filter((type) => !devTypes.includes(type)),
      );
    }
    tuning.before = baseScores(tuning.dev, inDev);
    if (recipe.keepTypes && recipe.draft.rehearsal > 0 && sample.length > 0) {
      const own = [...tuning.documents, ...tuning.dev], newTypes = tuning.#newTypes;
      tuning.#prepared = await prepareRehearsal({
        sample,
        own,
        base,
        labeller,
        newTypes,
        ownTypes: typesOf(train),
        tf,
      });
    }
    return tuning;
  }

  /** What the training set gains. `start` are the weights that training starts from. */
  async additions(set: TrainingSet, start: Weights): Promise<Partial<TrainingSet>> {
    const newTypes = this.#newTypes, prepared = this.#prepared;
    if (prepared && newTypes.length > 0) {
      const { rehearsal } = prepared,
        news = await siftedNews({ ...set, newTypes, rehearsal }, start);
      this.options.onSifted?.(rehearsal.news.flat().length - news.flat().length);
      if (news.length > 0) prepared.rehearsal = rehearsal.on(news);
    }
    return { newTypes, rehearsal: prepared?.rehearsal };
  }

  /** What a model that rehearsed takes from its base, as `Trainer.settle` takes it. */
  get inherited(): Partial<Parameters<Trainer["settle"]>[1]> {
    const isKept = this.#prepared && !this.options.recipe.refine.reset;
    return isKept ? { base: this.base.manifest, judged: typesOf(this.options.dev) } : {};
  }

  /** Measures the trained model against its base, and fits a screen if the base had one. */
  async finish(model: OpenModel, features: Features): Promise<{ screen?: Screen; drift?: Drift }> {
    if (!this.#prepared?.heldOut.length) return {};
    const { rehearsal, heldOut } = this.#prepared, random = new Random(1);
    const label = (text: LabelledDocument[]) => labelled(model.labeller, text, LABELLED_TOGETHER);
    const found = await label(heldOut), { types, screen } = this.base.manifest;
    const drift = driftOf(heldOut, found, { keptTypes: types, newTypes: this.#newTypes });
    if (!screen) return { drift };

    const varied = (text: LabelledDocument[]) => {
      const copies = Math.ceil(SCREEN_TOKENS / 3 / countTokens(text));
      return Array.from({ length: copies }, () => text).flat()
        .flatMap((document) => rehearsal.variety.vary(document, "own", random));
    };
    const parts = {
      heldOut: [...found.flat(), ...this.dev.flat(), ...varied(this.dev)],
      rest: [
        ...(await label(rehearsal.draw(SCREEN_TOKENS, random))).flat(),
        ...varied(this.documents),
      ],
    };
    const rows = await embedded([...parts.heldOut, ...parts.rest], features, model.runner);
    return {
      drift,
      screen: fitScreen(parts, rows, { ...SCREEN_DEFAULTS, margin: screen.margin }).screen,
    };
  }
}
