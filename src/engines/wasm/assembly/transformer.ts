// @ts-nocheck: AssemblyScript, which its own compiler checks.
// Stage 2's parts. They work on a batch of short rows of tokens, laid end to end.

import { CHANNEL, LONGEST_ROW, size } from "./config.ts";
import { setting } from "./host.ts";
import { Linear } from "./linear.ts";
import { Layout, loadTable, loadVector, Matrix, zeros } from "./matrix.ts";
import { add, addScaled, copy, dot, fill, multiplyAdd, relu } from "./vectors.ts";
import { softmax, sumOfLanes } from "./vectors.ts";

const EPSILON = f32(setting("normEpsilon"));
const HEADS = size("heads");
const HEAD = Layout.of(CHANNEL.count / HEADS), BY_HEAD = HEAD.times(HEADS);
const INNER = Layout.of(size("feedForward"));

/** The positions of a batch for which a result is computed. */
export class Askers {
  count: i32 = 0;
  positions: StaticArray<i32> = new StaticArray<i32>(LONGEST_ROW);
  /** For each, the positions of its row. */
  starts: StaticArray<i32> = new StaticArray<i32>(LONGEST_ROW);
  ends: StaticArray<i32> = new StaticArray<i32>(LONGEST_ROW);

  push(position: i32, start: i32, end: i32): void {
    this.positions[this.count] = position;
    this.starts[this.count] = start;
    this.ends[this.count++] = end;
  }

  /** Their rows of `all`, one after another. */
  gather(all: Matrix, into: Matrix): void {
    for (let i = 0; i < this.count; i++) copy(into.row(i), all.row(this.positions[i]), all.bytes);
  }
}

const queries = Matrix.of(LONGEST_ROW, BY_HEAD), mixed = Matrix.of(LONGEST_ROW, BY_HEAD);
const keys = Matrix.of(LONGEST_ROW, BY_HEAD), values = Matrix.of(LONGEST_ROW, BY_HEAD);
const normed = Matrix.of(LONGEST_ROW, CHANNEL), change = Matrix.of(LONGEST_ROW, CHANNEL);
const inner = Matrix.of(LONGEST_ROW, INNER), scores = zeros(usize(LONGEST_ROW) << 2);
const byContent = zeros(BY_HEAD.bytes), byDistance = zeros(BY_HEAD.bytes);
const sinusoids = loadTable("sinusoids", 2 * LONGEST_ROW, CHANNEL);
/** 1 for each value of a channel, and 0 for its padding. */
const present = zeros(CHANNEL.bytes);
for (let i = 0; i < CHANNEL.count; i++) store<f32>(present + 4 * i, 1);

/** `channel += layer(input)`. */
export function addLinear(channel: Matrix, layer: Linear, input: Matrix, count: i32): void {
  layer.apply(input, change, count);
  for (let i = 0; i < count; i++) add(channel.row(i), change.row(i), CHANNEL.bytes);
}

export class Norm {
  private gain: usize;
  private bias: usize;

  constructor(name: string) {
    this.gain = loadVector(`${name}.gain`, CHANNEL);
    this.bias = loadVector(`${name}.bias`, CHANNEL);
  }

  apply(input: Matrix, output: Matrix, count: i32): void {
    for (let i = 0; i < count; i++) this.applyToRow(input.row(i), output.row(i));
  }

  private applyToRow(row: usize, into: usize): void {
    const bytes = CHANNEL.bytes, width = f32(CHANNEL.count);
    const mean = f32x4.splat(dot(row, present, bytes) / width);
    let squares = f32x4.splat(0);
    for (let i: usize = 0; i < bytes; i += 16) {
      const centred = f32x4.mul(f32x4.sub(v128.load(row + i), mean), v128.load(present + i));
      v128.store(into + i, centred);
      squares = multiplyAdd(centred, centred, squares);
    }
    const factor = f32x4.splat(1 / sqrt(sumOfLanes(squares) / width + EPSILON));
    for (let i: usize = 0; i < bytes; i += 16) {
      const scaled = f32x4.mul(v128.load(into + i), factor);
      v128.store(into + i, multiplyAdd(scaled, v128.load(this.gain + i), v128.load(this.bias + i)));
    }
  }
}

