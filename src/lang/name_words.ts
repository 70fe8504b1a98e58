/**
 * The words of one language that stand in or beside names. Each list is separated by white space,
 * in lower case and without accents. An underscore joins the words of a phrase.
 */
export interface NameWords {
  /** Words before a name that are never part of it. They travel, so they count in any language. */
  titles: string;
  /** Titles that are also names, or part of one as in `Pope Francis`. They go only before a full name. */
  ranks: string;
  /** Titles that are names or initials elsewhere, and so count only in this language's text. */
  localTitles?: string;
  /** Honours and degrees after a name. */
  honours?: string;
  /** Small words that start a family name. */
  particles: string;
  articles: string;
  /** Prepositions that an acronym or a register leaves out. */
  prepositions: string;
  /** What joins two people or two partners. */
  and: string;
  /** What stands between a new name and the old one. */
  formerly: string;
  /** First words that are not what an organisation is called for short. */
  commonStarts?: string;
  /** What is often named after a person or a firm that does not run it. */
  institutions?: string;
  /** What goes by its leader's surname, as the `Lund Administration` does. */
  circles?: string;
  /** What stands before a hyphen and a name, as in `anti-Acme`. */
  prefixes: string;
  /** What stands after a name and a hyphen, as in `Acme-backed`. */
  suffixes?: string;
  /** The ending of a genitive that is written without an apostrophe. */
  genitive?: RegExp;
  /** How a name that is no person's may be listed, if its words are declined in a sentence. */
  undeclined?(name: string): string[];
}
