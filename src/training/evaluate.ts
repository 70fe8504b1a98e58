import type { Labeller } from "../labelling/labeller.ts";
import type { Mention } from "../network/labels.ts";
import { Random } from "../random.ts";
import { calibrationError, type Outcome } from "./calibrate.ts";
import { countTokens, type LabelledDocument } from "./corpus.ts";
import { foundMentions, predict, type Prediction } from "./predict.ts";
import { type Counts, isAmong, type Score, scoreOf, Scorer, sumCounts } from "./score.ts";

const RESAMPLES = 1000;
const FEWEST_DOCUMENTS = 20;

export interface StageScores extends Score {
  byType: Record<string, Score>;
  /** The percentage found, of gold entities whose text is an entity more than once in a document. */
  recurringAccuracy?: number;
}

export interface Evaluation {
  documents: number;
  tokens: number;
  drafts: StageScores;
  refined: StageScores;
  /** 95% bootstrap interval of the refined F1. */
  interval: [number, number];
  /** Gold entities that only the refined labels have, and that only the drafts have. */
  mended: number;
  broken: number;
  /** The percentage of tokens that stage 2 decided. */
  refinedTokens: number;
  /** In a cascade, the percentage that went to the accurate tier. */
  escalatedTokens?: number;
  /** The mean uncertainty of wrong draft labels over that of right ones. */
  uncertaintyRatio?: number;
  calibrationError: number;
}

export interface EvaluateOptions {
  calibration: readonly number[];
  /** Scores these types alone. */
  types?: readonly string[];
  onDocument?(done: number): void;
}

export async function evaluate(
  labeller: Labeller,
  documents: readonly LabelledDocument[],
  options: EvaluateOptions,
): Promise<Evaluation> {
  const tally = new Tally(labeller, documents, options.types);
  for await (const prediction of predict(labeller, documents)) {
    tally.add(prediction);
    options.onDocument?.(prediction.document);
  }
  const tokens = countTokens(documents), { right, wrong } = tally.uncertainty;
  const ratio = (wrong.sum / wrong.count) / (right.sum / right.count);
  return {
    documents: documents.length,
    tokens,
    drafts: tally.drafts.scores,
    refined: tally.refined.scores,
    interval: bootstrap(tally.units.map(({ overall }) => overall)),
    mended: tally.mended,
    broken: tally.broken,
    refinedTokens: 100 * tally.refinedTokens / tokens,
    escalatedTokens: tally.escalatedTokens && 100 * tally.escalatedTokens / tokens,
    uncertaintyRatio: Number.isFinite(ratio) ? ratio : undefined,
    calibrationError: calibrationError(tally.outcomes, options.calibration),
  };
}

class StageTally {
  readonly all = new Scorer();
  readonly recurring = new Scorer();

  get scores(): StageScores {
    const { overall, byType } = this.all;
    const { gold, recall } = this.recurring.overall;
    return { ...overall, byType, recurringAccuracy: gold > 0 ? recall : undefined };
  }
}

class Tally {
  readonly drafts = new StageTally();
  readonly refined = new StageTally();
  /** What the bootstrap resamples: documents, or sentences where documents are few. */
  readonly units: Scorer[] = [];
  readonly #bySentence: boolean;
  readonly outcomes: Outcome[] = [];
  readonly uncertainty = { right: { sum: 0, count: 0 }, wrong: { sum: 0, count: 0 } };
  mended = 0;
  broken = 0;
  refinedTokens = 0;
  escalatedTokens?: number;
  /** For each document, how often each text is an entity. */
  readonly #counts: Map<string, unknown[]>[];

  constructor(
    private readonly labeller: Labeller,
    documents: readonly LabelledDocument[],
    private readonly types?: readonly string[],
  ) {
    this.#bySentence = documents.length < FEWEST_DOCUMENTS;
    this.#counts = documents.map((sentences) =>
      Map.groupBy(
        sentences.flatMap(({ forms, mentions }) => mentions.map((m) => textOf(forms, m))),
        String,
      )
    );
  }

  add(prediction: Prediction): void {
    const { labeller } = this,
      { gold: { forms, mentions, misfits }, labelling, range, document } = prediction;
    const counts = (type: string) => this.types?.includes(type) ?? true;
    const kept = <T extends Mention>(all: T[]) => all.filter(({ type }) => counts(type));
    const draftLabels = labeller.decode(labelling, range, Infinity);
    const gold = { mentions: kept(mentions), misfits: misfits?.filter(counts) };
    const drafts = kept(labeller.labels.mentions(draftLabels));
    const refined = kept(foundMentions(labeller, prediction));

    const recurring = gold.mentions.filter((m) =>
      this.#counts[document].get(textOf(forms, m))!.length > 1
    );
    for (const [stage, found] of [[this.drafts, drafts], [this.refined, refined]] as const) {
      stage.all.add(gold, found);
      stage.recurring.add({ mentions: recurring }, found);
    }
    (this.units[this.#bySentence ? this.units.length : document] ??= new Scorer()).add(
      gold,
      refined,
    );

    const [isGold, isDraft, isRefined] = [gold.mentions, drafts, refined].map(isAmong);
    this.mended += gold.mentions.filter((m) => isRefined(m) && !isDraft(m)).length;
    this.broken += gold.mentions.filter((m) => isDraft(m) && !isRefined(m)).length;
    for (const m of refined) this.outcomes.push({ features: m.features, correct: isGold(m) });

    if (labelling.escalated) {
      this.escalatedTokens = (this.escalatedTokens ?? 0) +
        (labelling.escalated.has(range) ? forms.length : 0);
    }
    const known = mentions.filter(({ type }) => labeller.labels.types.includes(type));
    labeller.labels.encode(known, forms.length).forEach((label, i) => {
      const side = this.uncertainty[label === draftLabels[i] ? "right" : "wrong"];
      side.sum += labelling.drafts.uncertainty[range.start + i];
      side.count++;
      if (labelling.refined.has(range.start + i)) this.refinedTokens++;
    });
  }
}

function textOf(forms: string[], { start, end }: Mention): string {
  return forms.slice(start, end).join(" ").toLowerCase();
}

function bootstrap(units: Counts[]): [number, number] {
  const random = new Random(1);
  const f1s = Float64Array.from(
    { length: RESAMPLES },
    () => scoreOf(sumCounts(units.map(() => random.pick(units)))).f1,
  ).sort();
  return [f1s[0.025 * RESAMPLES], f1s[0.975 * RESAMPLES - 1]];
}
