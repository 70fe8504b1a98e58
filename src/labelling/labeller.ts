import { Labels } from "../network/labels.ts";
import { variationalMasks } from "../network/masks.ts";
import { rowOf } from "../network/ndarray.ts";
import { formWidth, type Stage, transitionsName, type Weights } from "../network/weights.ts";
import { Random } from "../random.ts";
import { type ContextEncoder, type ContextWriter, contextWriter } from "./context.ts";
import { canOpen, disputedTokens, type Gate } from "./gate.ts";
import { GraphInference } from "./graph_inference.ts";
import { TokenContexts } from "./inputs.ts";
import { SpanReader } from "./spans.ts";
import type {
  Drafted,
  Inference,
  LabellerModel,
  Labelling,
  LabelSettings,
  Runner,
  ScoredSpan,
  SentenceToLabel,
} from "./inference.ts";
import { type TokenRange, TokenTable } from "./tokens.ts";

export type { LabellerModel, Labelling, LabelSettings };

/** Draft, memory, gate, refine and decode, on any engine. */
export class Labeller {
  readonly labels: Labels;
  readonly #inference: Inference;
  readonly #gate?: Gate;
  readonly #weights: Weights;
  readonly #contextWriter?: ContextWriter;
  readonly #encoder?: ContextEncoder;

  constructor(model: LabellerModel, runner: Runner, readonly settings: LabelSettings) {
    const { manifest } = model;
    if (manifest.screen && manifest.screen.weights.length !== formWidth(manifest)) {
      throw new Error(
        `its screen needs ${formWidth(manifest)} weights, one for each value of a form`,
      );
    }
    this.#gate = manifest.gate;
    this.#weights = model.weights;
    this.#encoder = model.encoder;
    if (manifest.contextDims) this.#contextWriter = contextWriter(model.weights);
    this.labels = new Labels(manifest.types);
    const masks = Array.from(
      { length: settings.samples > 1 ? settings.samples : 0 },
      (_, sample) => variationalMasks(manifest, new Random(settings.seed + sample)),
    );
    this.#inference = "inference" in runner
      ? runner.inference(model, settings, masks)
      : new GraphInference(model, runner, masks);
  }

  /** The mentions in the wanted sentences, in order. */
  async spans(sentences: readonly SentenceToLabel[], explain = false): Promise<ScoredSpan[]> {
    if (this.#inference.spans && !explain && !this.#contextWriter) {
      return this.#inference.spans(sentences);
    }
    return await this.spansByLabelling(sentences, explain);
  }

  protected async spansByLabelling(
    sentences: readonly SentenceToLabel[],
    explain: boolean,
  ): Promise<ScoredSpan[]> {
    const documents = [...Map.groupBy(sentences, ({ document }) => document).values()];
    const given = sentences.flatMap(({ context }) => context ?? []);
    const table = new TokenTable(
      documents.map((all) => all.map(({ tokens }) => tokens.map(({ form }) => form))),
      given.length === sentences.length ? given : undefined,
    );
    const wanted = [...sentences.keys()].filter((i) => sentences[i].isWanted);
    const labelling = await this.label(table, wanted.map((i) => table.sentences[i]));
    const reader = new SpanReader(this, labelling);
    return wanted.flatMap((i) => reader.spansOf(i, explain));
  }

  /** Only the `wanted` sentences are refined; the others just write to the memory. */
  async label(table: TokenTable, wanted: TokenRange[] = table.sentences): Promise<Labelling> {
    const drafts = await this.draft(table), { threshold } = this.settings;
    const labelling: Labelling = {
      drafts,
      probabilities: drafts.probabilities.data.slice(),
      refined: new Map(),
    };
    if (this.#gate === "disagreement") labelling.disputed = disputedTokens(drafts);
    await drafts.refine(wanted, (token) => this.#isOpen(labelling, token, threshold), labelling);
    return labelling;
  }

  #isOpen({ drafts, disputed }: Labelling, token: number, threshold: number): boolean {
    return drafts.uncertainty[token] > threshold ||
      disputed?.has(token) === true && canOpen(threshold, this.labels.count);
  }

  /** Stage 1. */
  async draft(table: TokenTable, memory = this.settings.memory): Promise<Drafted> {
    return await this.#inference.draft(table, memory, await this.#contextsOf(table));
  }

  async #contextsOf(table: TokenTable): Promise<TokenContexts | undefined> {
    if (!this.#contextWriter) return undefined;
    const contexts = table.contexts ?? await this.#encoder?.encode(table);
    if (contexts) return new TokenContexts(table, contexts, this.#contextWriter);
    throw new Error(
      "it was trained on features from a file, so it needs each token's features too",
    );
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
