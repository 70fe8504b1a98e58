/** A dense array in row-major order, as engines take it and files hold it. */
export interface NdArray<Data = Float32Array | Int32Array> {
  shape: number[];
  data: Data;
}

export type Floats = NdArray<Float32Array>;

export function sizeOf(shape: readonly number[]): number {
  return shape.reduce((size, length) => size * length, 1);
}

export function floats(...shape: number[]): Floats {
  return { shape, data: new Float32Array(sizeOf(shape)) };
}

export function ints(...shape: number[]): NdArray<Int32Array> {
  return { shape, data: new Int32Array(sizeOf(shape)) };
}

/** A view of one row of a matrix that is `width` wide. */
export function rowOf(matrix: Float32Array, row: number, width: number): Float32Array {
  return matrix.subarray(row * width, (row + 1) * width);
}
