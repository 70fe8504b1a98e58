import type { Entity, Passage } from "../document/document.ts";
import type { MentionGroup } from "../document/group.ts";
import type { DocumentEvent } from "../events/events.ts";

/** A tagged document to show, with UTF-16 offsets. A document event is one. */
export interface RenderedDocument
  extends
    Pick<DocumentEvent, "docId" | "language" | "skipped" | "fingerprints" | "published" | "meta"> {
  part?: number;
  messages: Passage[];
  /** In reading order, none overlapping another. */
  entities: Entity[];
  groups: MentionGroup[];
}

/** An entity with less confidence than this is marked as doubtful. */
export const DOUBTFUL_BELOW = 0.8;

/** A stretch of a passage: an entity, with its index in the document, or what lies between two. */
export type Piece = { text: string; entity?: undefined } | {
  text: string;
  entity: Entity;
  index: number;
};

/** Each passage, cut at the edges of its entities. */
export function piecesOf({ messages, entities }: RenderedDocument): Piece[][] {
  const indices = Map.groupBy(entities.keys(), (index) => entities[index].seq);
  return messages.map(({ seq, text }) => {
    const pieces: Piece[] = [];
    let at = 0;
    for (const index of indices.get(seq) ?? []) {
      const entity = entities[index];
      pieces.push(
        { text: text.slice(at, entity.start) },
        { text: text.slice(entity.start, entity.end), entity, index },
      );
      at = entity.end;
    }
    pieces.push({ text: text.slice(at) });
    return pieces;
  });
}

/** Rounded down, so that only certainty reads 100%. */
export function percent(share: number): string {
  return `${Math.floor(share * 100 + 1e-9)}%`;
}
