// @ts-nocheck: AssemblyScript, which its own compiler checks.
// `embed` in network.ts: from what JavaScript knows of new word forms to their part of `x`.

import { CHARACTER_WIDTHS, FEATURES, FORM_LAYERS, LONGEST_ROW, size } from "./config.ts";
import { weightSize } from "./host.ts";
import { Linear } from "./linear.ts";
import { Layout, loadTable, loadVector, Matrix, zeros } from "./matrix.ts";
import { addScaled, copy, multiplyAdd, relu } from "./vectors.ts";

/** JavaScript describes up to `LONGEST_ROW` forms at a time, `NEW_FORM_BYTES` apart. */
@unmanaged
export class NewForm {
  /** The same for all forms that the memory takes for one word. */
  word: i32;
  isNeutral: i32;
  hasCapital: i32;
  casing: i32;
  /** This many character ids follow, with those of the word's start and end. */
  length: i32;
}

export const NEW_FORM_BYTES = usize(size("newFormBytes"));
export const newForms = zeros(usize(LONGEST_ROW) * NEW_FORM_BYTES);
/** JavaScript writes each new form's row of `draft.wordOffsets` at the start of its own. */
export const features = Matrix.of(LONGEST_ROW, FEATURES);

export function newFormAt(index: i32): NewForm {
  return changetype<NewForm>(newForms + usize(index) * NEW_FORM_BYTES);
}

const WORD = Layout.of(size("wordDims"));
const FILTERS = Layout.of(size("characterFilters"));
const CASING = Layout.of(size("casingDims"));

/** JavaScript writes a row of the word vectors here, packed as in model/vectors.ts. */
export const codes = zeros(WORD.bytes >> 3);

/** Adds that row to the vector of the new form at `index`. */
export function addVector(index: i32, scale: f32): void {
  const into = features.row(index), scales = f32x4.splat(scale), middle = f32x4.splat(7.5);
  for (let i: usize = 0; i < WORD.bytes; i += 16) {
    // Each lane moves its own four bits to the top, and from there to the bottom.
    const packed = i32x4.splat(load<u16>(codes + (i >> 3)));
    const four = i32x4.shr_u(i32x4.mul(packed, i32x4(1 << 28, 1 << 24, 1 << 20, 1 << 16)), 28);
    const values = f32x4.sub(f32x4.convert_i32x4_s(four), middle);
    v128.store(into + i, multiplyAdd(values, scales, v128.load(into + i)));
  }
  for (let i = WORD.count; i < WORD.width; i++) store<f32>(into + 4 * i, 0);
}

function lookUpTable(name: string, columns: Layout): Matrix {
  return loadTable(name, weightSize(name) / columns.count, columns);
}

/** A convolution as a sum of table rows: one for each character and each place in the window. */
class Filters {
  private responses: Matrix;
  private bias: usize;
  /** The rows of `responses` that one word needs, window after window. */
  private rows: StaticArray<usize>;

  constructor(private width: i32) {
    const dims = Layout.of(size("characterDims"), 1);
    const characters = lookUpTable("draft.characters", dims);
    const count = weightSize("draft.characters") / dims.count;
    const weight = Matrix.load(`draft.filters${width}.weight`, dims.times(width), FILTERS);
    const responses = Matrix.of(count * width, FILTERS);
    for (let character = 0; character < count; character++) {
      for (let i = 0; i < width * dims.count; i++) {
        const row = responses.row(character * width + i / dims.count);
        addScaled(row, weight.row(i), characters.at(character, i % dims.count), FILTERS.bytes);
      }
    }
    this.responses = responses;
    this.rows = new StaticArray<usize>(width * i32(NEW_FORM_BYTES >> 2));
    this.bias = loadVector(`draft.filters${width}.bias`, FILTERS);
  }

  /** A word shorter than the window repeats its last character, which marks its end. */
  pool(ids: usize, length: i32, into: usize): void {
    const rows = this.rows, width = this.width, terms = width * (max(0, length - width) + 1);
    for (let term = 0; term < terms; term++) {
      const i = term % width, id = load<i32>(ids + (usize(min(term / width + i, length - 1)) << 2));
      rows[term] = this.responses.row(id * width + i);
    }
    for (let column: usize = 0; column < FILTERS.bytes; column += 32) {
      let mostLeft = f32x4.splat(-Infinity), mostRight = mostLeft;
      for (let term = 0; term < terms;) {
        const end = term + width;
        let at = rows[term++] + column, left = v128.load(at), right = v128.load(at + 16);
        while (term < end) {
          at = rows[term++] + column;
          left = f32x4.add(left, v128.load(at)), right = f32x4.add(right, v128.load(at + 16));
        }
        mostLeft = f32x4.pmax(mostLeft, left), mostRight = f32x4.pmax(mostRight, right);
      }
      v128.store(into + column, f32x4.add(mostLeft, v128.load(this.bias + column)));
      v128.store(into + column, f32x4.add(mostRight, v128.load(this.bias + column, 16)), 16);
    }
  }
}

const filters = CHARACTER_WIDTHS.map<Filters>((width: i32) => new Filters(width));
const casings = CASING.count > 0 ? lookUpTable("draft.casings", CASING) : null;
const layers: Linear[] = [], outputs: Matrix[] = [];
for (let i = 0; i < FORM_LAYERS.length; i++) {
  const inputs = i == 0 ? FEATURES : Layout.of(FORM_LAYERS[i - 1]);
  layers.push(Linear.load(`draft.form${i}`, inputs, Layout.of(FORM_LAYERS[i])));
  outputs.push(Matrix.of(LONGEST_ROW, Layout.of(FORM_LAYERS[i])));
}

/** The rows of the first `count` new forms. They last until the next call. */
export function embed(count: i32): Matrix {
  for (let i = 0; i < count; i++) {
    const form = newFormAt(i), ids = changetype<usize>(form) + offsetof<NewForm>();
    let at = features.row(i) + WORD.bytes;
    for (let j = 0; j < filters.length; j++, at += FILTERS.bytes) {
      filters[j].pool(ids, form.length, at);
    }
    if (casings) copy(at, casings!.row(form.casing), CASING.bytes);
  }
  let x = features;
  for (let i = 0; i < layers.length; i++) {
    layers[i].apply(x, outputs[i], count);
    x = outputs[i];
    relu(x.data, usize(count) * x.stride);
  }
  return x;
}
