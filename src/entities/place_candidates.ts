import type { Candidate, KnowledgeBase } from "../knowledge/knowledge_base.ts";
import { NO_POSITION, PER_DEGREE } from "../knowledge/layout.ts";
import { keyOf, wordsOf } from "../knowledge/name_key.ts";
import { Form } from "../knowledge/thing.ts";
import { cachedByName, type Name } from "./names.ts";

/** In units of log odds. `deno task score:entities DIR --fit` searches for better ones. */
export const PLACE_WEIGHTS = {
  rank: 1.7,
  country: 4,
  province: 0.5,
  county: 0,
  /** A province or a county that is named after one of its towns, or like a city as large. */
  namesake: -3,
  variant: -2.5,
  short: -1.5,
  abbreviation: 2,
  none: 7,
  contained: 8,
  containing: 5,
  notContained: -7,
  kindWord: 4,
  dateline: 2,
  inCountry: 3,
  inProvince: 2.5,
  inNamedProvince: 1.5,
  inCounty: 2,
  nearby: 2.5,
  earlier: 6,
};

/** Squares of one degree in a row of the map, with a spare one at each end. */
export const ROW = 362;

export interface Place extends Candidate {
  prior: number;
  county: number;
  province: number;
  country: number;
  /** Its square of one degree, or -1. */
  cell: number;
}

/** The places that one name may stand for, and their scores in the document at hand. */
export interface Options {
  places: Place[];
  scores: number[];
}

/** Words that may be added to the names of these kinds of places. */
const DESCRIBED: [RegExp, string[]][] = [
  [/^(?:republic|kingdom) of /, ["country", "province"]],
  [/^(?:state|province) of | (?:state|province|region|oblast|governorate|prefecture)$/, [
    "province",
  ]],
  [/^city of | city$/, ["city"]],
];

/** Finds the places that go by a name, with what is known of them before any document is read. */
export class PlaceCandidates {
  constructor(readonly kb: KnowledgeBase, readonly weights: typeof PLACE_WEIGHTS) {}

  /** The places that a name may stand for. A `nationality` is the people of one, or its adjective. */
  readonly of: (name: Name) => Place[] = cachedByName((name) => {
    let found = this.kb.find(name.role === "place" ? name.key : `~${name.key}`);
    if (found.length === 0 && name.role === "place") found = this.#findLoosely(name);
    found = found.filter(({ role, form }) =>
      role === "place" && (form !== Form.acronym || name.inCapitals)
    );
    return found.map((each) => this.#place(each, found));
  });

  /** `Lexington, Ky.` as one name, or `Kharkiv region` where the base has `Kharkiv Oblast`. */
  #findLoosely({ text, key }: Name): Candidate[] {
    const find = (text: string) => this.kb.find(keyOf(wordsOf(text)));
    const comma = text.indexOf(", ");
    if (comma > 0) {
      const areas = find(text.slice(comma + 2));
      return find(text.slice(0, comma))
        .filter((place) => areas.some((area) => this.kb.liesIn(place.thing, area.thing)))
        .map((place) => ({ ...place, rank: place.rank + 3 }));
    }
    for (const [pattern, kinds] of DESCRIBED) {
      const bare = key.replace(pattern, "");
      if (bare === key) continue;
      return this.kb.find(bare).filter(({ kind, rank }) => kinds.includes(kind) && rank > 4.5);
    }
    return [];
  }

  #place(candidate: Candidate, rivals: Candidate[]): Place {
    const { kb, weights } = this, { thing, kind, form, rank, role } = candidate;
    let prior = weights.rank * rank;
    if (kind === "province" || kind === "county") {
      prior += weights[kind];
      const isNamesake = form !== Form.alias &&
        rivals.some((town) =>
          town.kind === "city" && town.rank > rank - (kb.liesIn(town.thing, thing) ? 1.5 : 0.3)
        );
      if (isNamesake) prior += weights.namesake;
    } else if (kind !== "city") prior += weights.country;
    if (form === Form.variant) prior += weights.variant;
    else if (form === Form.short) prior += weights.short;
    else if (form === Form.abbreviation) prior += weights.abbreviation;
    const lat = kb.columns.lats[thing], lon = kb.columns.lons[thing];
    const isPoint = lat !== NO_POSITION && (kind === "city" || kind === "county");
    const country = kb.enclosing(thing, "country");
    return {
      thing,
      kind,
      form,
      rank,
      role,
      prior,
      county: kb.enclosing(thing, "county"),
      province: kb.enclosing(thing, "province"),
      country: country >= 0 ? country : kb.enclosing(thing, "territory"),
      cell: isPoint
        ? Math.floor(lat / PER_DEGREE + 91) * ROW + Math.floor(lon / PER_DEGREE + 181)
        : -1,
    };
  }
}
