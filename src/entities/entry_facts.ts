import { LRUCache } from "../deps/lru_cache.ts";
import type { Link } from "../document/group.ts";
import type { KnowledgeBase } from "../knowledge/knowledge_base.ts";
import { ANY_SPORT, topicsOfDescription } from "./topics.ts";

/** An entry as it is published. */
export interface Known {
  id: string;
  link: Omit<Link, "confidence">;
}

export interface Facts extends Known {
  /** Its country, or failing that the US for a company that is listed there. */
  country?: string;
  topics: number;
  isTeam: boolean;
}

const MAX_CACHED = 4000;
const FIELDS = [
  "wikidata",
  "wikipedia",
  "description",
  "geonames",
  "country",
  "lat",
  "lon",
  "ticker",
  "cik",
] as const;

/** Decodes entries, and keeps those that were asked for of late. */
export function factsReader(kb: KnowledgeBase): (entry: number) => Facts {
  const cache = new LRUCache<number, Facts>({ max: MAX_CACHED });
  return (index) => {
    let facts = cache.get(index);
    if (facts) return facts;
    const entry = kb.describe(index), { id, name, kind, description = "" } = entry;
    const link: Known["link"] = { name, kind };
    for (const field of FIELDS) {
      if (entry[field] !== undefined) (link as Record<string, unknown>)[field] = entry[field];
    }
    const isPerson = kind === "person";
    // The name of the `Ministry of Justice` or the `England cricket team` describes it too.
    const topics = topicsOfDescription(
      isPerson || kind === "company" ? description : `${description} ${name}`,
    );
    const isTeam = !isPerson && (topics & ANY_SPORT) !== 0 &&
      /\b(?:team|club|franchise)\b/i.test(`${description} ${name}`);
    cache.set(
      index,
      facts = { id, link, country: link.country ?? (link.cik ? "US" : undefined), topics, isTeam },
    );
    return facts;
  };
}