/** Transformer-XL's: `A[i, j] = (q[i] + u) · k[j] + (q[i] + v) · Wr R[j − i]`. */
export class Attention {
  private query: Linear;
  private key: Linear;
  private value: Linear;
  private output: Linear;
  private u: usize;
  private v: usize;
  /** `Wr R`, by distance plus `LONGEST_ROW`. */
  private relative: Matrix = Matrix.of(2 * LONGEST_ROW, BY_HEAD);

  constructor(name: string) {
    this.query = Linear.projection(`${name}.query`, CHANNEL, BY_HEAD);
    this.key = Linear.projection(`${name}.key`, CHANNEL, BY_HEAD);
    this.value = Linear.projection(`${name}.value`, CHANNEL, BY_HEAD);
    this.output = Linear.load(`${name}.output`, BY_HEAD, CHANNEL);
    this.u = loadVector(`${name}.u`, BY_HEAD);
    this.v = loadVector(`${name}.v`, BY_HEAD);
    Linear.projection(`${name}.distance`, CHANNEL, BY_HEAD)
      .apply(sinusoids, this.relative, 2 * LONGEST_ROW);
  }

  /** `asking` and `channel` have a row for each asker, and `answering` one for each position. */
  addTo(channel: Matrix, askers: Askers, asking: Matrix, answering: Matrix, positions: i32): void {
    this.query.apply(asking, queries, askers.count);
    this.key.apply(answering, keys, positions);
    this.value.apply(answering, values, positions);
    for (let i = 0; i < askers.count; i++) {
      this.mix(queries.row(i), askers.positions[i], askers.starts[i], askers.ends[i], mixed.row(i));
    }
    addLinear(channel, this.output, mixed, askers.count);
  }

  private mix(query: usize, position: i32, start: i32, end: i32, into: usize): void {
    const bytes = BY_HEAD.bytes, headBytes = HEAD.bytes, scale: f32 = 1 / sqrt(f32(HEAD.count));
    copy(byContent, query, bytes);
    add(byContent, this.u, bytes);
    copy(byDistance, query, bytes);
    add(byDistance, this.v, bytes);
    fill(into, 0, bytes);
    for (let head: usize = 0; head < bytes; head += headBytes) {
      for (let j = start; j < end; j++) {
        const relative = this.relative.row(LONGEST_ROW + j - position);
        const score = dot(byContent + head, keys.row(j) + head, headBytes) +
          dot(byDistance + head, relative + head, headBytes);
        store<f32>(scores + 4 * (j - start), score * scale);
      }
      softmax(scores, end - start);
      for (let j = start; j < end; j++) {
        addScaled(
          into + head,
          values.row(j) + head,
          load<f32>(scores + 4 * (j - start)),
          headBytes,
        );
      }
    }
  }
}

export class WordLayer {
  attentionNorm: Norm;
  attention: Attention;
  private feedNorm: Norm;
  private feedIn: Linear;
  private feedOut: Linear;

  constructor(name: string) {
    this.attentionNorm = new Norm(`${name}.attentionNorm`);
    this.attention = new Attention(`${name}.attention`);
    this.feedNorm = new Norm(`${name}.feedNorm`);
    this.feedIn = Linear.load(`${name}.feedIn`, CHANNEL, INNER);
    this.feedOut = Linear.load(`${name}.feedOut`, INNER, CHANNEL);
  }

  feedForward(words: Matrix, count: i32): void {
    this.feedNorm.apply(words, normed, count);
    this.feedIn.apply(normed, inner, count);
    relu(inner.data, usize(count) * inner.stride);
    addLinear(words, this.feedOut, inner, count);
  }
}
