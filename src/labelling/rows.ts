import type { BatchLimits } from "../network/graphs.ts";
import { LONGEST_ROW } from "../network/network.ts";
import type { TokenRange } from "./tokens.ts";

/** One row of a batch: a sentence, or a window on a long one. */
export interface Row extends TokenRange {
  /** The tokens whose results come from this row. The others are only context. */
  own: TokenRange;
}

export type { BatchLimits };

/** The context that a window has on each side of its own tokens. */
export const ROW_MARGIN = 24;

export const lengthOf = ({ start, end }: TokenRange): number => end - start;

/** Every token is owned by exactly one row. Windows keep attention's cost linear in the length. */
export function rowsOf(sentences: readonly TokenRange[]): Row[] {
  const rows: Row[] = [];
  for (const sentence of sentences) {
    for (let next = sentence.start; next < sentence.end;) {
      const start = Math.max(sentence.start, next - ROW_MARGIN);
      const end = Math.min(sentence.end, start + LONGEST_ROW);
      const own = { start: next, end: end === sentence.end ? end : end - ROW_MARGIN };
      rows.push({ start, end, own });
      next = own.end;
    }
  }
  return rows;
}

/**
 * Rows that cover each token which `isWanted`, and `reach` tokens of its sentence on either side.
 * Stretches that touch become one.
 */
export function rowsAround(
  sentences: readonly TokenRange[],
  isWanted: (token: number) => boolean,
  reach: number,
): Row[] {
  const stretches: TokenRange[] = [];
  for (const sentence of sentences) {
    let last: TokenRange | undefined;
    for (let token = sentence.start; token < sentence.end; token++) {
      if (!isWanted(token)) continue;
      const start = Math.max(sentence.start, token - reach),
        end = Math.min(sentence.end, token + reach + 1);
      if (last && start <= last.end) last.end = end;
      else stretches.push(last = { start, end });
    }
  }
  return rowsOf(stretches);
}

/** Groups items of like length. Each batch starts with its longest. */
export function batchByLength<Item>(
  items: readonly Item[],
  length: (item: Item) => number,
  limits: BatchLimits,
): Item[][] {
  const batches: Item[][] = [];
  let batch: Item[] = [], longest = 0, padding = 0;
  for (const item of items.toSorted((a, b) => length(b) - length(a))) {
    padding += longest - length(item);
    const full = padding > limits.padding || (batch.length + 1) * longest > limits.tokens;
    if (batch.length === 0 || full) {
      batches.push(batch = []);
      longest = length(item);
      padding = 0;
    }
    batch.push(item);
  }
  return batches;
}
