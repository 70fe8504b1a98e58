/**
 * The words that splitting into sentences and tokens depends on, all in lower case. A model is
 * trained on the tokens that they give, so a released language's lists must not change.
 */
export interface Splitting {
  /** Abbreviations whose full stop never ends a sentence, not even in `Mr. He said`. */
  neverLast: ReadonlySet<string>;
  /** Those, and others that lead up to something. A few are also words or names, as `Sen` is. */
  leadingAbbreviations: ReadonlySet<string>;
  /** Abbreviations that can also be the last word of a sentence. */
  abbreviations: ReadonlySet<string>;
  /** Words and names in their own right, which are abbreviations only before a number. */
  beforeNumber: ReadonlySet<string>;
  /** The same, but abbreviations only with a capital and where the sentence plainly goes on. */
  capitalisedAbbreviations?: ReadonlySet<string>;
  /** Words that have a capital only because they start a sentence. */
  starters: ReadonlySet<string>;
  /** Words that a headline or a list item does not end with: links, and the first words of names. */
  dangling: ReadonlySet<string>;
  /** First words, and words anywhere, that prose has and headlines do without. */
  prose?: { first: ReadonlySet<string>; anywhere: ReadonlySet<string> };
  /** Second halves of compounds, whose hyphen is their own even at the end of a line. */
  compoundTails?: ReadonlySet<string>;
  /** Words that lose their vowel to an apostrophe, and are tokens of their own: `l'Allemagne`. */
  elisions?: ReadonlySet<string>;
  /** The words that a number with a full stop comes after or before if it is an ordinal: `am 3.` */
  ordinals?: { after: ReadonlySet<string>; before: ReadonlySet<string> };
  /** Whether a space stands inside quotation marks: `« Oui. »` */
  spacedQuotes?: boolean;
  /** Whether a question or an exclamation also opens with its mark: `¿Quién?` */
  invertedMarks?: boolean;
}
