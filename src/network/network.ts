// DocL-NER (Gui et al., IJCAI 2020), from top to bottom. Shapes use B rows (sentences) of T tokens,
// L labels, D = the width of x, H = both LSTM directions, W = stage 2's width, M slots read.

import type { NetworkConfig } from "./architecture.ts";
import { type Floats, floats } from "./ndarray.ts";
import type { Ops } from "./ops.ts";

/** The most tokens in a row. */
export const LONGEST_ROW = 128;

export type Inputs<T> = Record<string, T>;

export class Network<T> {
  constructor(private readonly ops: Ops<T>, private readonly config: NetworkConfig) {}

  /** Word forms to `x = [word vector; character CNN; casing]`, through any form layers: [words, D]. */
  embed(inputs: Inputs<T>): T {
    const { ops, config } = this;
    const lookUp = (table: string, ids: T) => ops.gather(ops.weight(`draft.${table}`), ids);

    const parts = [ops.add(inputs.vectors, lookUp("wordOffsets", inputs.frequentWords))];
    for (const width of config.characterWidths) {
      const name = `draft.filters${width}`;
      const windows = ops.reshape(lookUp("characters", inputs[`windows${width}`]), [0, 0, -1]);
      const responses = ops.project(windows, ops.weight(`${name}.weight`)); // [words, positions, F]
      parts.push(ops.add(ops.max(responses, 1), ops.weight(`${name}.bias`)));
    }
    if (config.casingDims > 0) parts.push(lookUp("casings", inputs.casings));
    return (config.formLayers ?? []).reduce(
      (x, _, layer) => ops.relu(this.#linear(x, `draft.form${layer}`)),
      ops.concat(parts),
    );
  }

  /**
   * Stage 1, the variational BiLSTM: `x` [T, B, D] to `hidden` [T, B, H] and `logits` [T, B, L].
   * A mask has no time axis, so it is the same at every step. Without masks, dropout is off.
   */
  draft({ x, lengths, ...masks }: Inputs<T>): { hidden: T; logits: T } {
    const { ops } = this;
    const masked = (value: T, mask?: T) => mask === undefined ? value : ops.mul(value, mask);

    let hidden = x;
    for (let layer = 0; layer < this.config.lstmLayers; layer++) {
      const input = masked(hidden, masks[`inputMask${layer}`]);
      hidden = ops.bilstm(input, lengths, `draft.lstm${layer}`, masks[`recurrentMask${layer}`]);
    }
    return { hidden, logits: this.#linear(masked(hidden, masks.outputMask), "draft.output") };
  }

  /**
   * Stage 2, the two-channel Transformer: `x` [B, T, D] and `drafts` [B, T, L] to `logits`
   * [B, T, L], with the `attention` [B, T, 1, M] that each token paid to its memory slots.
   */
  refine(inputs: Inputs<T>): { logits: T; attention: T } {
    const { ops, config } = this;
    const last = config.layers - 1;

    let words = ops.dropout(this.#linear(inputs.x, "refine.input")); // [B, T, W]
    let labels = ops.project(inputs.drafts, ops.weight("refine.labels")); // [B, T, W]
    if (!config.sentenceLabels) labels = ops.scale(labels, 0);
    for (let layer = 0; layer < last; layer++) words = this.#wordLayer(words, layer, inputs);

    const query = this.#norm(words, "refine.memory.norm");
    const read = this.#readMemory(query, inputs);
    if (config.documentContext) {
      words = this.#fuse(words, ops.concat([query, read.context]), "refine.fuseContext");
    }
    if (config.documentLabels) {
      labels = this.#fuse(labels, ops.concat([labels, read.labels]), "refine.fuseLabels");
    }

    if (config.sentenceLabels) {
      const asking = this.#norm(words, `refine.layer${last}.attentionNorm`);
      labels = ops.add(labels, this.#attend(asking, labels, "refine.labelAttention", inputs));
    }
    words = this.#norm(this.#wordLayer(words, last, inputs), "refine.outputNorm");
    const logits = this.#linear(ops.dropout(ops.concat([words, labels])), "refine.output");
    return { logits, attention: read.attention };
  }

  /**
   * `slots` [B, T, M] points into `keys` [slots, H] and `values` [slots, L], and `slotBias` rules
   * out unused places. A token with nothing to read points at a slot of zeros and has `alone`
   * [B, T, 1] set, which adds the learned default.
   */
  #readMemory(query: T, inputs: Inputs<T>): { context: T; labels: T; attention: T } {
    const { ops } = this;
    const keys = ops.gather(inputs.keys, inputs.slots); // [B, T, M, H]
    const values = ops.gather(inputs.values, inputs.slots); // [B, T, M, L]
    // q · W k as (q W) · k: one product for each token, not one for each slot.
    const address = ops.project(query, ops.weight("refine.memory.address"));
    const scores = ops.matmul(ops.reshape(address, [0, 0, 1, -1]), keys, true);
    const attention = ops.softmax(
      ops.add(ops.scale(scores, this.config.width ** -0.5), inputs.slotBias),
    );
    const average = (slots: T) => ops.reshape(ops.matmul(attention, slots), [0, 0, -1]);
    const orDefault = (read: T, name: string) =>
      ops.dropout(ops.add(read, ops.mul(inputs.alone, ops.weight(`refine.memory.${name}`))));
    return {
      context: orDefault(average(keys), "noContext"),
      labels: orDefault(ops.project(average(values), ops.weight("refine.labels")), "noLabel"),
      attention,
    };
  }

  #fuse(channel: T, joined: T, name: string): T {
    return this.ops.add(channel, this.#linear(joined, name));
  }

  #wordLayer(words: T, layer: number, inputs: Inputs<T>): T {
    const { ops } = this;
    const name = `refine.layer${layer}`;
    const normed = this.#norm(words, `${name}.attentionNorm`);
    words = ops.add(words, this.#attend(normed, normed, `${name}.attention`, inputs));
    const inner = ops.relu(this.#linear(this.#norm(words, `${name}.feedNorm`), `${name}.feedIn`));
    return ops.add(words, ops.dropout(this.#linear(inner, `${name}.feedOut`)));
  }

  /**
   * Transformer-XL's attention: `A[i, j] = (q[i] + u) · k[j] + (q[i] + v) · Wr R[j − i]`.
   * `distances` [2T] picks the rows of R for −T to T − 1, and `paddingBias` is [B, 1, T].
   */
  #attend(asking: T, answering: T, name: string, { distances, paddingBias }: Inputs<T>): T {
    const { ops, config: { heads, width } } = this;
    const size = width / heads;
    const weight = (part: string) => ops.weight(`${name}.${part}`);
    const byHead = (x: T, part: string) =>
      ops.transpose(ops.reshape(ops.project(x, weight(part)), [0, 0, heads, size]), [2, 0, 1, 3]);

    const queries = byHead(asking, "query"); // [heads, B, T, size]
    const byContent = ops.matmul(ops.add(queries, weight("u")), byHead(answering, "key"), true);
    const table = ops.project(ops.constant(sinusoids(width)), weight("distance"));
    const relative = ops.reshape(ops.gather(table, distances), [0, heads, size]);
    const byDistance = ops.relativeShift(ops.matmul(
      ops.reshape(ops.add(queries, weight("v")), [heads, -1, size]),
      ops.transpose(relative, [1, 2, 0]),
    )); // [heads, B, T, T]
    const scores = ops.add(ops.scale(ops.add(byContent, byDistance), size ** -0.5), paddingBias);
    const mixed = ops.matmul(ops.softmax(scores), byHead(answering, "value"));
    const joined = ops.reshape(ops.transpose(mixed, [1, 2, 0, 3]), [0, 0, width]);
    return ops.dropout(this.#linear(joined, `${name}.output`));
  }

  #linear(x: T, name: string): T {
    const { ops } = this;
    return ops.add(ops.project(x, ops.weight(`${name}.weight`)), ops.weight(`${name}.bias`));
  }

  #norm(x: T, name: string): T {
    const { ops } = this;
    return ops.layerNorm(x, ops.weight(`${name}.gain`), ops.weight(`${name}.bias`));
  }
}

const sinusoidTables = new Map<number, Floats>();

/** R, [2 × LONGEST_ROW, width]: row r encodes the distance r − LONGEST_ROW. */
export function sinusoids(width: number): Floats {
  let table = sinusoidTables.get(width);
  if (table) return table;
  table = floats(2 * LONGEST_ROW, width);
  for (let at = 0; at < table.data.length; at += 2) {
    const angle = (Math.floor(at / width) - LONGEST_ROW) * 1000 ** (-(at % width) / width);
    table.data[at] = Math.sin(angle);
    table.data[at + 1] = Math.cos(angle);
  }
  sinusoidTables.set(width, table);
  return table;
}
