import { TfjsRunner } from "../engines/tfjs/runner.ts";
import { Labeller } from "../labelling/labeller.ts";
import { labelCount } from "../network/labels.ts";
import type { Weights } from "../network/weights.ts";
import { Random } from "../random.ts";
import { fitCalibration, type Outcome } from "./calibrate.ts";
import { type Checkpoint, saveCheckpoint } from "./checkpoint.ts";
import type { LabelledDocument } from "./corpus.ts";
import { epochSteps, type Phase, PHASES, phasesOf, scheduleOf } from "./epochs.ts";
import type { TrainingSet } from "./examples.ts";
import { gradientsOf } from "./gradients.ts";
import { copyWeights, freshState, takeStep } from "./optimiser.ts";
import { f1ByThreshold, foundMentions, predict } from "./predict.ts";
import { isAmong, type Score, Scorer } from "./score.ts";

/** Stage 2's epochs are compared at the Γ of the paper's authors. */
const TRAINING_THRESHOLD = 0.15;
const THRESHOLDS = [0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.6, 0.8, 1];
/** A higher Γ refines fewer sentences, so it wins unless it costs more dev F1 than this. */
const THRESHOLD_TOLERANCE = 0.02;
const LIMITS = { tokens: 2048, padding: 256 };
const DOCUMENTS_SCORED_TOGETHER = 64;

export interface EpochReport {
  phase: Phase;
  epoch: number;
  /** Mean loss for a token. */
  loss: number;
  /** When fine-tuning to new types, the mean of their F1 and the overall one. */
  devF1: number;
  isBest: boolean;
  seconds: number;
}

export interface TrainingObserver {
  /** `epochs` is how many of the phase's epochs are done, with a fraction for the present one. */
  onStep?(phase: Phase, epochs: number): void;
  onEpoch?(report: EpochReport): void;
}

interface Settled {
  threshold: number;
  calibration: number[];
  scores: Record<string, number>;
  byType: Record<string, Score>;
}

/** Trains the two stages in turn, then makes the choices that are left to the dev set. */
export class Trainer {
  constructor(
    private readonly set: TrainingSet,
    private readonly dev: LabelledDocument[],
    private readonly observer: TrainingObserver,
  ) {}

  /** Goes on from `checkpoint`, saves one to `path` after each epoch, and gives the best weights. */
  async fit(checkpoint: Checkpoint, path: string): Promise<Weights> {
    const phases = phasesOf(this.set.recipe);
    for (const phase of phases.slice(phases.indexOf(checkpoint.phase))) {
      if (phase !== checkpoint.phase) checkpoint = startOfPhase(phase, checkpoint);
      const { epochs, patience } = scheduleOf(this.set.recipe, phase);
      while (checkpoint.epochs < epochs && checkpoint.epochs - checkpoint.bestEpoch < patience) {
        const report = await this.#runEpoch(checkpoint);
        await saveCheckpoint(path, checkpoint);
        this.observer.onEpoch?.(report);
      }
    }
    return checkpoint.best;
  }

  /** The weights after one epoch from `start`, of which nothing is saved or scored. */
  async firstEpoch(start: Weights): Promise<Weights> {
    const { recipe } = this.set;
    return (await this.#learn(startOfPhase(phasesOf(recipe)[0], { run: "", recipe, best: start })))
      .weights;
  }

  async #runEpoch(checkpoint: Checkpoint): Promise<EpochReport> {
    const { phase } = checkpoint, started = performance.now();
    const { weights, loss } = await this.#learn(checkpoint);
    const [devF1] = await this.#score(weights, [phase === "draft" ? Infinity : TRAINING_THRESHOLD]);
    const epoch = ++checkpoint.epochs;
    // A few dev sentences cannot show what a rehearsal's last, small steps win back.
    const isBest = epoch === 1 || devF1 > checkpoint.bestScore || this.set.rehearsal !== undefined;
    if (isBest) Object.assign(checkpoint, { best: weights, bestEpoch: epoch, bestScore: devF1 });
    return { phase, epoch, loss, devF1, isBest, seconds: (performance.now() - started) / 1000 };
  }

  async #learn(checkpoint: Checkpoint): Promise<{ weights: Weights; loss: number }> {
    const { set } = this, { phase, optimiser } = checkpoint, recipe = scheduleOf(set.recipe, phase);
    const random = new Random(
      set.recipe.seed * 20_011 + checkpoint.epochs * PHASES.length + PHASES.indexOf(phase),
    );
    const stageOne = () => this.#runner(new Map([...checkpoint.best, ...optimiser.weights]));

