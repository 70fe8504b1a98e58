import type { KnowledgeBase } from "./knowledge_base.ts";
import { keyOf, trimmed, wordsOf } from "./name_key.ts";
import { Form, roleOfKind, type SourceEntry } from "./entry.ts";

/** How far two sources may differ on where an area's middle is, in degrees. */
const LEEWAY: Record<string, number> = { county: 1, province: 5, region: 30 };
/** An item with about 25 sitelinks. A lesser one may only share a body's name. */
const MIN_BODY_RANK = 5.5;

/**
 * The id of the entry in `base` that is this one, though they share no identifier. Many bundled
 * areas and bodies have neither a Wikidata nor a GeoNames id. Left as two entries, each would take
 * half of a link's confidence.
 */
export function matchRecord(entry: SourceEntry, base: KnowledgeBase): string | undefined {
  const role = roleOfKind(entry.kind);
  if (role !== "place" && role !== "organisation") return undefined;
  for (const candidate of base.find(keyOf(trimmed(wordsOf(entry.name))))) {
    const { kind, form } = candidate;
    if (candidate.role !== role || kind === "city" || form === Form.acronym) continue;
    const known = base.describe(candidate.entry);
    if (known.wikidata || known.geonames || known.cik) continue;
    if (
      known.wikipedia && entry.wikipedia ||
      known.country && entry.country && known.country !== entry.country
    ) continue;
    if (role === "organisation") {
      if (entry.rank >= MIN_BODY_RANK && form === Form.name) return known.id;
      continue;
    }
    const isSameKind = kind === entry.kind ||
      kind === "county" && / (?:County|Parish)$/.test(entry.name);
    const distance = Math.hypot(known.lat! - entry.lat!, known.lon! - entry.lon!);
    if (isSameKind && !entry.admin && distance <= LEEWAY[kind]) return known.id;
  }
}
