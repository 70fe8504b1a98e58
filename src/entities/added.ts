import type { Entity, Span } from "../document/document.ts";
import type { Doc } from "./doc.ts";

/** An entity that does not come from the model, and so has no uncertainty. */
export function entityFrom(
  source: Entity["source"],
  { text, type, seq, start, end }: Span & Pick<Entity, "text" | "type">,
): Entity {
  return { text, type, seq, start, end, confidence: 1, uncertainty: 0, stage: "draft", source };
}

/** Puts entities among the document's, in reading order. They must overlap none of those. */
export function addEntities(doc: Doc, added: Entity[]): void {
  if (added.length === 0) return;
  const order = new Map(doc.passages.map(({ seq }, i) => [seq, i]));
  doc.entities = [...doc.entities, ...added]
    .sort((a, b) => order.get(a.seq)! - order.get(b.seq)! || a.start - b.start);
}
