import type { Candidate, KnowledgeBase } from "../knowledge/knowledge_base.ts";
import { NO_POSITION, PER_DEGREE } from "../knowledge/layout.ts";
import { keyOf, wordsOf } from "../knowledge/name_key.ts";
import { Form } from "../knowledge/entry.ts";
import { foreignKey, nationalityKey } from "../knowledge/index_keys.ts";
import { cuesOf } from "../lang/cues.ts";
import type { Language } from "../lang/language.ts";
import { parseName, readingsOf } from "../names/parse.ts";
import { cachedByNameIn } from "./name_cache.ts";
import type { Name } from "./names.ts";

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
  /** A province that is listed with another of its country. */
  listed: 4,
  /** Of a country and a province of one name, the one where the document's other names are from. */
  home: 4.5,
  /** A town whose name stands as a common noun does: `the Church`. */
  commonNoun: -8,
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

/** Finds the places that go by a name, with what is known of them before any document is read. */
export class PlaceCandidates {
  constructor(readonly kb: KnowledgeBase, readonly weights: typeof PLACE_WEIGHTS) {}

  /** The places that a name may stand for. A `nationality` is the people of one, or its adjective. */
  readonly of = cachedByNameIn((name, lang): Place[] => {
    let found = name.role === "place"
      ? this.#find(name.key, lang)
      : this.kb.find(nationalityKey(name.key));
    if (found.length === 0 && name.role === "place") found = this.#findLoosely(name, lang);
    found = found.filter(({ role, form }) =>
      role === "place" && (form !== Form.acronym || name.inCapitals)
    );
    return found.map((each) => this.#place(each, found));
  });

  #find(key: string, { code }: Language): Candidate[] {
    const found = this.kb.find(key),
      foreign = code === "en" ? [] : this.kb.find(foreignKey(code, key));
    return [
      ...foreign,
      ...found.filter(({ entry }) => !foreign.some((each) => each.entry === entry)),
    ];
  }

  /** `Lexington, Ky.` as one name, `Kharkiv region` for `Kharkiv Oblast`, or a genitive: `Berlins`. */
  #findLoosely({ text, key }: Name, lang: Language): Candidate[] {
    const find = (text: string) => this.#find(keyOf(wordsOf(text)), lang);
    const comma = text.indexOf(", ");
    if (comma > 0) {
      const areas = find(text.slice(comma + 2));
      return find(text.slice(0, comma))
        .filter((place) => areas.some((area) => this.kb.liesIn(place.entry, area.entry)))
        .map((place) => ({ ...place, rank: place.rank + 3 }));
    }
    for (const [pattern, kinds] of cuesOf(lang).placeWords ?? []) {
      const bare = key.replace(pattern, "");
      if (bare === key) continue;
      return this.kb.find(bare).filter(({ kind, rank }) => kinds.includes(kind) && rank > 4.5);
    }
    if (lang.code === "en") return [];
    const parsed = parseName(text, "place", lang.code);
    return readingsOf(parsed).map(({ words }) => this.#find(keyOf(words), lang))
      .find(({ length }) => length > 0) ?? [];
  }

  #place(candidate: Candidate, rivals: Candidate[]): Place {
    const { kb, weights } = this, { entry, kind, form, rank, role } = candidate;
    let prior = weights.rank * rank;
    if (kind === "province" || kind === "county") {
      prior += weights[kind];
      const isNamesake = form !== Form.alias &&
        rivals.some((town) =>
          town.kind === "city" && town.rank > rank - (kb.liesIn(town.entry, entry) ? 1.5 : 0.3)
        );
      if (isNamesake) prior += weights.namesake;
    } else if (kind !== "city") prior += weights.country;
    if (form === Form.variant) prior += weights.variant;
    else if (form === Form.short) prior += weights.short;
    else if (form === Form.abbreviation) prior += weights.abbreviation;
    const lat = kb.columns.lats[entry], lon = kb.columns.lons[entry];
    const isPoint = lat !== NO_POSITION && (kind === "city" || kind === "county");
    const country = kb.enclosing(entry, "country");
    return {
      entry,
      kind,
      form,
      rank,
      role,
      prior,
      county: kb.enclosing(entry, "county"),
      province: kb.enclosing(entry, "province"),
      country: country >= 0 ? country : kb.enclosing(entry, "territory"),
      cell: isPoint
        ? Math.floor(lat / PER_DEGREE + 91) * ROW + Math.floor(lon / PER_DEGREE + 181)
        : -1,
    };
  }
}
