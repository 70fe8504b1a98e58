// Fits the linker's weights: a softmax over each name's candidates and "not in the base".

import type { Doc } from "../../src/entities/doc.ts";
import {
  CONTEXT_FEATURES,
  type Feature,
  type Features,
  type LinkWeights,
  NAME_FEATURES,
  SHAPES,
} from "../../src/entities/link_features.ts";
import type { Answer } from "../../src/entities/name_linker.ts";
import type { Name } from "../../src/entities/names.ts";
import { compareNames } from "../../src/names/compare.ts";
import { parseName } from "../../src/names/parse.ts";
import { SAFE_SCORE } from "../../src/names/parsed_name.ts";
import type { Gold } from "./corpus.ts";
import { isSame } from "./links.ts";

export interface Example {
  weight: number;
  options: { shape: number; features: [number, number][]; fixed: number; isRight: boolean }[];
}

const FEATURES: Feature[] = [...NAME_FEATURES, ...CONTEXT_FEATURES];
/**
 * Where each weight starts, and what it is drawn back to. Editors link only the notable, so the
 * labels have few private people, and the weights that find them stay near these.
 */
const PRIORS: Features = {
  rank: 1,
  variant: -1,
  distance: -1.5,
  longer: -2,
  legalForm: 1.5,
  legalFormAmiss: -1.5,
  commonSurname: -0.5,
  swappedType: -2,
  placeType: -2,
  otherType: -2,
  countryShare: 1,
  countryNamed: 0.5,
  countryAbsent: -1,
  countryBeside: 2,
  otherCountryBeside: -2,
  topic: 1.5,
  otherTopic: -0.5,
  otherSport: -2,
  sportsText: 1,
  topicBeside: 1,
  otherTopicBeside: -0.5,
  privateBeside: -4,
  ageBeside: -2,
  teamBeside: 1,
  peersTopic: 1,
  peersCountry: 1,
  peersKnown: 1,
  chosenElsewhere: 3,
  partOfOther: -3,
};
/** How hard a weight is drawn to its prior, and a shape's own weight to the one that all share. */
const [SHARED_PULL, SHAPE_PULL] = [1, 3];
/** AIDA marks as unknown many names that have had an article since. */
const NONE_WEIGHT = 0.5;
const [STEPS, RATE] = [300, 0.08];

export const PRIOR_WEIGHTS: LinkWeights = Object.fromEntries(
  FEATURES.map((name) => [name, SHAPES.map(() => PRIORS[name] ?? 0)]),
);

/** The answers that have a label, each with the candidates that the label names. */
export function examplesOf({ entities }: Doc, answers: Answer[], labels: Gold[]): Example[] {
  return answers.flatMap(({ name, mentions, candidates, context, fixed }) => {
    const on = mentions.flatMap((i) =>
      labels.find(({ start, end, kind }) =>
        kind
          ? entities[i].start < end && start < entities[i].end
          : entities[i].start === start && entities[i].end === end
      ) ?? []
    );
    if (candidates.length === 0) return [];
    const same = Map.groupBy(on, ({ wikidata, wikipedia }) => wikidata ?? wikipedia).values();
    return [...same].flatMap(([gold, ...others]) => {
      let right = candidates.map(({ facts }) => isSame(gold, facts.link));
      // A title that is the mention's own words may be a redirect, and a name may be spelled otherwise.
      if (!right.includes(true) && isOwnName(gold, name)) {
        right = candidates.map(({ shape, facts: { link } }) =>
          shape !== "side" && !(gold.wikidata && link.wikidata) &&
          (shape !== "person" || !link.wikipedia?.endsWith(")") || !gold.wikipedia)
        );
        if (name.role !== "person" && name.role !== "organisation") return [];
      }
      const options = candidates.map(({ shape, features }, i) => ({
        shape: SHAPES.indexOf(shape),
        features: Object.entries({ ...features, ...context[i] }).filter(([, value]) => value)
          .map(([name, value]): [number, number] => [FEATURES.indexOf(name as Feature), value]),
        fixed: fixed[i],
        isRight: right[i],
      }));
      return {
        weight: (gold.kind === "none" ? NONE_WEIGHT : 1) * (1 + others.length) /
          Math.sqrt(on.length),
        options,
      };
    });
  });
}

function isOwnName({ wikipedia, name: label = wikipedia }: Gold, name: Name): boolean {
  if (!label || label.endsWith(")")) return false;
  const role = name.role === "person" ? "person" : "organisation";
  return (compareNames(parseName(label, role), parseName(name.text, role))?.score ?? 0) >=
    SAFE_SCORE;
}

/** Maximises the likelihood by Adam. Each row has a weight for each shape, then the one they share. */
export function fitLinks(examples: Example[]): LinkWeights {
  const width = SHAPES.length + 1, size = FEATURES.length * width;
  const [weights, mean, variance] = [0, 0, 0].map(() => new Float64Array(size));
  const priors = FEATURES.map((name) => PRIORS[name] ?? 0);
  const weightOf = (feature: number, shape: number) =>
    priors[feature] + weights[feature * width + shape] + weights[feature * width + width - 1];
  for (let step = 1; step <= STEPS; step++) {
    const gradient = weights.map((weight, i) =>
      weight * (i % width === width - 1 ? SHARED_PULL : SHAPE_PULL)
    );
    for (const { weight, options } of examples) {
      const odds = options.map(({ shape, features, fixed }) =>
        Math.exp(
          features.reduce((sum, [feature, value]) => sum + value * weightOf(feature, shape), fixed),
        )
      );
      const total = odds.reduce((a, b) => a + b, 1);
      const right = odds.reduce((sum, each, i) => options[i].isRight ? sum + each : sum, 0);
      options.forEach(({ shape, features, isRight }, i) => {
        const error = weight * (odds[i] / total - (isRight ? odds[i] / right : 0));
        for (const [feature, value] of features) {
          gradient[feature * width + shape] += error * value;
          gradient[feature * width + width - 1] += error * value;
        }
      });
    }
    gradient.forEach((slope, i) => {
      mean[i] += 0.1 * (slope - mean[i]);
      variance[i] += 0.01 * (slope ** 2 - variance[i]);
      const spread = Math.sqrt(variance[i] / (1 - 0.99 ** step)) + 1e-8;
      weights[i] -= RATE * (1 - step / STEPS) * mean[i] / (1 - 0.9 ** step) / spread;
    });
  }
  return Object.fromEntries(
    FEATURES.map((
      name,
      feature,
    ) => [name, SHAPES.map((_, shape) => Number(weightOf(feature, shape).toFixed(2)))]),
  );
}
