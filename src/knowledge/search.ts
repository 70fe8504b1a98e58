import { compareNames } from "../names/compare.ts";
import { lookupKeys } from "../names/keys.ts";
import { parseName } from "../names/parse.ts";
import { type Entry, FOREIGN_LANGUAGES } from "./entry.ts";
import { foreignKey, nationalityKey, tickerKey } from "./index_keys.ts";
import type { KnowledgeBase } from "./knowledge_base.ts";
import { keyOf, trimmed, wordsOf } from "./name_key.ts";

/**
 * The entries that go by a name in any language or spelling, or that have this id or ticker. The
 * best known come first.
 */
export function search(kb: KnowledgeBase, query: string): (Entry & { id: string })[] {
  const id = /^Q\d+$/.test(query) ? `wikidata:${query}` : query;
  const identified = /^\S+:\S|^\S+\d/.test(id) ? kb.withId(id) : undefined;
  if (identified !== undefined) return [kb.describe(identified)];

  const words = wordsOf(query), person = parseName(query, "person");
  const keys = [words, trimmed(words), person.words, parseName(query, "organisation").words]
    .map((each) => keyOf(each));
  const exact = [
    ...keys.flatMap((
      key,
    ) => [key, nationalityKey(key), ...FOREIGN_LANGUAGES.map((code) => foreignKey(code, key))]),
    tickerKey(query.replace(/^\$/, "")),
  ].flatMap((key) => kb.find(key));
  const spelled = lookupKeys(person).flatMap((key) => kb.find(key)).filter(({ entry, role }) =>
    role === "person" && compareNames(person, parseName(kb.stored(entry).name, "person"))
  );
  const found = [...exact, ...spelled].sort((a, b) => b.rank - a.rank).map(({ entry }) => entry);
  return [...new Set(found)].map((entry) => kb.describe(entry));
}
