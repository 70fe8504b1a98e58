import { salienceFeatures } from "../../src/entities/salience.ts";
import type { Doc } from "../../src/entities/doc.ts";
import { wordsOf } from "../../src/knowledge/name_key.ts";
import type { Article } from "./corpus.ts";

/** A group that names a labelled thing. */
export interface Scored {
  score: number;
  features: number[];
  first: number;
  salience: number;
}

/** The groups with a mention among some thing's spots, each with the highest score of such a thing. */
export function scoredGroups({ salience }: Article, analysis: Doc): Scored[] {
  const features = salienceFeatures(analysis), { groups, names } = analysis;
  const things = salience.map(({ spots, score }) => ({
    spots: new Set(spots.map((spot) => wordsOf(spot).join(" "))),
    score,
  }));
  return groups.flatMap(({ mentions, salience }, i) => {
    const named = things.filter(({ spots }) => mentions.some((at) => spots.has(names[at].plain)));
    const score = Math.max(...named.map(({ score }) => score));
    return named.length > 0
      ? [{ score, features: Object.values(features[i]), first: mentions[0], salience }]
      : [];
  });
}

/** Each pair whose scores differ by 1 or more, the higher first. */
function pairsOf(things: Scored[]): [Scored, Scored][] {
  return things.flatMap((high) =>
    things.filter((low) => high.score - low.score > 0.999).map((
      low,
    ): [Scored, Scored] => [high, low])
  );
}

/** The share of pairs that `value` puts in order. A tie counts half. */
export function inOrder(articles: Scored[][], value: (thing: Scored, article: number) => number) {
  const signs = articles.flatMap((things, i) =>
    pairsOf(things).map(([high, low]) => Math.sign(value(high, i) - value(low, i)))
  );
  return { pairs: signs.length, share: (1 + signs.reduce((a, b) => a + b) / signs.length) / 2 };
}

export function predict(weights: number[], features: number[]): number {
  return 1 / (1 + Math.exp(-features.reduce((sum, value, i) => sum + value * weights[i], 0)));
}

/** Logistic regression on each score as a share of 3, by Newton's method with a little shrinkage. */
export function fitSalience(articles: Scored[][]): number[] {
  const things = articles.flat(), size = things[0].features.length;
  const weights = new Array<number>(size).fill(0);
  for (let step = 0; step < 6; step++) {
    // The Hessian, with the gradient as its last column.
    const rows = weights.map((weight, i) => [...weights.map((_, j) => i === j ? 1 : 0), weight]);
    for (const { features, score } of things) {
      const p = predict(weights, features);
      rows.forEach((row, i) => {
        for (let j = 0; j < size; j++) row[j] += p * (1 - p) * features[i] * features[j];
        row[size] += (p - score / 3) * features[i];
      });
    }
    rows.forEach((pivot, i) => {
      for (const row of rows) {
        const factor = row === pivot ? 0 : row[i] / pivot[i];
        for (let j = i; j <= size; j++) row[j] -= factor * pivot[j];
      }
    });
    rows.forEach((row, i) => weights[i] -= row[size] / row[i]);
  }
  return weights;
}

/** Each article is scored by weights that were fitted on the other folds, rounded as in events. */
export function crossValidate(articles: Scored[][], folds: number) {
  const fitted = Array.from(
    { length: folds },
    (_, fold) => fitSalience(articles.filter((_, i) => i % folds !== fold)),
  );
  return inOrder(
    articles,
    ({ features }, i) => Math.round(1000 * predict(fitted[i % folds], features)),
  );
}
