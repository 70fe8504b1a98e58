import { type Role, roleOf } from "../document/roles.ts";

/** What a knowledge base has on one person, place or thing. */
export interface Entry {
  name: string;
  kind: string;
  /**
   * How well known it is, from 0 to 12. For a place, the base-10 logarithm of its population. Others
   * have 4.5 with articles in about ten of Wikipedia's languages, and 7 with a hundred.
   */
  rank: number;
  /** By default, the first of its {@linkcode identifiers}. */
  id?: string;
  wikidata?: string;
  /** The title of its article in English Wikipedia. */
  wikipedia?: string;
  /** A few words of English: `Kenyan politician`. */
  description?: string;
  geonames?: number;
  cik?: number;
  /** GeoNames' code of a country, a province or a county: `US`, `US.KY`, `US.KY.125`. */
  admin?: string;
  ticker?: string;
  country?: string;
  lat?: number;
  lon?: number;
}

/** The rank of what a user lists, which wins over a bundled entry of the same name. */
export const OWN_RANK = 12;

/** The languages beside English that a base keeps names in. */
export const FOREIGN_LANGUAGES = ["fr", "de", "es", "pt", "it", "nl"];

/** A name, how it stands for its entry, and its language if that is not English. */
export type OtherName = [name: string, form: Form, language?: string];

/** An entry as a source gives it. */
export interface SourceEntry extends Entry {
  names?: OtherName[];
  /** Identifiers of up to three areas around it, innermost first. They may be added later. */
  within?: string[];
}

/** Two entries that share one of these are the same thing. */
export function identifiers(entry: Partial<Entry>): string[] {
  const { wikidata, wikipedia, geonames, cik, admin } = entry, all = [];
  if (wikidata) all.push(`wikidata:${wikidata}`);
  if (wikipedia) all.push(`wikipedia:${wikipedia.replaceAll(" ", "_")}`);
  if (geonames) all.push(`geonames:${geonames}`);
  if (cik) all.push(`cik:${cik}`);
  if (admin) all.push(`admin:${admin}`);
  return all;
}

/** How a name stands for its entry. The numbers are stored. */
export const Form = {
  name: 0,
  alias: 1,
  /** From a list that mixes languages and centuries. */
  variant: 2,
  /** Counts only in capitals. */
  acronym: 3,
  nationality: 4,
  /** `Ky.` or `KY`: counts only with its full stop, or after a place and a comma. */
  abbreviation: 5,
  ticker: 6,
  /** A part of its name: without `Holdings` or `County`, a surname, or a team's town. */
  short: 7,
} as const;
export type Form = typeof Form[keyof typeof Form];

const PLACE_KINDS = ["continent", "region", "country", "territory", "province", "county", "city"];

/** The role of the mentions that may be linked to an entry of this kind. */
export function roleOfKind(kind: string): Role {
  if (PLACE_KINDS.includes(kind)) return "place";
  const role = roleOf(kind);
  return role === "person" || role === "organisation" || role === "place" ? role : "other";
}
