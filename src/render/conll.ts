import type { Entity, Passage } from "../document/document.ts";
import { decodeReferences, withoutMarkup } from "../text/markup.ts";
import { sentenceOfTokens } from "../text/split.ts";
import { tokenise, type Tokeniser, wordTokeniser } from "../text/tokenisers.ts";
import type { RenderedDocument } from "./document.ts";
import { escapeControls } from "./terminal.ts";

/** `-DOCSTART-`, then a token and its IOB2 tag on each line and a blank line after each sentence. */
export function renderConll(
  { messages, entities }: RenderedDocument,
  tokeniser: Tokeniser = "news",
): string {
  // Chemical pieces are too small to read.
  if (tokeniser === "chemical") tokeniser = wordTokeniser(tokeniser);
  const bySeq = Map.groupBy(entities, (entity) => entity.seq);
  const passages = messages.map((passage) =>
    renderPassage(passage, bySeq.get(passage.seq) ?? [], tokeniser)
  );
  return `-DOCSTART- O\n\n${passages.join("")}`;
}

function renderPassage(
  { text, tokens }: Passage,
  entities: Entity[],
  tokeniser: Tokeniser,
): string {
  const readable = tokeniser === "news"
    ? decodeReferences
    : (word: string) => withoutMarkup(word) || word;
  let lines = "";
  let next = 0;
  for (const sentence of tokens ? [sentenceOfTokens(tokens)] : tokenise(text, tokeniser)) {
    let entityGoesOn = false;
    for (const token of sentence) {
      // A name from the user's list can be part of a token, which is then written in pieces.
      let start = token.start;
      do {
        while (next < entities.length && entities[next].end <= start) next++;
        const entity: Entity | undefined = entities[next];
        const inside = entity !== undefined && entity.start <= start;
        const end = Math.min(token.end, (inside ? entity.end : entity?.start) ?? Infinity);
        const tag = inside ? `${entity.start === start ? "B" : "I"}-${entity.type}` : "O";
        lines += `${column(readable(text.slice(start, end)))} ${column(tag)}\n`;
        entityGoesOn = inside && end < entity.end;
        start = end;
      } while (start < token.end);
    }
    if (sentence.length > 0 && !entityGoesOn) lines += "\n";
  }
  return lines;
}

/** White space parts columns, so a value can neither hold any nor be empty. */
function column(value: string): string {
  return escapeControls(value.replace(/\s+/g, "_")) || "_";
}
