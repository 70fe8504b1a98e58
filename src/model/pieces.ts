// WordPiece, as in BERT: a word is cut greedily into the longest pieces that a vocabulary has.

import type { WordVectors } from "./vectors.ts";

/** Marks a piece that continues a word. */
const CONTINUES = "##";
/** Of a word with more pieces, this many count, half from each end. */
export const MAX_PIECES = 10;
/** Of a longer form, this many characters are cut into pieces, half from each end. */
const MAX_LENGTH = 64;
const MAX_PIECE_LENGTH = 24;

/** BERT cuts at every sign first, so what follows a hyphen starts a word. */
const RUNS = /[\p{L}\p{M}\p{N}]+|\S/gu;

/** The rows of a form's pieces. A character that no piece has is passed over. */
export function pieceRows(form: string, vocabulary: WordVectors): number[] {
  const half = MAX_LENGTH / 2;
  const read = form.length > MAX_LENGTH ? form.slice(0, half) + form.slice(-half) : form;
  const rows: number[] = [];
  for (const run of read.match(RUNS) ?? []) {
    for (let start = 0; start < run.length;) {
      const mark = start === 0 ? "" : CONTINUES, rest = run.slice(start, start + MAX_PIECE_LENGTH);
      const found = vocabulary.longestPrefixOf(mark + rest);
      const length = found.length - mark.length;
      if (length > 0) rows.push(found.row);
      start += Math.max(1, length);
    }
  }
  if (rows.length > MAX_PIECES) rows.splice(MAX_PIECES / 2, rows.length - MAX_PIECES);
  return rows;
}
