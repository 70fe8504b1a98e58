import { FORMERLY } from "../names/vocabulary.ts";
import { wordsOf } from "../names/words.ts";
import type { Doc } from "./doc.ts";
import type { Name } from "./names.ts";

/** The longest phrase of `FORMERLY`, with room for its punctuation and an article. */
const MAX_GAP = 40;
const ACRONYM = /^\p{Lu}[\p{L}&.-]{0,8}\p{Lu}\.?$/u;

/**
 * The pairs of entities that the text itself says are one: `Workers' Party (PT)`, and `Zorb,
 * formerly known as Lund Gas`. Each is the index of the name, and that of its alias.
 */
export function* definedAliases({ entities, names, texts }: Doc): Generator<[number, number]> {
  for (let i = 1; i < entities.length; i++) {
    const [before, after] = [entities[i - 1], entities[i]], { role } = names[i];
    if (role !== "organisation" && role !== "person" || before.type !== after.type) continue;
    if (before.seq !== after.seq || after.start - before.end > MAX_GAP) continue;
    const gap = texts[i].slice(before.end, after.start);
    const isDefined = gap.trim() === "("
      ? texts[i][after.end] === ")" && mayStandFor(names[i], names[i - 1])
      : /^\.?\s*[,(–—]/.test(gap) && FORMERLY.has(wordsOf(gap).join(" ").replace(/ the$/, ""));
    if (isDefined) yield [i - 1, i];
  }
}

/** An acronym is often of the name in another language, so a third of its letters are enough. */
function mayStandFor(acronym: Name, { words, role }: Name): boolean {
  if (role !== "organisation" || words.length < 2 || !ACRONYM.test(acronym.text)) return false;
  const letters = [...acronym.words.join("")];
  const shared = letters.filter((letter) => words.some((word) => word[0] === letter));
  return 3 * shared.length >= letters.length;
}
