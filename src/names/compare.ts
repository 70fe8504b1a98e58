import { compareOrganisations } from "./compare_organisations.ts";
import { comparePeople } from "./compare_people.ts";
import { MAX_WORDS, type NameMatch, type ParsedName } from "./parsed_name.ts";

/**
 * How likely it is, by the names alone, that two names have one bearer, and why. Undefined means
 * that they do not. The order of the two does not matter.
 */
export function compareNames(a: ParsedName, b: ParsedName): NameMatch | undefined {
  if ((a.role === "person") !== (b.role === "person")) return undefined;
  if (a.words.length > MAX_WORDS || b.words.length > MAX_WORDS) {
    return a.words.join(" ") === b.words.join(" ") ? { score: 1, by: "name" } : undefined;
  }
  const compare = a.role === "person" ? comparePeople : compareOrganisations;
  let best = compare(a, b);
  const others = a.nominatives || b.nominatives
    ? [a.nominatives?.map((x) => compare(x, b)), b.nominatives?.map((y) => compare(a, y))].flat()
    : [];
  for (const match of others) {
    if (match && match.score * DECLINED > (best?.score ?? 0)) {
      best = { score: match.score * DECLINED, by: match.by };
    }
  }
  return best && { score: Math.round(best.score * 100) / 100, by: best.by };
}

/** Just under the same name, so that a bearer whose name does end in `s` comes first. */
const DECLINED = 0.98;
