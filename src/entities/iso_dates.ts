import type { Entity } from "../document/document.ts";
import { addEntities, entityFrom } from "./added.ts";
import type { Stage } from "./doc.ts";

const ISO_DATE = /(?<![\w/=.-])(?:19|20)\d\d-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])(?![\w/-])/g;

/** Finds dates such as `2025-11-04`, which models have seldom seen, if `types` has one for dates. */
export function isoDateStage(types: readonly string[]): Stage | undefined {
  const type = types.find((type) => type.toUpperCase() === "DATE");
  return type === undefined ? undefined : (doc) => {
    const dated = doc.passages.filter(({ text, tokens }) => !tokens && text.search(ISO_DATE) >= 0);
    if (dated.length === 0) return;
    const sentences = Map.groupBy(doc.sentences, ({ passage }) => passage.seq);
    const entities = Map.groupBy(doc.entities, ({ seq }) => seq), pieces = new Set<Entity>();
    const dates = dated.flatMap(({ text, seq }) => {
      // Markup has no tokens.
      const starts = new Set(
        sentences.get(seq)?.flatMap(({ tokens }) => tokens.map(({ start }) => start)),
      );
      const entityAt = new Array<Entity | undefined>(text.length);
      for (const entity of entities.get(seq) ?? []) entityAt.fill(entity, entity.start, entity.end);
      return [...text.matchAll(ISO_DATE)].flatMap(({ 0: date, index: start }) => {
        // An entity that is there stays, unless it is only a piece of the date.
        const end = start + date.length, there = entityAt.slice(start, end).filter((e) => !!e);
        const isPiece = (entity: Entity) =>
          entity.start >= start && entity.end <= end && entity.text !== date;
        if (!starts.has(start) || !there.every(isPiece)) return [];
        for (const piece of there) pieces.add(piece);
        return entityFrom("rule", { text: date, type, seq, start, end });
      });
    });
    doc.entities = doc.entities.filter((entity) => !pieces.has(entity));
    addEntities(doc, dates);
  };
}
