import { Drafter } from "../labelling/drafting.ts";
import { disputedTokens } from "../labelling/gate.ts";
import type { GraphRunner } from "../network/graphs.ts";
import { variationalMasks } from "../network/masks.ts";
import { batchByLength, lengthOf, type Row, rowsAround, rowsOf } from "../labelling/rows.ts";
import type { Random } from "../random.ts";
import { Augmenter } from "./augment.ts";
import { inChunks, type LabelledDocument } from "./corpus.ts";
import { ExampleMaker, type TrainingSet } from "./examples.ts";
import { oversampled } from "./fine_tuning.ts";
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

/** One epoch's steps. `stageOne` gives a runner with stage 1's weights as they are by then. */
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

  if (phase === "draft") {
    const { documents, newTypes = [], recipe } = set;
    const sentences = oversampled(documents.flat(), newTypes, recipe.draft.newTypeShare).map((
      sentence,
    ) => augmenter.vary([sentence], random));
    const maker = new ExampleMaker(set, sentences, random);
    return yield* stepsOf(rowsOf(maker.table.sentences), 1, (rows) => [maker.draft(rows)]);
  }
  const fragments = (document: LabelledDocument) =>
    random.next() < set.recipe.refine.fragmenting
      ? inChunks(document, 1 + random.below(LONGEST_FRAGMENT))
      : [document];
  for (const chunk of inChunks(random.shuffle([...set.documents]), DRAFTED_TOGETHER[phase])) {
    const maker = new ExampleMaker(
      set,
      chunk.flatMap((document) => fragments(augmenter.vary(document, random))),
      random,
    );
    await using runner = stageOne();
    // Stage 1 knows its own training text nearly by heart. With dropout on and many words hidden,
    // its drafts are about as wrong as on new text, which is what stage 2 has to learn from.
    const drafts = await new Drafter(set.architecture, set.features, runner).draft(maker.table, {
      memory: set.recipe.memory,
      contexts: maker.contexts,
      masks: (rows) => [variationalMasks(set.architecture, random, rows)],
      isHidden: () => random.next() < set.recipe.refine.hiddenWords,
    });
    const { sentences } = maker.table, { refine, network } = set.recipe;
    const disputed = set.recipe.gate === "disagreement" ? disputedTokens(drafts) : undefined;
    const isOpen = (token: number) =>
      drafts.uncertainty[token] >= refine.threshold || disputed?.has(token) === true;
    const rows = phase === "joint"
      ? rowsOf(sentences)
      : rowsAround(sentences, isOpen, network.reach);
    yield* stepsOf(
      rows,
      chunk.length / set.documents.length,
      (rows) => [...phase === "joint" ? [maker.draft(rows)] : [], maker.refine(rows, drafts)],
    );
  }
}
