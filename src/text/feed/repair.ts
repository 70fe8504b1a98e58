import type { Sentence } from "../token.ts";
import { alignedCells, barredCells, spacers, tabbedCells, touchingElements } from "./cells.ts";
import { applyEdits, type Edit, type Repair, restoreOffsets } from "./edits.ts";
import { backslashes, references, terminalCodes } from "./escapes.ts";
import { lostBytes, misreadAsMac, misreadAsWindows } from "./mojibake.ts";
import { emphasis, forumTags, images, lineMarks, links } from "./markdown.ts";

/** From the outermost layer inwards. Text is often misdecoded twice on its way. */
const CHARACTER_REPAIRS = [
  terminalCodes,
  backslashes,
  references,
  misreadAsWindows,
  misreadAsWindows,
  misreadAsMac,
  lostBytes,
];

/** Columns line up only as long as their Markdown is there. */
const REPAIRS = [
  ...CHARACTER_REPAIRS,
  alignedCells,
  images,
  links,
  forumTags,
  lineMarks,
  emphasis,
  tabbedCells,
  barredCells,
  spacers,
  touchingElements,
];

/** Every repair needs a character that plain prose lacks, or a wide gap. One scan rules out all. */
const UNUSUAL = /[^\n\r -"$%'-)+-;=?-Za-z‘’“”–—…£€é]| {3}/;

/** The repaired text, and the edits of each repair that had any. */
function repaired(text: string, repairs: Repair[]): { text: string; history: Edit[][] } {
  const history: Edit[][] = [];
  for (const repair of UNUSUAL.test(text) ? repairs : []) {
    if (!repair.hint.test(text)) continue;
    const edits = repair.edits(text);
    if (edits.length === 0) continue;
    text = applyEdits(text, edits);
    history.push(edits);
  }
  return { text, history };
}

/** Splits a repaired copy of `text`, and gives the tokens their offsets in `text` itself. */
export function splitRepaired(text: string, split: (text: string) => Sentence[]): Sentence[] {
  const copy = repaired(text, REPAIRS);
  const sentences = split(copy.text);
  for (const edits of copy.history.reverse()) restoreOffsets(sentences, edits);
  return sentences;
}

/** A short stretch, such as a name, as it was before it was misdecoded, escaped or coloured. */
export function repairCharacters(text: string): string {
  return repaired(text, CHARACTER_REPAIRS).text;
}
