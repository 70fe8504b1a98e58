// Fits the screen, from the names that a model itself finds.

import type { Features } from "../labelling/features.ts";
import { hasCapital, screenedRange } from "../labelling/screen.ts";
import type { TokenRange } from "../labelling/tokens.ts";
import type { Screen } from "../network/architecture.ts";
import type { GraphRunner } from "../network/graphs.ts";
import { rowOf } from "../network/ndarray.ts";
import { Random } from "../random.ts";
import { inChunks } from "./corpus.ts";

export interface Example {
  forms: string[];
  mentions: TokenRange[];
}

export interface Fit {
  screen: Screen;
  /** In the held-out documents, the shares of tokens that are labelled, and of mentions cut off. */
  labelled: number;
  missed: number;
}

type Rows = Map<string, Float32Array>;

export const SCREEN_DEFAULTS = { miss: 0.0005, margin: 1 };

const EMBEDDED_TOGETHER = 512;
/** A token also counts this much as its lower case, so that "lisbon" passes among capitals. */
const LOWER_CASE_WEIGHT = 0.1;
const EPOCHS = 20, LEARNING_RATE = 0.05;

/** The part of `x` for each form of the examples, and for its lower case. */
export async function embedded(
  examples: Example[],
  features: Features,
  runner: GraphRunner,
): Promise<Rows> {
  const forms = [
    ...new Set(
      examples.flatMap(({ forms }) => forms).flatMap((form) => [form, form.toLowerCase()]),
    ),
  ];
  const rows: Rows = new Map();
  for (const batch of inChunks(forms, EMBEDDED_TOGETHER)) {
    const { x } = await runner.run("embed", features.of(batch));
    batch.forEach((form, i) => rows.set(form, rowOf(x, i, x.length / batch.length)));
  }
  return rows;
}

/** `heldOut` chooses the bias, and the `rest` the weights. */
export function fitScreen(
  { heldOut, rest }: Record<"heldOut" | "rest", Example[]>,
  rows: Rows,
  { miss, margin }: typeof SCREEN_DEFAULTS,
): Fit {
  if (![heldOut, rest].every((part) => part.some(({ mentions }) => mentions.length > 0))) {
    throw new Error("the text needs several documents with entities");
  }
  const weights = regress(rest, rows).map((weight) => Number(weight.toPrecision(4)));
  const scores = new Map([...rows].map(([form, row]) => [form, dot(weights, row)]));
  const fitWith = (bias: number): Fit => ({
    screen: { weights, bias, margin },
    ...measure(heldOut, (form) => scores.get(form)! + bias > 0, margin),
  });
  // The lowest bias that cuts off few enough.
  let low = -256, high = 256;
  while (high - low > 1 / 64) {
    const middle = (low + high) / 2;
    if (fitWith(middle).missed > miss) low = middle;
    else high = middle;
  }
  return fitWith(high);
}

function dot(weights: ArrayLike<number>, row: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < row.length; i++) sum += weights[i] * row[i];
  return sum;
}

/** Logistic regression, by Adagrad, of the share of a form's tokens that lie in a mention. */
function regress(examples: Example[], rows: Rows): number[] {
  const tallies = new Map<string, { all: number; inside: number }>();
  const count = (form: string, weight: number, isInside: boolean) => {
    const { all, inside } = tallies.get(form) ?? { all: 0, inside: 0 };
    tallies.set(form, { all: all + weight, inside: inside + (isInside ? weight : 0) });
  };
  for (const { forms, mentions } of examples) {
    forms.forEach((form, i) => {
      const isInside = mentions.some(({ start, end }) => i >= start && i < end);
      count(form, 1, isInside);
      if (hasCapital(form)) count(form.toLowerCase(), LOWER_CASE_WEIGHT, isInside);
    });
  }
  const points = [...tallies].map(([form, tally]) => ({ row: rows.get(form)!, ...tally }));
  const width = points[0].row.length, random = new Random(1);
  // The last is the intercept.
  const weights = new Float64Array(width + 1), squares = new Float64Array(width + 1).fill(1e-6);
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const { row, all, inside } of random.shuffle(points)) {
      const probability = 1 / (1 + Math.exp(-dot(weights, row) - weights[width]));
      // By the root of the count, since the rare forms stand for those that are yet to come.
      const error = Math.sqrt(all) * (probability - inside / all);
      for (let i = 0; i <= width; i++) {
        const gradient = i < width ? error * row[i] : error;
        squares[i] += gradient * gradient;
        weights[i] -= LEARNING_RATE * gradient / Math.sqrt(squares[i]);
      }
    }
  }
  return [...weights.subarray(0, width)];
}

function measure(
  examples: Example[],
  passes: (form: string) => boolean,
  margin: number,
): Omit<Fit, "screen"> {
  let tokens = 0, labelled = 0, all = 0, missed = 0;
  for (const { forms, mentions } of examples) {
    const read = screenedRange({ start: 0, end: forms.length }, margin, {
      passes: (token) => passes(forms[token]),
      hasCapital: (token) => hasCapital(forms[token]),
    });
    tokens += forms.length;
    labelled += read.end - read.start;
    all += mentions.length;
    missed += mentions.filter(({ start, end }) => start < read.start || end > read.end).length;
  }
  return { labelled: labelled / tokens, missed: missed / all };
}
