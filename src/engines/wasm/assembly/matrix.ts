// @ts-nocheck: AssemblyScript, which its own compiler checks.
// Rows of floats, padded with zeros to whole vectors so that no loop needs a scalar tail.

import { readWeight } from "./host.ts";

export function roundUp(value: i32, multiple: i32): i32 {
  return (value + multiple - 1) / multiple * multiple;
}

/** Memory that lasts as long as the instance. */
export function zeros(bytes: usize): usize {
  const data = heap.alloc(bytes);
  memory.fill(data, 0, bytes);
  return data;
}

/** Where the network's values lie in a padded row. */
export class Layout {
  constructor(public places: i32[], public width: i32) {}

  static of(count: i32, multiple: i32 = 8): Layout {
    const places = new Array<i32>(count);
    for (let i = 0; i < count; i++) places[i] = i;
    return new Layout(places, roundUp(count, multiple));
  }

  get count(): i32 {
    return this.places.length;
  }

  get bytes(): usize {
    return usize(this.width) << 2;
  }

  /** Side by side, as `concat` puts them. */
  and(other: Layout): Layout {
    const places = this.places.concat(other.places);
    for (let i = this.count; i < places.length; i++) places[i] += this.width;
    return new Layout(places, this.width + other.width);
  }

  times(count: i32): Layout {
    return count == 1 ? this : this.and(this.times(count - 1));
  }
}

export class Matrix {
  /** `bytes` is the length of a row, and `stride` the distance from one to the next. */
  constructor(public data: usize, public bytes: usize, public stride: usize) {}

  static of(rows: i32, columns: Layout): Matrix {
    return new Matrix(zeros(usize(rows) * columns.bytes), columns.bytes, columns.bytes);
  }

  /** A weight of shape [rows, columns]. */
  static load(name: string, rows: Layout, columns: Layout): Matrix {
    const matrix = Matrix.of(rows.width, columns);
    const stored = heap.alloc(usize(rows.count * columns.count) << 2);
    readWeight(name, stored);
    for (let row = 0; row < rows.count; row++) {
      spread(stored + (usize(row * columns.count) << 2), columns, matrix.row(rows.places[row]));
    }
    heap.free(stored);
    return matrix;
  }

  row(index: i32): usize {
    return this.data + usize(index) * this.stride;
  }

  at(row: i32, column: i32): f32 {
    return load<f32>(this.row(row) + (usize(column) << 2));
  }

  /** A view of `part`, which starts `offset` bytes into each row. */
  columns(offset: usize, part: Layout): Matrix {
    return new Matrix(this.data + offset, part.bytes, this.stride);
  }
}

function spread(values: usize, layout: Layout, into: usize): void {
  const places = layout.places;
  for (let i = 0; i < places.length; i++) {
    store<f32>(into + (usize(places[i]) << 2), load<f32>(values + (usize(i) << 2)));
  }
}

/** A weight whose rows are looked up by number. */
export function loadTable(name: string, rows: i32, columns: Layout): Matrix {
  return Matrix.load(name, Layout.of(rows, 1), columns);
}

export function loadVector(name: string, layout: Layout): usize {
  return loadTable(name, 1, layout).data;
}
