import { type Floats, floats, type NdArray } from "../../network/ndarray.ts";

/** 7 bits, not 8: without VNNI, x86 adds pairs of 8-bit products in 16 bits, which would overflow. */
const LARGEST = 63;

export interface Quantised {
  codes: NdArray<Int8Array>;
  scales: Floats;
  zeroPoints: NdArray<Int8Array>;
}

/** Rounds matrices, [..., rows, columns], with one scale for each column. */
export function quantise({ shape, data }: Floats): Quantised {
  const [rows, columns] = shape.slice(-2);
  const scales = floats(...shape.slice(0, -2), columns);
  const codes = new Int8Array(data.length);
  for (let column = 0; column < scales.data.length; column++) {
    const first = (column - column % columns) * rows + column % columns,
      end = first + rows * columns;
    let largest = 0;
    for (let at = first; at < end; at += columns) largest = Math.max(largest, Math.abs(data[at]));
    const scale = scales.data[column] = largest / LARGEST || 1;
    for (let at = first; at < end; at += columns) codes[at] = Math.round(data[at] / scale);
  }
  const zeroPoints = { shape: scales.shape, data: new Int8Array(scales.data.length) };
  return { codes: { shape, data: codes }, scales, zeroPoints };
}
