import { type Backend, toTensor, toTensors } from "../engines/tfjs/ops.ts";
import type { ContextWriter } from "../labelling/context.ts";
import { type Drafts, formBatches, rowLengths } from "../labelling/drafting.ts";
import type { Features } from "../labelling/features.ts";
import { TokenContexts } from "../labelling/inputs.ts";
import { Labels } from "../network/labels.ts";
import type { Architecture } from "../network/architecture.ts";
import { dropoutMask, variationalMasks } from "../network/masks.ts";
import { type Floats, floats, ints, type NdArray, rowOf, sizeOf } from "../network/ndarray.ts";
import { Network } from "../network/network.ts";
import { refineInputs } from "../labelling/refining.ts";
import { lengthOf, type Row } from "../labelling/rows.ts";
import type { TokenTable } from "../labelling/tokens.ts";
import type { Random } from "../random.ts";
import { type LabelledDocument, tableOf } from "./corpus.ts";
import type { Example } from "./gradients.ts";
import type { GoldSequence, TaughtTokens } from "./loss.ts";
import type { Recipe } from "./recipe.ts";
import type { Rehearsal } from "./rehearsal/rehearsal.ts";

const MASK_POOL_SIZE = 1 << 18;
const EMBEDDING_LIMITS = { tokens: 4096, padding: 48 };

export interface TrainingSet {
  backend: Backend;
  documents: LabelledDocument[];
  architecture: Architecture;
  features: Features;
  recipe: Recipe;
  /** Those that the model being fine-tuned does not have. */
  newTypes?: string[];
  /** If the documents have contextual features. */
  writeContext?: ContextWriter;
  rehearsal?: Rehearsal;
}

type PlaceOf = (row: number, step: number) => number;

/** Makes either stage's batches from rows of some documents. */
export class ExampleMaker {
  readonly table: TokenTable;
  readonly contexts?: TokenContexts;
  readonly #gold: number[];
  #maskPool: Float32Array = new Float32Array();

  /** In a rehearsal, `targets` [tokens, L] stand for the labels. */
  constructor(
    private readonly set: TrainingSet,
    documents: LabelledDocument[],
    private readonly random: Random,
    private readonly targets?: Floats,
  ) {
    const labels = new Labels(set.architecture.types);
    this.table = tableOf(documents);
    this.contexts = set.writeContext &&
      new TokenContexts(this.table, this.table.contexts!, set.writeContext);
    this.#gold = documents.flat().flatMap((
      { forms, mentions },
    ) => [...labels.encode(mentions, forms.length)]);
  }

  draft(rows: Row[]): Example {
    const { random, set: { architecture, features, recipe, backend: { tf } } } = this;
    const placeOf: PlaceOf = (row, step) => step * rows.length + row;
    const { groups, positions } = this.#distinctForms(rows, placeOf);
    const isHidden = () => random.next() < recipe.draft.hiddenWords;
    const featureGroups = groups.map((forms) => features.of(forms, isHidden));
    // The base gave its targets with dropout off.
    const masks = this.targets ? {} : variationalMasks(architecture, random, rows.length);
    const context = this.#contextBatch(rows, placeOf);
    return {
      stage: "draft",
      ...this.#wanted(rows, placeOf),
      logits(ops) {
        const network = new Network(ops, architecture.network);
        const { places, ...inputs } = toTensors(tf, {
          ...masks,
          lengths: rowLengths(rows),
          places: positions,
        });
        const words = tf.concat(featureGroups.map((group) => network.embed(toTensors(tf, group))));
        const embedded = ops.gather(words, places);
        const x = context ? ops.concat([embedded, toTensor(tf, context)]) : embedded;
        return network.draft({ x, ...inputs }).logits;
      },
    };
  }

  /** In a rehearsal, only the tokens that `count` have a loss. */
  refine(rows: Row[], drafts: Drafts, counts?: (token: number) => boolean): Example {
    const { architecture, backend: { tf } } = this.set;
    const inputs = refineInputs(rows, drafts);
    return {
      stage: "refine",
      ...this.#wanted(rows, (row, step) => row * lengthOf(rows[0]) + step, counts),
      logits: (ops) => new Network(ops, architecture.network).refine(toTensors(tf, inputs)).logits,
      drawMask: (shape) => this.#drawMask(shape),
    };
  }

  #contextBatch(rows: Row[], placeOf: PlaceOf): Floats | undefined {
    if (!this.contexts) return undefined;
    const dims = this.set.architecture.contextDims!,
      batch = floats(lengthOf(rows[0]), rows.length, dims);
    for (const [row, { start, end }] of rows.entries()) {
      for (let token = start; token < end; token++) {
        this.contexts.write(token, batch.data, placeOf(row, token - start) * dims);
      }
    }
    return batch;
  }

  #wanted(
    rows: Row[],
    placeOf: PlaceOf,
    counts: (token: number) => boolean = () => true,
  ): Pick<Example, "gold" | "taught"> {
    const gold: GoldSequence[] = [], taught: TaughtTokens = { places: [], targets: [] };
    const { targets } = this;
    rows.forEach((row, i) => {
      const tokens = Array.from({ length: lengthOf(row.own) }, (_, at) => row.own.start + at)
        .filter(counts);
      const places = tokens.map((token) => placeOf(i, token - row.start));
      if (targets) {
        taught.places.push(...places);
        taught.targets.push(...tokens.map((token) => rowOf(targets.data, token, targets.shape[1])));
      } else gold.push({ places, labels: tokens.map((token) => this.#gold[token]) });
    });
    return { gold, taught };
  }

  /** The batch's word forms, each once and grouped by length, and where each token finds its own. */
  #distinctForms(rows: Row[], placeOf: PlaceOf): { groups: string[][]; positions: NdArray } {
    const rowForms = rows.map((row) => this.table.formsOf(row));
    const forms = [...new Set(rowForms.flat())];
    const groups = formBatches(forms, EMBEDDING_LIMITS).map((group) => group.map((i) => forms[i]));
    const positionOf = new Map(groups.flat().map((form, position) => [form, position]));
    const positions = ints(lengthOf(rows[0]), rows.length);
    rowForms.forEach((forms, row) => {
      forms.forEach((form, step) => positions.data[placeOf(row, step)] = positionOf.get(form)!);
    });
    return { groups, positions };
  }

  /** A stretch of one long random mask: drawing each afresh would cost more than using it. */
  #drawMask(shape: number[]): Floats {
    const size = sizeOf(shape), rate = this.set.recipe.refine.dropout;
    if (this.#maskPool.length < size + MASK_POOL_SIZE / 2) {
      this.#maskPool = dropoutMask(this.random, rate, size + MASK_POOL_SIZE).data;
    }
    const start = this.random.below(this.#maskPool.length - size);
    return { shape, data: this.#maskPool.subarray(start, start + size) };
  }
}
