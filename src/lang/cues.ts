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
  // The affairs of a state or a county, which has a senate and courts of its own.
  "regional",
  // People whom no knowledge base lists, unless it says the same of them.
  "private",
  // Posts that some known people hold, and many more unknown ones.
  "staff",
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
  /** Words that say what someone is follow: `, a retired nurse`. Or other words about them do. */
  roleAfter?: RegExp;
  appositionAfter?: RegExp;
  ageBefore?: RegExp;
  ageAfter?: RegExp;
  /** Acronyms that are an organisation's only where the article spells them out. */
  commonAcronyms?: ReadonlySet<string>;
  /** Words that are also the names of towns or brands, and what stands before them where they are not. */
  commonNouns?: ReadonlySet<string>;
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
