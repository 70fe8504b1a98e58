import type { Passage } from "../document/document.ts";
import { detached } from "../detached.ts";

/** Counted for each passage, so that a flood of tiny ones is bounded as well. */
const PASSAGE_COST = 8;

/**
 * The text that a document's next part will read: its start, up to `budget` characters. The start
 * matters most, since the memory reads each word's first occurrences.
 */
export function rollMemory(earlier: Passage[], part: Passage[], budget: number): Passage[] {
  const kept: Passage[] = [];
  const last = part.findLast(({ text }) => text !== "")?.seq;
  for (
    const { seq, text, tokens, endsPart } of [...earlier, ...part].sort((a, b) => a.seq - b.seq)
  ) {
    if (text === "") continue;
    budget -= PASSAGE_COST;
    const passage = tokens ? { seq, text, tokens } : { seq, text };
    const fitting = text.length <= budget ? passage : startOf(passage, budget);
    if (fitting.text !== "") {
      kept.push(
        endsPart || seq === last ? { ...fitting, endsPart: true } : fitting,
      );
    }
    budget -= text.length;
    if (budget <= PASSAGE_COST) break;
  }
  return kept;
}

/** As many whole words as fit. */
function startOf({ seq, text, tokens }: Passage, length: number): Passage {
  if (tokens) {
    let used = -1;
    const fitting = tokens.slice(
      0,
      tokens.findIndex((token) => (used += token.length + 1) > length),
    );
    return { seq, text: fitting.join(" "), tokens: fitting };
  }
  let end = Math.max(0, length);
  while (end > 0 && !/\s/.test(text[end])) end--;
  return { seq, text: detached(text.slice(0, end)) };
}
