import { DocumentError } from "../../src/document/document.ts";
import { serialiseEvents } from "../../src/events/serialise.ts";
import { analysed } from "./entities.ts";

/**
 * A tagger with no model, for tests of windows and delivery. Each capitalised word is an entity,
 * which is `refined` when an earlier part has the word too: that shows what the memory was given.
 * A text with POISON in it makes the tagger fail. `before` gets the part, and `after` its groups.
 */
export function fakeTagger(
  { model = "fake@1", concurrency = 2, before = () => {}, after = () => {} } = {},
) {
  return {
    model,
    concurrency,
    async tagPart(document) {
      await before(document);
      const { passages, earlier = [] } = document;
      if ([...earlier, ...passages].some(({ text }) => text.includes("POISON"))) {
        throw new DocumentError("poisoned");
      }
      const found = analysed(passages, fakeEntities(document));
      after(found.groups);
      return serialiseEvents(document, found, model);
    },
  };
}

export function fakeEntities({ passages, earlier = [] }) {
  const names = ({ text }) => [...text.matchAll(/\p{Lu}[\p{L}\d]*/gu)];
  const remembered = new Set(earlier.flatMap(names).map(([name]) => name));
  return passages.flatMap((passage) =>
    names(passage).map(({ 0: text, index: start }) => ({
      text,
      type: "PER",
      seq: passage.seq,
      start,
      end: start + text.length,
      confidence: 1,
      uncertainty: 0,
      stage: remembered.has(text) ? "refined" : "draft",
    }))
  );
}
