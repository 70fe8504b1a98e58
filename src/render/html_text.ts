import { BLOCK, CONTINUED, SEAM, UNSEEN } from "../text/characters.ts";
import { decodeReferences, shapeMarkup } from "../text/markup.ts";

const STANDS_FOR: Record<string, string> = { [BLOCK]: "\n\n", [SEAM]: "", [UNSEEN]: "" };

/**
 * Returns a function that gives a stretch of `source` as a reader would see it: without tags and
 * scripts, with references decoded, and with a blank line at each block's edge. Markup is what the
 * tokeniser takes for markup, so no entity starts or ends inside any.
 */
export function textReader(source: string): (start: number, end: number) => string {
  const shape = /[<&]|\]\]>/.test(source) ? shapeMarkup(source) : source;
  if (shape === source) return (start, end) => source.slice(start, end);

  const isPadding = (at: number) =>
    (shape[at] === CONTINUED || shape[at] === UNSEEN) && shape[at] !== source[at];
  return (start, end) => {
    let text = "";
    let copied = start;
    for (let at = start; at < end; at++) {
      if (shape[at] === source[at] && !(source[at] === "&" && isPadding(at + 1))) continue;
      const first = at;
      while (at + 1 < end && isPadding(at + 1) && shape[at + 1] === shape[first + 1]) at++;
      text += source.slice(copied, first);
      if (source[first] === "&") text += decodeReferences(source.slice(first, at + 1));
      else if (shape[first] !== CONTINUED) text += STANDS_FOR[shape[first]] ?? shape[first];
      copied = at + 1;
    }
    return text + source.slice(copied, end);
  };
}

/** Whether a message is from an article's title. */
export function isHeadline({ field = "" }: { seq: number; field?: string }): boolean {
  return /title|headline/i.test(field);
}
