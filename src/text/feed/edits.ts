import type { Sentence } from "../token.ts";

/** Reads `text`, which is one character or none, in place of a stretch. */
export interface Edit {
  start: number;
  end: number;
  text: string;
}

/** Undoes one thing that feeds do to text. */
export interface Repair {
  /** Matches every text that it could change, so that most texts cost it one scan. */
  hint: RegExp;
  /** In order, and not overlapping. */
  edits(text: string): Edit[];
}

/** An edit for each match of a global pattern for which `read` gives a replacement. */
export function editsOf(
  text: string,
  pattern: RegExp,
  read: (match: RegExpExecArray) => string | undefined,
): Edit[] {
  const edits: Edit[] = [];
  for (const match of text.matchAll(pattern)) {
    const replacement = read(match);
    if (replacement === undefined) continue;
    edits.push({ start: match.index, end: match.index + match[0].length, text: replacement });
  }
  return edits;
}

export function applyEdits(text: string, edits: Edit[]): string {
  let result = "", from = 0;
  for (const edit of edits) {
    result += text.slice(from, edit.start) + edit.text;
    from = edit.end;
  }
  return result + text.slice(from);
}

/**
 * Moves tokens of an edited text to their places in the text before `edits`. What was deleted at a
 * token's edge stays outside it.
 */
export function restoreOffsets(sentences: Sentence[], edits: Edit[]): void {
  let next = 0, shift = 0;
  const pass = ({ start, end, text }: Edit) => {
    shift += end - start - text.length;
    next++;
  };
  for (const sentence of sentences) {
    for (const token of sentence) {
      while (next < edits.length && edits[next].start - shift < token.start) pass(edits[next]);
      while (edits[next]?.text === "" && edits[next].start - shift === token.start) {
        pass(edits[next]);
      }
      token.start += shift;
      while (next < edits.length && edits[next].start - shift < token.end) pass(edits[next]);
      token.end += shift;
    }
  }
}
