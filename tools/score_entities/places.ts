import type { KnowledgeBase } from "../../src/knowledge/knowledge_base.ts";
import type { Doc } from "../../src/entities/doc.ts";
import type { Article, Gold } from "./corpus.ts";

type Located = { kind: string; geonames?: number; lat?: number; lon?: number };

/** A gold place that the model found, with the same borders, as a location. */
export interface Found {
  gold: Gold;
  index: number;
  link?: Located & { name: string };
}

export function foundPlaces({ gold }: Article, { entities, names, groups }: Doc): Found[] {
  const byStart = new Map(gold.map((place) => [place.start, place]));
  return groups.flatMap(({ mentions, link }) =>
    mentions.flatMap((index) => {
      const gold = byStart.get(entities[index].start);
      const counts = gold?.end === entities[index].end && names[index].role === "place";
      return counts ? [{ gold, index, link }] : [];
    })
  );
}

/** The same GeoNames id, or within 161 km; 500 km where the link, and the label if it says, is a country or a province. */
export function isRight(gold: Gold, { kind, geonames, lat, lon }: Located): boolean {
  if (geonames !== undefined && geonames === gold.geonames) return true;
  if (lat === undefined || lon === undefined) return false;
  const radians = Math.PI / 180;
  const haversine = Math.sin((lat - gold.lat!) * radians / 2) ** 2 +
    Math.cos(lat * radians) * Math.cos(gold.lat! * radians) *
      Math.sin((lon - gold.lon!) * radians / 2) ** 2;
  const km = 2 * 6371 * Math.asin(Math.sqrt(haversine));
  const isArea = ["country", "territory", "province"].includes(kind) &&
    /^(?:PCL|TERR|ADM1)/.test(gold.kind ?? "ADM1");
  return km <= (isArea ? 500 : 161);
}

export function tally(found: Found[]): { found: number; linked: number; right: number } {
  const linked = found.filter(({ link }) => link);
  const right = linked.filter(({ gold, link }) => isRight(gold, link!));
  return { found: found.length, linked: linked.length, right: right.length };
}

/** The baseline: whichever place of that name has the most people. */
export function mostPopulous(found: Found[], { names }: Doc, kb: KnowledgeBase): Found[] {
  return found.map(({ gold, index }) => {
    const place = kb.find(names[index].key).find(({ role }) => role === "place");
    return { gold, index, link: place && kb.stored(place.entry) };
  });
}

/** Coordinate ascent. A step has to gain more than `margin`, so that one article cannot decide it. */
export function climb<T extends Record<string, number>>(
  start: T,
  score: (weights: T) => number,
  margin: number,
): T {
  let [weights, best] = [start, score(start)];
  for (const step of [2, 1, 0.5]) {
    for (const name of Object.keys(start)) {
      for (const sign of [1, -1]) {
        // The rank is multiplied by about 5.
        const value = weights[name] + sign * step / (name === "rank" ? 5 : 1);
        const tried = { ...weights, [name]: Number(value.toFixed(2)) }, result = score(tried);
        if (result > best + margin) [weights, best] = [tried, result];
      }
    }
  }
  return weights;
}
