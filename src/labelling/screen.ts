// The screen spares stage 1 the stretches that cannot hold a name. It judges word forms, whatever
// their context, so it costs a product only when a form is new.

import type { Screen } from "../network/architecture.ts";
import type { TokenRange } from "./tokens.ts";

export function mayBeName(form: Float32Array, { weights, bias }: Screen): boolean {
  return weights.reduce((sum, weight, i) => sum + weight * form[i], bias) > 0;
}

export function hasCapital(form: string): boolean {
  return form !== form.toLowerCase();
}

/**
 * The part of a sentence that stage 1 labels. The rest is O, and its slots' keys are zeros. In a
 * sentence with no capital, any word may be in a name.
 */
export function screenedRange(
  sentence: TokenRange,
  margin: number,
  { passes, hasCapital }: Record<"passes" | "hasCapital", (token: number) => boolean>,
): TokenRange {
  let { start, end } = sentence, capital = start;
  while (capital < end && !hasCapital(capital)) capital++;
  if (capital === end) return sentence;
  while (start < end && !passes(start)) start++;
  while (start < end && !passes(end - 1)) end--;
  if (start === end) return { start, end };
  return {
    start: Math.max(sentence.start, start - margin),
    end: Math.min(sentence.end, end + margin),
  };
}
