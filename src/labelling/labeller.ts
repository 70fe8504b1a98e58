import { Random } from "../random.ts";

import { type ContextEncoder, type ContextWriter, contextWriter } from "./context.ts";
import { Drafter, type Drafts } from "./drafting.ts";
import { Features } from "./features.ts";
import { canOpen, disputedTokens, type Gate } from "./gate.ts";
import { untilItFits } from "../network/out_of_memory.ts";
import type { GraphRunner } from "../network/graphs.ts";
import { TokenContexts } from "./inputs.ts";
import { Labels } from "../network/labels.ts";
import type { Architecture } from "../network/architecture.ts";
import { variationalMasks } from "../network/masks.ts";
import { type Floats, rowOf } from "../network/ndarray.ts";
import type { Inputs } from "../network/network.ts";
import { refineInputs } from "./refining.ts";
import { batchByLength, lengthOf, type Row, rowsAround } from "./rows.ts";
import type { TokenRange, TokenTable } from "./tokens.ts";
import type { WordVectors } from "../model/vectors.ts";
import { type Stage, transitionsName, type Weights } from "../network/weights.ts";

export interface LabelSettings {
  /** The gate's Γ. */
  threshold: number;
  memory: number;
  /** Monte Carlo passes. 1 is a single pass with dropout off. */
  samples: number;
  /** With the sample's number, it fixes that sample's masks. */
  seed: number;
}

/** Both stages' results for every token of a table. */
export interface Labelling {
  drafts: Drafts;

  /** [tokens, L]: stage 2's where the gate opened, and the draft elsewhere. */
  probabilities: Float32Array;
  /** For each token that stage 2 decided, its attention to what `drafts.memory.read` lists. */
  refined: Map<number, Float32Array>;
  /** With the `disagreement` gate, the tokens that it lets through whatever their entropy. */
  disputed?: Set<number>;
  /** In a cascade, the sentences that the accurate tier decided. */
  escalated?: Set<TokenRange>;
}

export interface LabellerModel {
  manifest: Architecture & { gate?: Gate };
  weights: Weights;
  vectors: WordVectors;
  /** Computes contextual features for a table that comes without them. */
  encoder?: ContextEncoder;
}

/** Draft, memory, refine and gate: the part of tagging that every engine shares. */
export class Labeller {
  readonly labels: Labels;
  readonly #reach: number;
  readonly #gate?: Gate;
  readonly #weights: Weights;
  readonly #drafter: Drafter;
  readonly #masks: Inputs<Floats>[];
  readonly #contextWriter?: ContextWriter;
  readonly #encoder?: ContextEncoder;

  constructor(
    model: LabellerModel,
    private readonly runner: GraphRunner,
    readonly settings: LabelSettings,
  ) {
    const { manifest, vectors } = model;
    this.#reach = manifest.network.reach;
    this.#gate = manifest.gate;
    this.#weights = model.weights;
    this.#encoder = model.encoder;
    if (manifest.contextDims) this.#contextWriter = contextWriter(model.weights);
    this.labels = new Labels(manifest.types);
    this.#drafter = new Drafter(manifest, new Features(manifest, vectors), runner);
    this.#masks = Array.from(
      { length: settings.samples > 1 ? settings.samples : 0 },
      (_, sample) => variationalMasks(manifest, new Random(settings.seed + sample)),
    );
  }

  /** Only the `wanted` sentences are refined; the others just write to the memory. */
  async label(table: TokenTable, wanted: TokenRange[] = table.sentences): Promise<Labelling> {
    const drafts = await this.draft(table);
    const { threshold } = this.settings;
    const labelling: Labelling = {
      drafts,
      probabilities: drafts.probabilities.data.slice(),
      refined: new Map(),
    };
    if (this.#gate === "disagreement") labelling.disputed = disputedTokens(drafts);
    await this.refine(labelling, wanted, (token) => this.#isOpen(labelling, token, threshold));
    return labelling;
  }

  #isOpen({ drafts, disputed }: Labelling, token: number, threshold: number): boolean {
    return drafts.uncertainty[token] > threshold ||
      disputed?.has(token) === true && canOpen(threshold, this.labels.count);
  }

  /** Stage 1. */
  async draft(table: TokenTable, memory = this.settings.memory): Promise<Drafts> {
    const contexts = await this.#contextsOf(table);
    return await untilItFits(() =>
      this.#drafter.draft(table, { memory, contexts, masks: () => this.#masks })
    );
  }

  async #contextsOf(table: TokenTable): Promise<TokenContexts | undefined> {
    if (!this.#contextWriter) return undefined;
    const contexts = table.contexts ?? await this.#encoder?.encode(table);
    if (contexts) return new TokenContexts(table, contexts, this.#contextWriter);
    throw new Error(
      "it was trained on features from a file, so it needs each token's features too",
    );
  }

  /** Stage 2, for the tokens of `sentences` at which the gate `isOpen`. */
  protected refine(
    labelling: Labelling,
    sentences: readonly TokenRange[],
    isOpen: (token: number) => boolean,
  ): Promise<void> {
    const rows = rowsAround(sentences, isOpen, this.#reach);
    return untilItFits(async () => {
      const { limits, refineLimits = limits } = this.runner;
      for (const batch of batchByLength(rows, lengthOf, refineLimits)) {
        await this.#refineRows(batch, labelling, isOpen);
      }
    });
  }

  async #refineRows(
    rows: Row[],
    labelling: Labelling,
    isOpen: (token: number) => boolean,
  ): Promise<void> {
    const inputs = refineInputs(rows, labelling.drafts);
    const { probabilities, attention } = await this.runner.run("refine", inputs);
    const [, time, slots] = inputs.slots.shape;
    const { count } = this.labels;
    rows.forEach(({ start, own }, row) => {
      for (let token = own.start; token < own.end; token++) {
        if (!isOpen(token)) continue;
        const place = row * time + token - start;
        labelling.probabilities.set(rowOf(probabilities, place, count), token * count);
        labelling.refined.set(token, rowOf(attention, place, slots));
      }
    });
  }

  /**
   * One sentence's legal labels. A `threshold` above the labeller's own gives nearly what that gate
   * would have, and `Infinity` gives the drafts.
   */
  decode(labelling: Labelling, { start, end }: TokenRange, threshold = -Infinity): Int32Array {
    const { count } = this.labels;
    let gated = labelling.drafts.probabilities.data.subarray(start * count, end * count);
    let stage: Stage = "draft";
    for (let token = start; token < end; token++) {
      if (!labelling.refined.has(token) || !this.#isOpen(labelling, token, threshold)) continue;
      if (stage === "draft") gated = gated.slice();
      gated.set(rowOf(labelling.probabilities, token, count), (token - start) * count);
      stage = "refine";
    }
    return this.labels.decode(gated, this.#weights.get(transitionsName(stage))?.data);
  }
}
