// BERT (Devlin et al., 2019) and RoBERTa (Liu et al., 2019) as an ONNX graph, from the hub's files.

import { z } from "../../deps/zod.ts";
import { type Floats, floats } from "../../network/ndarray.ts";
import type { StoredArray } from "../../model/safetensors.ts";
import { GraphBuilder, type Value } from "../onnx/builder.ts";
import { ElementType } from "../onnx/protobuf.ts";
import { quantise } from "../onnx/quantise.ts";

/** GELU is never below −0.17, so this and the largest value bound a piece's values. */
const MIN_PEAK: Floats = { shape: [], data: Float32Array.of(0.17) };

const size = z.int().positive();

/** What docl reads of an encoder's `config.json`. */
export const encoderConfigSchema = z.object({
  model_type: z.enum(["bert", "roberta", "xlm-roberta"]),
  hidden_act: z.literal("gelu").default("gelu"),
  position_embedding_type: z.literal("absolute").default("absolute"),
  hidden_size: size,
  num_attention_heads: size,
  num_hidden_layers: size,
  max_position_embeddings: size,
  layer_norm_eps: z.number().default(1e-12),
  pad_token_id: z.int().nonnegative().default(1),
});

export type EncoderConfig = z.infer<typeof encoderConfigSchema>;

/** RoBERTa counts positions from one past its padding id. */
export function firstPosition(config: EncoderConfig): number {
  return config.model_type === "bert" ? 0 : config.pad_token_id + 1;
}

export interface EncoderGraphOptions {
  config: EncoderConfig;
  /** The layers whose outputs are averaged, from 1. Those above the highest are not run. */
  layers: readonly number[];
  int8: boolean;
}

/** `pieces` and `positions`, [1, n], to `states` [1, n, hidden]. */
export function recordEncoder(
  arrays: Map<string, StoredArray>,
  options: EncoderGraphOptions,
): Uint8Array {
  const graph = new EncoderGraph(arrays, options);
  const input = (name: string) => ({ name, type: ElementType.int, rank: 2 });
  const states = { name: "states", type: ElementType.float, rank: 3, value: graph.states() };
  return graph.finish("encoder", [input("pieces"), input("positions")], [states]);
}

class EncoderGraph extends GraphBuilder {
  readonly #arrays = new Map<string, StoredArray>();

  constructor(arrays: Map<string, StoredArray>, private readonly options: EncoderGraphOptions) {
    super();
    for (const [name, array] of arrays) {
      // Checkpoints differ in their prefix, and older ones in what they call a norm's weights.
      const plain = name.replace(/^(bert|roberta)\./, "");
      this.#arrays.set(plain.replace(/gamma$/, "weight").replace(/beta$/, "bias"), array);
    }
  }

  states(): Value {
    const { layers } = this.options, outputs = [this.#embed()];
    for (let layer = 0; layer < Math.max(...layers); layer++) {
      outputs.push(this.#layer(outputs[layer], `encoder.layer.${layer}`));
    }
    return this.node("Mean", layers.map((layer) => outputs[layer]));
  }

  #embed(): Value {
    const table = (name: string) => this.#weight(`embeddings.${name}_embeddings.weight`);
    const words = table("word"), types = table("token_type");
    const stored = this.options.int8 ? { ...words, data: new Float16Array(words.data) } : words;
    const pieces = this.node("Cast", [this.node("Gather", [stored, "pieces"])], {
      to: ElementType.float,
    });
    const firstType = { shape: [types.shape[1]], data: types.data.subarray(0, types.shape[1]) };
    const places = this.node("Add", [
      this.node("Gather", [table("position"), "positions"]),
      firstType,
    ]);
    return this.#addAndNorm(pieces, places, "embeddings");
  }

  #layer(x: Value, name: string): Value {
    const attended = this.node(
      "com.microsoft.MultiHeadAttention",
      ["query", "key", "value"].map((part) => this.#linear(x, `${name}.attention.self.${part}`)),
      { num_heads: this.options.config.num_attention_heads },
    );
    const mixed = this.#linear(attended, `${name}.attention.output.dense`);
    x = this.#addAndNorm(mixed, x, `${name}.attention.output`);
    const inner = this.node("com.microsoft.Gelu", [this.#linear(x, `${name}.intermediate.dense`)]);
    const output = this.#linear(inner, `${name}.output.dense`, { byPiece: true });
    return this.#addAndNorm(output, x, `${name}.output`);
  }

  /**
   * int8 has one scale for a whole input, and in the feed-forward block a few pieces have values
   * that dwarf all others. `byPiece` brings each piece to the same size first.
   */
  #linear(x: Value, name: string, { byPiece = false } = {}): Value {
    const matrix = transposed(this.#weight(`${name}.weight`)), bias = this.#weight(`${name}.bias`);
    if (!this.options.int8) return this.node("Add", [this.node("MatMul", [x, matrix]), bias]);
    const { codes, scales } = quantise(matrix);
    const multiply = (x: Value, ...rest: Value[]) =>
      this.node("com.microsoft.DynamicQuantizeMatMul", [x, codes, scales, ...rest]);
    if (!byPiece) return multiply(x, "", bias);
    const peak = this.node("Max", [this.node("ReduceMax", [x], { axes: [-1] }), MIN_PEAK]);
    return this.node("Add", [
      this.node("Mul", [multiply(this.node("Div", [x, peak])), peak]),
      bias,
    ]);
  }

  #addAndNorm(x: Value, skip: Value, name: string): Value {
    const weights = ["weight", "bias"].map((part) => this.#weight(`${name}.LayerNorm.${part}`));
    const epsilon = { float: this.options.config.layer_norm_eps };
    return this.node("com.microsoft.SkipLayerNormalization", [x, skip, ...weights], { epsilon });
  }

  #weight(name: string): Floats {
    const array = this.#arrays.get(name);
    if (!array || array.data instanceof Uint8Array) {
      throw new Error(`its weights have no "${name}" in float32 or float16`);
    }
    const { shape, data } = array;
    return { shape, data: data instanceof Float32Array ? data : new Float32Array(data) };
  }
}

function transposed({ shape: [rows, columns], data }: Floats): Floats {
  const result = floats(columns, rows);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      result.data[column * rows + row] = data[row * columns + column];
    }
  }
  return result;
}
