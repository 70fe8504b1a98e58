// The linker is a log-linear model. A candidate's score is the weighted sum of its features, and a
// softmax over a name's candidates and "not in the base", whose score is 0, gives the confidence.

import fitted from "./link_weights.json" with { type: "json" };

/** How a mention fits an entry. Each has its own weights, since context counts more for a short name. */
export const SHAPES = [
  "person",
  /** One word of a person's name. */
  "surname",
  "organisation",
  /** An organisation's whole name, of one word. */
  "word",
  "acronym",
  /** A part of an organisation's name, such as `Cadence`. */
  "short",
  /** A name that many share, such as `Senate` or `Labour`. */
  "generic",
  /** A part of a team's name. */
  "team",
  /** A town or a country that the model calls a place, and that may stand for its team. */
  "side",
] as const;
export type Shape = typeof SHAPES[number];

/** What the name and the entry show, before any document is read. */
export const NAME_FEATURES = [
  "bias",
  /** The entry's rank, less 5; and how far that is above 1.5. */
  "rank",
  "fame",
  /** How far a name of one word is below the rank of 4.2. */
  "obscure",
  /** How far its rank is below that of the best-known entry of the name. */
  "outranked",
  "alias",
  "variant",
  /** How far the name is from the entry's: another spelling, a middle name, an initial. */
  "distance",
  /** The mention has a word more than the entry: `Nissan Motor`. */
  "longer",
  /** The mention has a legal form, and the entry is a company, or is not. */
  "legalForm",
  "legalFormAmiss",
  "words",
  /** The logarithm of how many well-known people have the surname. */
  "commonSurname",
  /** Its Wikipedia title is the bare name, or has a qualifier in brackets; it has no public id. */
  "primaryTitle",
  "qualifiedTitle",
  "unidentified",
  "company",
  "sportsEntry",
  /** The model gave a person an organisation's type or the reverse, a place's, or some other. */
  "swappedType",
  "placeType",
  "otherType",
  "alsoPlace",
  /** The name says the entry's country: `Russian Defense Ministry`. */
  "namedCountry",
] as const;

export const CONTEXT_FEATURES = [
  /** The share of the document's places and nationalities that are of the entry's country. */
  "countryShare",
  "countryNamed",
  "countryAbsent",
  /** The country of the place or nationality beside a mention. */
  "countryBeside",
  "otherCountryBeside",
  /** How much the document's words are of the entry's topics, or of others alone. */
  "topic",
  "otherTopic",
  "otherSport",
  "sportsText",
  /** The share of the document's places that are towns, counties and provinces. */
  "localText",
  /** How much it is of the affairs of a state or a county. */
  "regionalText",
  /** A long text has no word of the topics of a person who is not famous. */
  "unsupported",
  /** An office or a trade beside a mention. */
  "topicBeside",
  "otherTopicBeside",
  "staffBeside",
  "ageBeside",
  "teamBeside",
  /** What the document's other names are linked to. */
  "peersTopic",
  "peersCountry",
  "peersKnown",
  "chosenElsewhere",
  /** A longer name in the document has this word, and is not this entry's. */
  "partOfOther",
  "unsureType",
] as const;

export type Feature = typeof NAME_FEATURES[number] | typeof CONTEXT_FEATURES[number];
export type Features = Partial<Record<Feature, number>>;
/** For each feature, its weight for each of {@linkcode SHAPES}. */
export type LinkWeights = Record<string, number[]>;

/** `deno task score:entities DIR --fit-links` writes them. */
export const LINK_WEIGHTS: LinkWeights = fitted;

/** In log odds, for what is certain or what the labelled text has too little of. */
export const FIXED_WEIGHTS = {
  /** What a user lists is what they expect to find. */
  ownEntry: 12,
  /** The words beside a name are those of a private person: `a plumber`. */
  privatePerson: -9,
  ticker: 8,
  otherTicker: -6,
  /** `Compass Inc.` is not `Compass Group plc`. */
  otherLegalForm: -6,
  /** An earlier part of the document was linked to it. */
  earlier: 6,
};

export function scoreOf(features: Features, shape: Shape, weights: LinkWeights): number {
  const column = SHAPES.indexOf(shape);
  let score = 0;
  for (const name in features) {
    const value = features[name as Feature];
    if (value) score += value * weights[name][column];
  }
  return score;
}
