/** The most UTF-16 units in one record: a line, a CSV row, an array element or a text file. */
export const MAX_RECORD_LENGTH = 16 * 1024 * 1024;

/** The most lines in one row of a table. A quote that is open for longer is taken as a stray one. */
export const MAX_ROW_LINES = 100_000;

/** How deep elements may nest in an item of a feed. A parser's cost for each grows with it. */
export const MAX_ELEMENT_DEPTH = 1000;

/** The most tokens in one sentence of CoNLL columns. */
export const MAX_CONLL_TOKENS = 500_000;

/** A file in CoNLL columns that marks no documents is cut into documents of this many sentences. */
export const MAX_CONLL_SENTENCES = 1000;

/** Why a record above the limit is refused. */
export function tooLong(what: string, limit: number = MAX_RECORD_LENGTH): string {
  return `${what} is longer than the limit of ${limit.toLocaleString("en")} characters`;
}
