// What a labeller needs of an engine. The wasm engine does both stages itself. For the others,
// `GraphInference` makes batches, and keeps the memory.

import type { Architecture, Screen } from "../network/architecture.ts";
import type { GraphRunner } from "../network/graphs.ts";
import type { Inputs } from "../network/network.ts";
import type { Floats } from "../network/ndarray.ts";
import type { Weights } from "../network/weights.ts";
import type { WordVectors } from "../model/vectors.ts";
import type { ContextEncoder } from "./context.ts";
import type { Gate } from "./gate.ts";
import type { TokenContexts } from "./inputs.ts";
import type { Memory } from "./memory.ts";
import type { TokenRange, TokenTable } from "./tokens.ts";

export interface LabellerModel {
  manifest: Architecture & { gate?: Gate; screen?: Screen; languages?: string[] };
  weights: Weights;
  vectors: WordVectors;
  /** Computes contextual features for a table that comes without them. */
  encoder?: ContextEncoder;
}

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
  drafts: Drafted;
  /** [tokens, L]: stage 2's where the gate opened, and the draft elsewhere. */
  probabilities: Float32Array;
  /** For each token that stage 2 decided, its attention to what `drafts.memory.read` lists. */
  refined: Map<number, Float32Array>;
  /** With the `disagreement` gate, the tokens that it lets through whatever their entropy. */
  disputed?: Set<number>;
  /** In a cascade, the sentences that the accurate tier decided. */
  escalated?: Set<TokenRange>;
}

/** Stage 1's results. */
export interface Drafted {
  table: TokenTable;
  /** [tokens, L]. */
  probabilities: Floats;
  /** The entropy of each token's draft, in nats. */
  uncertainty: Float32Array;
  memory: Memory;
  /** Stage 2, over `probabilities` as they are now, for the tokens at which the gate `isOpen`. */
  refine(
    sentences: readonly TokenRange[],
    isOpen: (token: number) => boolean,
    into: Pick<Labelling, "probabilities" | "refined">,
  ): Promise<void>;
}

/** A sentence to read. Those of one document follow one another. */
export interface SentenceToLabel {
  tokens: readonly { form: string }[];
  document: number;
  /** One that is not wanted only writes to the memory. */
  isWanted: boolean;
  /** Its contextual features, if the user gives them. */
  context?: Float32Array;
}

/** A mention, with its scores. Positions count the tokens of its sentence. */
export interface ScoredSpan {
  sentence: number;
  start: number;
  end: number;
  type: string;
  /** Only if stage 2 decided any of its tokens: the drafts' type, or O. */
  draftType: string | undefined;
  /** The least probability among its tokens' labels, after the gate and in the drafts. */
  weakest: number;
  weakestDraft: number;
  /** The largest entropy among its tokens' drafts. */
  uncertainty: number;
  /** In a cascade. */
  isEscalated?: boolean;
  /** The other occurrences that the memory read for it. */
  reads?: { sentence: number; position: number; draftType: string; weight: number }[];
}

export interface Inference {
  draft(table: TokenTable, memory: number, contexts?: TokenContexts): Promise<Drafted>;
  /** Both stages, the gate and decoding in one go, for a model with no contextual features. */
  spans?(sentences: readonly SentenceToLabel[]): ScoredSpan[];
}

export interface InferenceRunner {
  /** `masks` has one set for each Monte Carlo sample, or none. */
  inference(model: LabellerModel, settings: LabelSettings, masks: Inputs<Floats>[]): Inference;
}

export type Runner = GraphRunner | InferenceRunner;
