// What the words beside a place's mentions say about which place it is.

import type { KnowledgeBase } from "../knowledge/knowledge_base.ts";
import { Form } from "../knowledge/thing.ts";
import { type Name, nameOf } from "./names.ts";
import type { Options, Place, PlaceCandidates } from "./place_candidates.ts";
import type { Doc, Group } from "./doc.ts";

const AREA_AFTER = /, {1,2}(\p{Lu}[\p{L}.]+)/uy;
const LIST_GOES_ON = /,? (?:and|or) \p{Lu}/uy;
const KIND_AFTER = / (?:(state|province|region|oblast|governorate)|(county|parish))\b/iy;
const KIND_BEFORE = /(?<=\b(?:state|province|region) of )/iy;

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
  let isAbbreviated = name.text.includes(".");
  for (const index of group.mentions) {
    const { start, end } = doc.entities[index], text = doc.texts[index];
    isDateline ||= name.inCapitals && (start === 0 || text[start - 1] === "\n");
    isAbbreviated ||= text[start - 2] === "," || text[start - 1] === "-" || text[end] === ".";
    if (places.length > 1) kind ??= kindBeside(text, start, end);
    if (!isQualified && text[end] === "," && name.role === "place") {
      isQualified = readArea(candidates, doc, index, byMention);
    }
  }
  const earlierId = doc.earlier?.linkedIds.get(name.key);
  for (let i = 0; i < places.length; i++) {
    const place = places[i];
    if (place.kind === kind) scores[i] += weights.kindWord;
    if (isDateline && place.kind === "city") scores[i] += weights.dateline;
    if (earlierId && kb.describe(place.thing).id === earlierId) scores[i] += weights.earlier;
    if (place.form === Form.abbreviation && !isAbbreviated) scores[i] = -Infinity;
  }
}

function kindBeside(text: string, start: number, end: number): string | undefined {
  KIND_AFTER.lastIndex = end;
  KIND_BEFORE.lastIndex = start;
  const after = KIND_AFTER.exec(text);
  if (after?.[2]) return "county";
  return after || KIND_BEFORE.test(text) ? "province" : undefined;
}

/** Reads the `Ontario` of `London, Ontario`. False if no area follows the mention. */
function readArea(
  candidates: PlaceCandidates,
  { entities, texts }: Doc,
  index: number,
  byMention: Options[],
): boolean {
  const { weights, kb } = candidates, { places, scores } = byMention[index];
  const { seq, end } = entities[index], text = texts[index], next = entities[index + 1];
  const isNext = next?.seq === seq && next.start <= end + 3;
  const outer = isNext && byMention[index + 1] || abbreviationAfter(candidates, text, end);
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
    LIST_GOES_ON.lastIndex = isNext ? next.end : end;
    const isList = LIST_GOES_ON.test(text) || best.kind !== "city" && best.kind === area.kind;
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

function holds(kb: KnowledgeBase, area: Place, { thing }: Place): boolean {
  return kb.liesIn(thing, area.thing) || area.form === Form.acronym && thing === area.thing;
}

/** Models often miss the `Ky.` of `London, Ky.`. */
function abbreviationAfter(
  candidates: PlaceCandidates,
  text: string,
  end: number,
): Options | undefined {
  AREA_AFTER.lastIndex = end;
  const word = AREA_AFTER.exec(text)?.[1];
  if (!word?.includes(".")) return undefined;
  const places = candidates.of(nameOf(word, "", "place")).filter(({ form }) =>
    form === Form.abbreviation
  );
  return { places, scores: places.map(() => 0) };
}
