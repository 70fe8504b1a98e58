import { graphInputs, type GraphName, graphOutputs } from "../../network/graphs.ts";
import type { NetworkConfig } from "../../network/architecture.ts";
import { type Floats, floats } from "../../network/ndarray.ts";
import { NORM_EPSILON, type Ops } from "../../network/ops.ts";
import { DIRECTIONS, type Weights } from "../../network/weights.ts";
import { GraphBuilder, int64s, type Value } from "./builder.ts";
import { ElementType } from "./protobuf.ts";
import { quantise } from "./quantise.ts";

/** ONNX orders the gates input, output, forget, cell: these are their places in our order. */
const GATE_ORDER = [0, 3, 1, 2];
/** Narrower products gain nothing from int8, and include the output layers, where it would hurt. */
const NARROWEST_QUANTISED = 64;
const TO_THE_END = Number.MAX_SAFE_INTEGER;

const OUTPUT_RANKS: Record<string, number> = { x: 2, hidden: 3, probabilities: 3, attention: 4 };

/** One of the network's graphs as an ONNX file. */
export function recordGraph(
  graph: GraphName,
  { config, weights, int8 }: { config: NetworkConfig; weights: Weights; int8: boolean },
): Uint8Array {
  // int8's scale comes from the whole batch, and `embed`'s rows are cached for other documents.
  const recorder = new Recorder(weights, int8 && graph !== "embed");
  const inputs = Object.entries(graphInputs(graph, config));
  const named = Object.fromEntries(inputs.map(([name]) => [name, name]));
  const outputs = Object.entries(graphOutputs<Value>(graph, recorder, config, named));
  return recorder.finish(
    graph,
    inputs.map(([name, { type, rank }]) => ({ name, type: ElementType[type], rank })),
    outputs.map(([name, value]) => ({
      name,
      value,
      type: ElementType.float,
      rank: OUTPUT_RANKS[name],
    })),
  );
}

class Recorder extends GraphBuilder implements Ops<Value> {
  constructor(private readonly weights: Weights, private readonly int8: boolean) {
    super();
  }

  weight(name: string): Floats {
    return this.weights.get(name)!;
  }

  constant(value: Floats): Value {
    return value;
  }

  gather(table: Value, indices: Value): Value {
    return this.node("Gather", [table, indices]);
  }

  project(x: Value, matrix: Value): Value {
    // A product of two constants is computed once, when the graph is loaded.
    const quantised = this.int8 && typeof x === "string" && typeof matrix !== "string" &&
      Math.min(...matrix.shape) >= NARROWEST_QUANTISED;
    if (!quantised) return this.node("MatMul", [x, matrix]);
    const { codes, scales } = quantise(matrix as Floats);
    return this.node("com.microsoft.DynamicQuantizeMatMul", [x, codes, scales]);
  }

  matmul(a: Value, b: Value, transposeB = false): Value {
    return this.node("MatMul", [a, transposeB ? this.transpose(b, [0, 1, 3, 2]) : b]);
  }

  add(a: Value, b: Value): Value {
    return this.node("Add", [a, b]);
  }

  mul(a: Value, b: Value): Value {
    return this.node("Mul", [a, b]);
  }

  scale(x: Value, factor: number): Value {
    return this.mul(x, { shape: [], data: Float32Array.of(factor) });
  }

  relu(x: Value): Value {
    return this.node("Relu", [x]);
  }

  concat(parts: Value[]): Value {
    return this.node("Concat", parts, { axis: -1 });
  }

  softmax(x: Value): Value {
    return this.node("Softmax", [x]);
  }

  layerNorm(x: Value, gain: Value, bias: Value): Value {
    return this.node("LayerNormalization", [x, gain, bias], { epsilon: { float: NORM_EPSILON } });
  }

  max(x: Value, axis: number): Value {
    return this.node("ReduceMax", [x], { axes: [axis], keepdims: 0 });
  }

  transpose(x: Value, order: number[]): Value {
    return this.node("Transpose", [x], { perm: order });
  }

  reshape(x: Value, shape: number[]): Value {
    return this.node("Reshape", [x, int64s(...shape)]);
  }

  relativeShift(scores: Value): Value {
    const twice = this.node("Shape", [scores], { start: 2 });
    const n = this.node("Div", [twice, int64s(2)]);
    const reshape = (x: Value, ...last: Value[]) =>
      this.node("Reshape", [x, this.node("Concat", [int64s(0, -1), ...last], { axis: 0 })]);
    const slice = (x: Value, from: Value, to: Value) =>
      this.node("Slice", [x, from, to, int64s(-1)]);
    // Read as rows one shorter, each row starts one place further left than the one above.
    const skewed = slice(reshape(scores, this.mul(twice, n)), n, int64s(TO_THE_END));
    return slice(reshape(skewed, n, this.add(twice, int64s(-1))), int64s(0), n);
  }

  bilstm(x: Value, lengths: Value, name: string, recurrentMask?: Value): Value {
    const [input, recurrent, bias] = ["input", "recurrent", "bias"].map((part) =>
      stackGates(DIRECTIONS.map((direction) => this.weight(`${name}.${direction}.${part}`)))
    ); // [2, rows, 4 × units]
    const units = recurrent.shape[1];
    // ONNX has a second bias, for the recurrent product.
    const biases = this.reshape(this.concat([bias, floats(...bias.shape)]), [2, -1]);
    const attributes = { direction: "bidirectional", hidden_size: units };

    let states: string;
    if (this.int8 && recurrentMask === undefined) {
      const [w, r] = [quantise(input), quantise(recurrent)];
      const scales = [w.scales, w.zeroPoints, r.scales, r.zeroPoints];
      const inputs = [x, w.codes, r.codes, biases, lengths, "", "", "", ...scales];
      states = this.node("com.microsoft.DynamicQuantizeLSTM", inputs, attributes);
    } else {
      const byGate = (matrices: Floats) => this.transpose(matrices, [0, 2, 1]);
      const masked = recurrentMask === undefined
        ? byGate(recurrent)
        : this.mul(byGate(recurrent), this.reshape(recurrentMask, [2, 1, units]));
      states = this.node("LSTM", [x, byGate(input), masked, biases, lengths], attributes);
    }
    return this.reshape(this.transpose(states, [0, 2, 1, 3]), [0, 0, 2 * units]);
  }

  dropout(x: Value): Value {
    return x;
  }
}

/** Both directions' matrices in one array, with their gates in ONNX's order. */
function stackGates(directions: Floats[]): Floats {
  const columns = directions[0].shape.at(-1)!,
    units = columns / 4,
    size = directions[0].data.length;
  const stacked = floats(directions.length, size / columns, columns);
  directions.forEach(({ data }, direction) => {
    for (let row = 0; row < size; row += columns) {
      GATE_ORDER.forEach((gate, place) => {
        const values = data.subarray(row + gate * units, row + (gate + 1) * units);
        stacked.data.set(values, direction * size + row + place * units);
      });
    }
  });
  return stacked;
}
