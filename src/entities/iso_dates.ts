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
    const entities = Map.groupBy(doc.entities, ({ seq }) => seq);
    addEntities(
      doc,
      dated.flatMap(({ text, seq }) => {
        // Markup has no tokens, and an entity that is there stays.
        const starts = new Set(
          sentences.get(seq)?.flatMap(({ tokens }) => tokens.map(({ start }) => start)),
        );
        const taken = new Uint8Array(text.length);
        for (const { start, end } of entities.get(seq) ?? []) taken.fill(1, start, end);
        return [...text.matchAll(ISO_DATE)].flatMap(({ 0: date, index: start }) => {
          const end = start + date.length;
          const isFree = starts.has(start) && !taken.subarray(start, end).includes(1);
          return isFree ? entityFrom("rule", { text: date, type, seq, start, end }) : [];
        });
      }),
    );
  };
}
