/** The kinds of sport that the linker tells apart. */
export const SPORTS = [
  "football",
  "gridiron",
  "baseball",
  "basketball",
  "hockey",
  "cricket",
  "rugby",
  "tennis",
  "golf",
  "racing",
  "cycling",
  "fighting",
  "athletics",
] as const;

/** What an article, or the description of a knowledge base's entry, may be about. */
export const TOPICS = [
  ...SPORTS,
  "sport",
  "politics",
  "military",
  "law",
  "business",
  "science",
  "education",
  "religion",
  "royalty",
  "music",
  "screen",
  "writing",
  "art",
  // People whom no knowledge base lists, unless it says the same of them.
  "private",
] as const;
export type Topic = typeof TOPICS[number];

/** A language that has no cues links by names, types and countries alone. */
export const cuesOf = ({ cues }: { cues?: Cues }): Cues => cues ?? NO_CUES;
const NO_CUES: Cues = { topics: {}, nationalBody: /(?!)/ };

/** The words by which the linker tells namesakes apart. */
export interface Cues {
  /** Offices, trades and other words that show a topic, in lower case and parted by white space. */
  topics: Partial<Record<Topic, string>>;
  /** Each pattern from here on is sticky, and is tried where a mention starts or where it ends. */
  placeBefore?: RegExp;
  teamBefore?: RegExp;
  teamAfter?: RegExp;
  /** Words that describe a person follow: `, a retired nurse`. */
  appositionAfter?: RegExp;
  /** What stands before a common noun, and not before a town's name. */
  articleBefore?: RegExp;
  provinceBefore?: RegExp;
  provinceAfter?: RegExp;
  countyAfter?: RegExp;
  /** What joins the last item of a list. */
  conjunctionAfter?: RegExp;
  /** A nationality's word names a language if this follows, or if the next is before it and no noun after. */
  languageAfter?: RegExp;
  languageBefore?: RegExp;
  nounAfter?: RegExp;
  /** The rest are for names' keys. Words that may be added to the names of these kinds of places. */
  placeWords?: [RegExp, kinds: string[]][];
  /** A body that every country has. */
  nationalBody: RegExp;
  /** Rewrites that bring the ways to name such a body to one. */
  bodyForms?: [RegExp, string][];
}
