import { Drafter } from "../labelling/drafting.ts";
import { disputedTokens } from "../labelling/gate.ts";
import type { GraphRunner } from "../network/graphs.ts";
import { argmax } from "../network/labels.ts";
import { variationalMasks } from "../network/masks.ts";
import { batchByLength, lengthOf, type Row, rowsAround, rowsOf } from "../labelling/rows.ts";
import type { Random } from "../random.ts";
import { Augmenter } from "./augment.ts";
import { countTokens, inChunks, type LabelledDocument } from "./corpus.ts";
import { ExampleMaker, type TrainingSet } from "./examples.ts";
import { oversampled } from "./schedule.ts";
import type { Example } from "./gradients.ts";
import type { Recipe, StageRecipe } from "./recipe.ts";

/** What is being trained: one stage, or both on the sum of their losses. */
export const PHASES = ["draft", "refine", "joint"] as const;
export type Phase = typeof PHASES[number];

/** Batches mix the sentences of this many documents. Joint training needs fresher drafts. */
const DRAFTED_TOGETHER = { refine: 96, joint: 16 };

/** In sentences. */
const LONGEST_FRAGMENT = 4;

export interface Step {
  examples: Example[];
  /** The share of the epoch that this step stands for. */
  share: number;
}

export function phasesOf(recipe: Recipe): Phase[] {
  return recipe.joint ? ["joint"] : ["draft", "refine"];
}

export function scheduleOf(recipe: Recipe, phase: Phase): StageRecipe {
  return phase === "refine" ? recipe.refine : recipe.draft;
}

/** One epoch's steps, which mix in any rehearsal. `stageOne` gives a runner with stage 1's weights as they are by then. */
export async function* epochSteps(
  set: TrainingSet,
  phase: Phase,
  { random, stageOne }: { random: Random; stageOne: () => GraphRunner & AsyncDisposable },
): AsyncGenerator<Step> {
  const schedule = scheduleOf(set.recipe, phase);
  const augmenter = new Augmenter(set.documents, schedule);
  function* stepsOf(
    rows: Row[],
    share: number,
    examples: (rows: Row[]) => Example[],
  ): Generator<Step> {
    const limits = { tokens: schedule.batchTokens, padding: Infinity };
    const batches = random.shuffle(batchByLength(random.shuffle(rows), lengthOf, limits));
    for (const batch of batches) yield { examples: examples(batch), share: share / batches.length };
  }

  const { newTypes = [], recipe } = set;
  const rehearsal = schedule.rehearsal > 0 && phase !== "joint" ? set.rehearsal : undefined;
  const stage = phase === "draft" ? phase : "refine";
  const vary = (document: LabelledDocument) => {
    const varied = augmenter.vary(document, random);
    return rehearsal?.vary(varied, stage, random) ?? [varied];
  };
  const makerOf = async (own: LabelledDocument[]) => {
    const news = rehearsal?.draw(schedule.rehearsal * countTokens(own), random) ?? [];
    return new ExampleMaker(
      set,
      [...own, ...news],
      random,
      await rehearsal?.targets(own, news, stage),
    );
  };
  const documents = Array.from({ length: schedule.passes }, () => set.documents).flat();

  if (phase === "draft") {
    const sentences = oversampled(documents.flat(), newTypes, recipe.draft.newTypeShare);
    const maker = await makerOf(sentences.flatMap((sentence) => vary([sentence])));
    return yield* stepsOf(rowsOf(maker.table.sentences), 1, (rows) => [maker.draft(rows)]);
  }
  const fragments = (document: LabelledDocument) =>
    random.next() < recipe.refine.fragmenting
      ? inChunks(document, 1 + random.below(LONGEST_FRAGMENT))
      : [document];
  for (const chunk of inChunks(random.shuffle(documents), DRAFTED_TOGETHER[phase])) {
    const maker = await makerOf(chunk.flatMap(vary).flatMap(fragments));
    await using runner = stageOne();
    // Stage 1 knows its own training text nearly by heart. With dropout on and many words hidden,
    // its drafts are about as wrong as on new text, which is what stage 2 has to learn from. A
    // rehearsal's text is new anyway.
    const drafts = await new Drafter(set.architecture, set.features, runner).draft(maker.table, {
      memory: recipe.memory,
      contexts: maker.contexts,
      masks: (rows) => rehearsal ? [] : [variationalMasks(set.architecture, random, rows)],
      isHidden: () => random.next() < recipe.refine.hiddenWords,
    });
    const { sentences } = maker.table,
      { refine, network } = recipe,
      [, labels] = drafts.probabilities.shape;
    const disputed = recipe.gate === "disagreement" ? disputedTokens(drafts) : undefined;
    const isOpen = (token: number) =>
      drafts.uncertainty[token] >= refine.threshold || disputed?.has(token) === true ||
      // Stage 2 has also to learn to leave a new type's drafts alone.
      rehearsal !== undefined &&
        argmax(drafts.probabilities.data, token * labels, labels) >= rehearsal.base.labels.count;
    const rows = phase === "joint"
      ? rowsOf(sentences)
      : rowsAround(sentences, isOpen, network.reach);
    // A base may have learnt at the open tokens alone, and to mend the others would move it far.
    const counts = rehearsal ? isOpen : undefined;
    yield* stepsOf(rows, chunk.length / documents.length, (rows) => [
      ...phase === "joint" ? [maker.draft(rows)] : [],
      maker.refine(rows, drafts, counts),
    ]);
  }
}