    const newLabels = labelCount(set.newTypes ?? []) - 1;
    let done = checkpoint.epochs, tokens = 0, totalLoss = 0;
    for await (const { examples, share } of epochSteps(set, phase, { random, stageOne })) {
      const results = examples.map((example) =>
        gradientsOf(set.backend, optimiser.weights, example, set.recipe[example.stage].frozen)
      );
      const gradients = new Map(results.flatMap(({ gradients }) => [...gradients]));
      takeStep(optimiser, gradients, { recipe, progress: done / recipe.epochs, newLabels });
      for (const { labels } of examples[0].gold) tokens += labels.length;
      tokens += examples[0].taught?.places.length ?? 0;
      for (const { loss } of results) totalLoss += loss;
      this.observer.onStep?.(phase, done += share);
    }

    const weights = new Map([...checkpoint.best, ...copyWeights(optimiser.averages)]);
    return { weights, loss: totalLoss / (tokens || 1) };
  }

  /**
   * Chooses Γ and calibrates confidence. With stage 2 `untrained`, the gate never opens. A model that
   * rehearsed keeps its `base`'s Γ, and leaves its calibration only as far as the types that the dev
   * text itself labels, which are `judged`, give cause.
   */
  async settle(
    weights: Weights,
    { untrained, base, judged }: {
      untrained: boolean;
      base?: Pick<Settled, "threshold" | "calibration">;
      judged?: string[];
    },
  ): Promise<Settled> {
    // No entropy is above the logarithm of the number of labels.
    const closed = Math.ceil(Math.log(labelCount(this.set.architecture.types)));
    const thresholds = untrained ? [closed] : base ? [base.threshold] : [...THRESHOLDS, closed];
    const f1s = await this.#score(weights, thresholds);
    const chosen = f1s.findLastIndex((f1) => f1 >= Math.max(...f1s) - THRESHOLD_TOLERANCE);

    await using model = this.open(weights, thresholds[chosen]);
    const { labeller } = model;
    const outcomes: Outcome[] = [], scorer = new Scorer(), drafts = new Scorer();
    for await (const prediction of predict(labeller, this.dev, DOCUMENTS_SCORED_TOGETHER)) {
      const isGold = isAmong(prediction.gold.mentions);
      const found = foundMentions(labeller, prediction);
      scorer.add(prediction.gold, found);
      const draftLabels = labeller.decode(prediction.labelling, prediction.range, Infinity);
      drafts.add(prediction.gold, labeller.labels.mentions(draftLabels));
      for (const mention of found) {
        if (judged && !judged.includes(mention.type)) continue;
        outcomes.push({ features: mention.features, correct: isGold(mention) });
      }
    }
    const round = (f1: number) => Number(f1.toFixed(2));
    return {
      threshold: thresholds[chosen],
      calibration: fitCalibration(outcomes, base?.calibration),
      scores: { devDraftF1: round(drafts.overall.f1), devF1: round(scorer.overall.f1) },
      byType: scorer.byType,
    };
  }

  async #score(weights: Weights, thresholds: number[]): Promise<number[]> {
    await using model = this.open(weights, thresholds[0]);
    const { labeller } = model;
    const predictions = predict(labeller, this.dev, DOCUMENTS_SCORED_TOGETHER);
    return await f1ByThreshold(labeller, predictions, thresholds, this.set.newTypes);
  }

  #runner(weights: Weights): TfjsRunner {
    return new TfjsRunner(this.set.backend, this.set.architecture.network, weights, LIMITS);
  }

  open(weights: Weights, threshold: number): OpenModel {
    const { architecture, features: { vectors }, recipe: { memory, gate } } = this.set;
    const runner = this.#runner(weights),
      model = { manifest: { ...architecture, gate }, weights, vectors };
    const labeller = new Labeller(model, runner, { threshold, memory, samples: 1, seed: 0 });
    return { runner, labeller, [Symbol.asyncDispose]: () => runner[Symbol.asyncDispose]() };
  }
}

export interface OpenModel extends AsyncDisposable {
  runner: TfjsRunner;
  labeller: Labeller;
}

export function startOfPhase(
  phase: Phase,
  { run, recipe, best }: Pick<Checkpoint, "run" | "recipe" | "best">,
): Checkpoint {
  const trained = new Map(
    [...best].filter(([name]) => phase === "joint" || name.startsWith(`${phase}.`)),
  );
  return {
    run,
    recipe,
    phase,
    epochs: 0,
    bestEpoch: 0,
    bestScore: 0,
    best,
    optimiser: freshState(trained),
  };
}
