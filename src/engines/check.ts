import type { Model } from "../model/model.ts";
import type { Runner } from "../labelling/inference.ts";
import { Labeller } from "../labelling/labeller.ts";
import { TokenTable } from "../labelling/tokens.ts";
import type { Precision } from "./engine_name.ts";
import reference from "./reference.json" with { type: "json" };
import { SEEDED_DOCUMENT, seededModel } from "./seeded_model.ts";

/** The most that a label's probability may differ from the reference. */
export const TOLERANCES: Record<Precision, number> = { float32: 1e-4, int8: 0.02 };

/** An engine ran, but what it computed is wrong. */
export class WrongResultError extends Error {
  override name = "WrongResultError";
}

type Open = (model: Model) => Promise<Runner & AsyncDisposable>;

/**
 * Runs every graph of a small seeded network on what `open` gives, and resolves to the largest
 * difference from the same network in plain JavaScript. That result is stored, so that the check
 * needs no package: `tools/engine_reference.ts` writes it.
 */
export async function checkEngine(open: Open, tolerance = TOLERANCES.float32): Promise<number> {
  const actual = await seededProbabilities(open);
  const gap = reference.reduce((max, value, i) => Math.max(max, Math.abs(value - actual[i])), 0);
  // Written so that NaN fails.
  if (gap <= tolerance) return gap;
  throw new WrongResultError(
    `its results differ from the reference by ${gap.toExponential(1)}, and ${tolerance} is allowed`,
  );
}

export async function seededProbabilities(open: Open): Promise<number[]> {
  const model = seededModel();
  await using runner = await open(model);
  const all: number[] = [];
  for (const samples of [1, 2]) {
    const labeller = new Labeller(model, runner, { threshold: 0, memory: 3, samples, seed: 1 });
    const { drafts, probabilities } = await labeller.label(new TokenTable([SEEDED_DOCUMENT]));
    all.push(...drafts.probabilities.data, ...probabilities);
  }
  return all;
}
