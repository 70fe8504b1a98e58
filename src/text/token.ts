/** A stretch of untouched text, in UTF-16 code units, and what the model reads for it. */
export interface Token {
  start: number;
  end: number;
  /** The normalised word form. Never empty. */
  form: string;
}

export type Sentence = Token[];
