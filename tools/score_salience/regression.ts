import {
  SALIENCE_WEIGHTS,
  type SalienceFeatures,
  salienceOf,
  type SalienceWeights as Weights,
} from "../../src/entities/salience.ts";

/** A labelled thing, and what docl makes of it. */
export interface Scored {
  /** From 0 to 3. */
  score: number;
  salience: number;
  /** The index of its first mention. */
  first: number;
  /** Absent where the model did not find it. */
  features?: SalienceFeatures;
  /** How many times it counts in a fit. */
  weight?: number;
}

const NAMES = Object.keys(SALIENCE_WEIGHTS) as (keyof Weights)[];

/** Of the pairs whose scores differ by 1 or more, the share that `value` puts in order. A tie counts half. */
export function inOrder(articles: Scored[][], value: (thing: Scored, article: number) => number) {
  const signs = articles.flatMap((things, i) =>
    things.flatMap((high) =>
      things.filter((low) => high.score - low.score > 0.999)
        .map((low) => Math.sign(value(high, i) - value(low, i)))
    )
  );
  return { pairs: signs.length, share: (1 + signs.reduce((a, b) => a + b) / signs.length) / 2 };
}

/** Logistic regression on each score as a share of 3, by Newton's method with a little shrinkage. */
export function fit(things: Scored[]): Weights {
  const size = NAMES.length, weights = new Array<number>(size).fill(0);
  const inputs = things.map(({ features }) => NAMES.map((name) => features![name]));
  for (let step = 0; step < 6; step++) {
    // The Hessian, with the gradient as its last column.
    const rows = weights.map((weight, i) => [...weights.map((_, j) => i === j ? 1 : 0), weight]);
    things.forEach(({ features, score, weight = 1 }, n) => {
      const x = inputs[n];
      const p = 1 / (1 + Math.exp(-x.reduce((sum, v, i) => sum + v * weights[i], features!.fixed)));
      rows.forEach((row, i) => {
        for (let j = 0; j < size; j++) row[j] += weight * p * (1 - p) * x[i] * x[j];
        row[size] += weight * (p - score / 3) * x[i];
      });
    });
    rows.forEach((pivot, i) => {
      for (const row of rows) {
        const factor = row === pivot ? 0 : row[i] / pivot[i];
        for (let j = i; j <= size; j++) row[j] -= factor * pivot[j];
      }
    });
    rows.forEach((row, i) => weights[i] -= row[size] / row[i]);
  }
  return Object.fromEntries(NAMES.map((name, i) => [name, +weights[i].toFixed(3)])) as Weights;
}

/** Each article is scored by weights that were fitted without its fold. */
export function crossValidate(
  articles: Scored[][],
  folds: number,
  fitTo: (isKept: (article: number) => boolean) => Weights,
) {
  const fitted = Array.from({ length: folds }, (_, fold) => fitTo((i) => i % folds !== fold));
  return inOrder(articles, ({ features }, i) => salienceOf(features!, fitted[i % folds]));
}
