// How well a name fits an entry, before any document is read.

import { Form, OWN_RANK } from "../knowledge/entry.ts";
import type { Candidate } from "../knowledge/knowledge_base.ts";
import { trimmed, wordsOf } from "../knowledge/name_key.ts";
import type { ParsedName } from "../names/parsed_name.ts";
import type { Facts } from "./entry_facts.ts";
import { type Features, FIXED_WEIGHTS, type Shape } from "./link_features.ts";
import type { Name } from "./names.ts";
import { ANY_SPORT } from "./topics.ts";

/** An entry that a key led to, and what the way there says of it. */
export interface Hit extends Candidate {
  features?: Features;
}

interface Fit {
  hit: Hit;
  facts: Facts;
  name: Name;
  /** As a person's name, or else as an organisation's. */
  parsed: ParsedName;
}

/** The ranks of an obscure entry, a middling one, a famous one and a household name. */
const [OBSCURE_RANK, USUAL_RANK, FAMOUS_RANK, HOUSEHOLD_RANK] = [4.2, 5, 6.5, 7];

/** The countries that have a legal form. */
const HOMES = new Map(Object.entries({
  inc: ["US", "CA", "JP", "KR", "PH", "TW", "CN"],
  plc: ["GB", "IE", "NG"],
  ag: ["DE", "CH", "AT"],
  gmbh: ["DE", "CH", "AT"],
  ab: ["SE", "FI"],
  spa: ["IT"],
  pty: ["AU", "ZA"],
}));

export function shapeOf(
  { hit: { role, form, rank, kind }, facts: { isTeam }, name, parsed }: Fit,
  isGeneric: boolean,
): Shape {
  const isWord = parsed.main.length === 1;
  if (role === "person") return isWord ? "surname" : "person";
  if (isTeam && name.role === "place") return "side";
  if (isTeam && (form === Form.short || isWord)) return "team";
  if (isGeneric) return "generic";
  // `Ford` is as good as the whole name of a company that everyone knows.
  if (form === Form.short && !(kind === "company" && rank >= HOUSEHOLD_RANK)) return "short";
  if (!isWord) return "organisation";
  return form === Form.acronym || name.inCapitals && name.key.length <= 4 ? "acronym" : "word";
}

export function featuresOf(
  { hit, facts, name, parsed }: Fit,
  shape: Shape,
  isPlace: boolean,
): Features {
  const { form, role, kind } = hit, { wikipedia, wikidata, cik } = facts.link;
  const rank = hit.rank >= OWN_RANK ? USUAL_RANK : hit.rank;

  const isTyped = name.role === "person" || name.role === "organisation";
  return {
    bias: 1,
    rank: rank - USUAL_RANK,
    fame: Math.max(0, rank - FAMOUS_RANK),
    obscure: parsed.main.length === 1 ? Math.max(0, OBSCURE_RANK - rank) : 0,
    outranked: 0,
    alias: Number(form === Form.alias),
    variant: Number(form === Form.variant),
    legalForm: Number(parsed.legalForm !== undefined && kind === "company"),
    legalFormAmiss: Number(parsed.legalForm !== undefined && kind !== "company"),
    words: Math.min(3, Math.max(0, parsed.main.length - 2)),
    commonSurname: 0,
    primaryTitle: Number(wikipedia?.endsWith(")") === false),
    qualifiedTitle: Number(wikipedia?.endsWith(")") === true),
    unidentified: Number(!wikipedia && !wikidata && !cik),
    company: Number(kind === "company"),
    sportsEntry: Number((facts.topics & ANY_SPORT) !== 0),
    swappedType: Number(isTyped && name.role !== role),
    placeType: Number(name.role === "place" && shape !== "side"),
    otherType: Number(!isTyped && name.role !== "place" && role !== "other"),
    alsoPlace: Number(isPlace && shape !== "side"),
    ...hit.features,
  };
}

export function fixedScore(
  { hit: { rank, role, form }, facts: { link }, name, parsed }: Fit,
): number {
  const isOwn = rank >= OWN_RANK && (role === name.role || role === "other") && form !== Form.short;
  if (isOwn) return FIXED_WEIGHTS.ownEntry;
  if (!parsed.legalForm) return 0;
  // A name with its legal form is a full one, and so not short for a longer one.
  const isShort = form === Form.short && trimmed(wordsOf(link.name)).length > parsed.words.length;
  // A firm that is listed in the US is often incorporated away from its seat.
  const isAbroad = !(link.cik && form === Form.name) && link.country &&
    HOMES.get(parsed.legalForm)?.includes(link.country) === false;
  return isShort || isAbroad ? FIXED_WEIGHTS.otherLegalForm : 0;
}
