import type { Entity, Passage } from "../document/document.ts";
import { decodeReferences } from "../text/markup.ts";
import { sentenceOfTokens, splitText } from "../text/split.ts";
import type { RenderedDocument } from "./document.ts";
import { escapeControls } from "./terminal.ts";

/** `-DOCSTART-`, then a token and its IOB2 tag on each line and a blank line after each sentence. */
export function renderConll({ messages, entities }: RenderedDocument): string {
  const bySeq = Map.groupBy(entities, (entity) => entity.seq);
  const passages = messages.map((passage) => renderPassage(passage, bySeq.get(passage.seq) ?? []));
  return `-DOCSTART- O\n\n${passages.join("")}`;
}

function renderPassage({ text, tokens }: Passage, entities: Entity[]): string {
  let lines = "";
  let next = 0;
  for (const sentence of tokens ? [sentenceOfTokens(tokens)] : splitText(text)) {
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
        lines += `${column(decodeReferences(text.slice(start, end)))} ${column(tag)}\n`;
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
