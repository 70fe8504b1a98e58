import type { Row } from "../../labelling/rows.ts";

export interface WindowLimits {
  /** The most pieces in one window. */
  longest: number;
  /** The context on each side of a window's own pieces. It is under half of `longest`. */
  margin: number;
}

/** Overlapping windows of even length, in which each of `length` pieces is owned exactly once. */
export function windowsOver(length: number, { longest, margin }: WindowLimits): Row[] {
  const count = Math.ceil(length / (length <= longest ? longest : longest - 2 * margin));
  const border = (i: number) => Math.floor(length * i / count);
  return Array.from({ length: count }, (_, i) => {
    const own = { start: border(i), end: border(i + 1) };
    return { start: Math.max(0, own.start - margin), end: Math.min(length, own.end + margin), own };
  });
}
