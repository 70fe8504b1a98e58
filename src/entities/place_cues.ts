// What the words beside a place's mentions say about which place it is.

import type { KnowledgeBase } from "../knowledge/knowledge_base.ts";
import { Form } from "../knowledge/entry.ts";
import { type Cues, cuesOf } from "../lang/cues.ts";
import { matchesAt } from "./link_evidence.ts";
import { type Name, nameOf } from "./names.ts";
import type { Options, Place, PlaceCandidates } from "./place_candidates.ts";
import type { Doc, Group } from "./doc.ts";

const AREA_AFTER = /, {1,2}(\p{Lu}[\p{L}.]+)/uy;

/** In log odds. */
const CLEAR = 3;

/** Adds a group's cues to the scores, each once. `byMention` has the options of each entity. */
export function readCues(
  candidates: PlaceCandidates,
  doc: Doc,
  group: Group,
  name: Name,
  byMention: Options[],
): void {
  const { weights, kb } = candidates, { places, scores } = byMention[group.mentions[0]];
  let kind: string | undefined, isDateline = false, isQualified = false;
  const cues = cuesOf(doc.lang);
  let listed: Place | undefined,
    isCommonNoun = cues.commonNouns?.has(name.key);
  let isAbbreviated = name.text.includes(".");
  for (const index of group.mentions) {
    const { start, end } = doc.entities[index], text = doc.texts[index];
    isDateline ||= name.inCapitals && (start === 0 || text[start - 1] === "\n");
    isAbbreviated ||= text[start - 2] === "," || text[start - 1] === "-" || text[end] === ".";
    if (places.length > 1) kind ??= kindBeside(cues, text, start, end);
    if (places.length > 1) listed ??= listedWith(doc, index, byMention);
    // Some models take the article into the name.
    const isBare = end - start === name.key.length;
    isCommonNoun &&= !isBare || matchesAt(cues.articleBefore, text, start);
    if (!isQualified && text[end] === "," && name.role === "place") {
      isQualified = readArea(candidates, doc, index, byMention);
    }
  }
  const earlierId = doc.earlier?.linkedIds.get(name.key);
  for (let i = 0; i < places.length; i++) {
    const place = places[i];
    if (place.kind === kind) scores[i] += weights.kindWord;
    if (
      place.kind === "province" && listed?.kind === "province" && place.country === listed.country
    ) scores[i] += weights.listed;
    if (isCommonNoun) {
      scores[i] += weights.commonNoun;
    }
    if (isDateline && place.kind === "city") scores[i] += weights.dateline;
    if (earlierId && kb.describe(place.entry).id === earlierId) scores[i] += weights.earlier;
    if (place.form === Form.abbreviation && !isAbbreviated) scores[i] = -Infinity;
  }
}

function kindBeside(cues: Cues, text: string, start: number, end: number): string | undefined {
  if (matchesAt(cues.countyAfter, text, end)) return "county";
  const isProvince = matchesAt(cues.provinceAfter, text, end) ||
    matchesAt(cues.provinceBefore, text, start);
  return isProvince ? "province" : undefined;
}

/** The place on the other side of an `and`, if it is clear by itself. */
function listedWith(
  { entities, texts, lang }: Doc,
  index: number,
  byMention: Options[],
): Place | undefined {
  const { conjunctionAfter } = cuesOf(lang);
  for (const [first, other] of [[index, index + 1], [index - 1, index - 1]]) {
    const options = byMention[other];
    if (!options?.places.length || entities[first].seq !== entities[first + 1].seq) continue;
    if (
      !matchesAt(conjunctionAfter, texts[first], entities[first].end) ||
      conjunctionAfter!.lastIndex !== entities[first + 1].start
    ) continue;
    const [best, next] = options.places.toSorted((a, b) => b.prior - a.prior);
    if (!next || best.prior - next.prior > CLEAR) return best;
  }
}

/** The province or the country that a mention is said to lie in: `Portland, Maine`. */
export function areaOfMention(
  candidates: PlaceCandidates,
  doc: Doc,
  index: number,
): number | undefined {
  const { entities, texts, names, lang } = doc,
    { seq, end } = entities[index],
    next = entities[index + 1];
  if (texts[index][end] !== ",") return undefined;
  const isNext = next?.seq === seq && next.start <= end + 3 && names[index + 1].role === "place";
  const areas = isNext
    ? candidates.of(names[index + 1], lang)
    : abbreviationAfter(candidates, doc, index)?.places ?? [];
  const isArea = ({ kind }: Place) => kind === "province" || kind === "country";
  const places = candidates.of(names[index], lang);
  // In a list of countries or states, each may have a village of the one before.
  if (places.length < 2 || isArea(places[0]) && places[0].rank > 6) return undefined;
  return places.find((place) =>
    place.kind === "city" && areas.some((area) => isArea(area) && holds(candidates.kb, area, place))
  )?.entry;
}

/** Reads the `Ontario` of `London, Ontario`. False if no area follows the mention. */
function readArea(
  candidates: PlaceCandidates,
  doc: Doc,
  index: number,
  byMention: Options[],
): boolean {
  const { entities, texts, lang } = doc;
  const { weights, kb } = candidates, { places, scores } = byMention[index];
  const { seq, end } = entities[index], text = texts[index], next = entities[index + 1];
  const isNext = next?.seq === seq && next.start <= end + 3;
  const outer = isNext && byMention[index + 1] || abbreviationAfter(candidates, doc, index);
  if (!outer || outer.places === places) return false;
  // The one town that holds others is "D.C.".
  const areas = outer.places.filter(({ kind, form }) =>
    form !== Form.nationality && (kind !== "city" || form === Form.acronym)
  );
  if (areas.length === 0) return false;

  const holders = places.map((place) => areas.find((area) => holds(kb, area, place)));
  if (!holders[0]) {
    // In "Texas, Ohio" or "Paris, Italy and Spain", a comma only parts the items of a list.
    const [best] = places, [area] = outer.places;
    const isList = matchesAt(cuesOf(lang).conjunctionAfter, text, isNext ? next.end : end) ||
      best.kind !== "city" && best.kind === area.kind;
    const fits = isList
      ? best.kind === "city" && holders.some((holder) => holder?.kind === "province")
      : area === areas[0] && area.kind !== "county" || holders.some(Boolean);
    if (!fits) return false;
  }
  places.forEach(({ kind }, i) => {
    if (holders[i]) scores[i] += weights.contained;
    else if (kind === "city" || kind === "county" || kind === "province") {
      // No country lies in a continent here, and few places in a region.
      if (areas[0].kind !== "continent" && areas[0].kind !== "region") {
        scores[i] += weights.notContained;
      }
    }
  });
  outer.places.forEach((area, i) => {
    if (places.some((place) => holds(kb, area, place))) outer.scores[i] += weights.containing;
  });
  return true;
}

function holds(kb: KnowledgeBase, area: Place, { entry }: Place): boolean {
  return kb.liesIn(entry, area.entry) || area.form === Form.acronym && entry === area.entry;
}

/** Models often miss the `Ky.` of `London, Ky.`. */
function abbreviationAfter(
  candidates: PlaceCandidates,
  { entities, texts, lang }: Doc,
  index: number,
): Options | undefined {
  AREA_AFTER.lastIndex = entities[index].end;
  const word = AREA_AFTER.exec(texts[index])?.[1];
  if (!word?.includes(".")) return undefined;
  const places = candidates.of(nameOf(word, "", "place"), lang).filter(({ form }) =>
    form === Form.abbreviation
  );
  return { places, scores: places.map(() => 0) };
}
