// Fits the linker's weights: a softmax over each name's candidates and "not in the base".

import type { Doc } from "../../src/entities/doc.ts";
import {
  CONTEXT_FEATURES,
  type Feature,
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
import { isOn, isSame } from "./links.ts";

export interface Example {
  weight: number;
  options: { shape: number; features: [number, number][]; fixed: number; isRight: boolean }[];
}

const FEATURES: Feature[] = [...NAME_FEATURES, ...CONTEXT_FEATURES];
/**
 * Where each weight starts, and what it is drawn back to. Editors link only the notable, so the
 * labels have few private people, and the weights that find them stay near these.
 */
const PRIORS: Partial<Record<Feature, number | number[]>> = {
  bias: [1.5, -2.5, 1.5, 0, -1.5, 0, -1.5, -1, -2.5],
  rank: [0.8, 1.2, 0.6, 0.9, 1, 0.8, 0.8, 0.7, 0.5],
  obscure: -1.5,
  outranked: [-0.8, -1, -1.3, -1.3, -1, -1, -0.6, -0.8, -1],
  alias: -0.3,
  variant: -1.3,
  distance: -1.5,
  longer: -2,
  legalForm: 1.5,
  legalFormAmiss: -1.5,
  words: 0.5,
  commonSurname: -0.5,
  primaryTitle: 0.5,
  swappedType: -2.5,
  placeType: -2.5,
  otherType: -2,
  alsoPlace: [0, -1, 0, -1, 0, -1, -1, 0, 0],
  namedCountry: 0.5,
  countryShare: 1,
  countryNamed: 0.3,
  countryAbsent: -1,
  countryBeside: 1.5,
  otherCountryBeside: -2,
  topic: 1,
  otherTopic: -0.5,
  otherSport: -2,
  sportsText: [1, 1, 1, 1, 1, 1, 1, 2, 3],
  localText: [-1, -1, 0, 0, -0.5, 0, -2, 0, 0],
  regionalText: [0, 0, 0, 0, 0, 0, -4, 0, 0],
  unsupported: -3,
  topicBeside: 1,
  otherTopicBeside: [-1, -1, 0, 0, 0, 0, 0, 0, 0],
  staffBeside: [-2, -2, 0, 0, 0, 0, 0, 0, 0],
  ageBeside: [-1.5, -1.5, 0, 0, 0, 0, 0, 0, 0],
  teamBeside: 1.5,
  peersTopic: 1,
  peersCountry: 0.5,
  peersKnown: [1, 1, 0, 0, 0, 0, 0, 0, 0],
  chosenElsewhere: 3,
  partOfOther: -3,
};
/** How hard a weight is drawn to its prior, and a shape's own weight to the one that all share. */
const [SHARED_PULL, SHAPE_PULL] = [8, 8];
/** The labels say little of private people, local bodies and second records, so these are drawn harder. */
const FIRM: Feature[] = [
  "obscure",
  "outranked",
  "staffBeside",
  "unsupported",
  "regionalText",
  "placeType",
  "swappedType",
  "chosenElsewhere",
];
const FIRM_PULL = 4;
const FAMOUS = 7;
const [STEPS, RATE] = [150, 0.12];

export const PRIOR_WEIGHTS: LinkWeights = Object.fromEntries(
  FEATURES.map((
    name,
  ) => [
    name,
    SHAPES.map((_, i) => [PRIORS[name] ?? 0].flat().at(Array.isArray(PRIORS[name]) ? i : 0)!),
  ]),
);

/** The answers that have a label, each with the candidates that the label names. */
export function examplesOf({ entities }: Doc, answers: Answer[], labels: Gold[]): Example[] {
  return answers.filter(({ candidates }) => candidates.length > 0).flatMap((answer) => {
    const all = answer.mentions.flatMap((i) =>
      labels.find((label) => isOn(label, entities[i])) ?? []
    );
    // AIDA often links a full name and marks its short form as unknown.
    const on = all.some(({ kind }) => kind !== "none")
      ? all.filter(({ kind }) => kind !== "none")
      : all;
    const same = Map.groupBy(on, ({ wikidata, wikipedia }) => wikidata ?? wikipedia).values();
    return [...same].flatMap((labels) => {
      const right = rightCandidates(labels[0], answer);
      if (!right) return [];
      const options = answer.candidates.map(({ shape, features }, i) => ({
        shape: SHAPES.indexOf(shape),
        features: Object.entries({ ...features, ...answer.context[i] }).filter(([, value]) => value)
          .map(([name, value]): [number, number] => [FEATURES.indexOf(name as Feature), value]),
        fixed: answer.fixed[i],
        isRight: right[i],
      }));
      return { weight: labels.length / on.length, options };
    });
  });
}

/** Which candidates a label names. Undefined where it seems to name none, but cannot be trusted. */
function rightCandidates(gold: Gold, { name, candidates }: Answer): boolean[] | undefined {
  const right = candidates.map(({ facts }) => isSame(gold, facts.link));
  if (right.includes(true)) return right;
  const inFull = candidates.filter(({ shape }) =>
    !["surname", "short", "generic", "team", "side"].includes(shape)
  );
  // AIDA marks as unknown some of the best-known names.
  if (gold.kind === "none") return inFull.some(({ rank }) => rank >= FAMOUS) ? undefined : right;
  if (gold.wikidata) {
    return candidates.some(({ facts }) => !facts.link.wikidata) && isOwnName(gold, name)
      ? undefined
      : right;
  }
  // Editors link through redirects, from a side to its country, and from a body to a branch of it.
  const isRedirect = isOwnName(gold, name);
  const isBranch = name.role !== "person" &&
    inFull.some(({ rank }) => rank >= FAMOUS || name.words.length > 2);
  return isRedirect || isBranch ? undefined : right;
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
  const priors = FEATURES.map((name) => PRIOR_WEIGHTS[name]);
  const weightOf = (feature: number, shape: number) =>
    priors[feature][shape] + weights[feature * width + shape] +
    weights[feature * width + width - 1];
  for (let step = 1; step <= STEPS; step++) {
    const gradient = weights.map((weight, i) =>
      weight * (i % width === width - 1 ? SHARED_PULL : SHAPE_PULL) *
      (FIRM.includes(FEATURES[Math.floor(i / width)]) ? FIRM_PULL : 1)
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

/** The weights as the file has them, a feature on each line. */
export function weightsFile(weights: LinkWeights): string {
  const rows = Object.entries(weights).map(([name, row]) => `  "${name}": [${row.join(", ")}]`);
  return `{\n${rows.join(",\n")}\n}\n`;
}
