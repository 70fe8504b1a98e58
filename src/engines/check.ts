import { importTfjsWithJavaScript } from "../deps/tfjs.ts";
import type { Model } from "../model/model.ts";
import type { Runner } from "../labelling/stages.ts";
import { Labeller } from "../labelling/labeller.ts";
import { TokenTable } from "../labelling/tokens.ts";
import type { Precision } from "./engine_name.ts";
import { SEEDED_DOCUMENT, seededModel } from "./seeded_model.ts";
import { plainLstm } from "./tfjs/lstm.ts";
import { TfjsRunner } from "./tfjs/runner.ts";

/** The most that a label's probability may differ from the reference. */
export const TOLERANCES: Record<Precision, number> = { float32: 1e-4, int8: 0.02 };

/** An engine ran, but what it computed is wrong. */
export class WrongResultError extends Error {
  override name = "WrongResultError";
}

type Open = (model: Model) => Promise<Runner & AsyncDisposable>;

let reference: number[] | undefined;

/**
 * Runs every graph of a small seeded network on what `open` gives, and resolves to the largest
 * difference from the same network in plain JavaScript, which needs no driver and no native code.
 */
export async function checkEngine(open: Open, tolerance = TOLERANCES.float32): Promise<number> {
  const actual = await probabilitiesOn(open);
  reference ??= await probabilitiesOn(openReference);
  const gap = reference.reduce((most, value, i) => Math.max(most, Math.abs(value - actual[i])), 0);
  // Written so that NaN fails.
  if (gap <= tolerance) return gap;
  throw new WrongResultError(
    `its results differ from the reference by ${gap.toExponential(1)}, and ${tolerance} is allowed`,
  );
}

async function openReference({ manifest, weights }: Model): Promise<TfjsRunner> {
  const tf = await importTfjsWithJavaScript();
  await tf.setBackend("cpu");
  const limits = { tokens: 256, padding: 256 };
  return new TfjsRunner({ tf, lstm: plainLstm(tf) }, manifest.network, weights, limits);
}

async function probabilitiesOn(open: Open): Promise<number[]> {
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
