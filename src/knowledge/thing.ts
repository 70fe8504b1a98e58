import { type Role, roleOf } from "../document/roles.ts";

/** One entry of a knowledge base. */
export interface Thing {
  name: string;
  kind: string;
  /** How well known it is, from 0 to 12. For a place, the base-10 logarithm of its population. */
  rank: number;
  /** By default, the first of its {@linkcode identifiers}. */
  id?: string;
  wikidata?: string;
  geonames?: number;
  cik?: number;
  /** GeoNames' code of a country, a province or a county: `US`, `US.KY`, `US.KY.125`. */
  admin?: string;
  ticker?: string;
  country?: string;
  lat?: number;
  lon?: number;
}

/** Two entries that share one of these are the same thing. */
export function identifiers({ wikidata, geonames, cik, admin }: Partial<Thing>): string[] {
  const all = [];
  if (wikidata) all.push(`wikidata:${wikidata}`);
  if (geonames) all.push(`geonames:${geonames}`);
  if (cik) all.push(`cik:${cik}`);
  if (admin) all.push(`admin:${admin}`);
  return all;
}

/** How a name stands for its thing. The numbers are stored. */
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
  /** Without a word such as `Holdings` or `County`. */
  short: 7,
} as const;
export type Form = typeof Form[keyof typeof Form];

const PLACE_KINDS = ["continent", "region", "country", "territory", "province", "county", "city"];

/** The role of the mentions that may be linked to a thing of this kind. */
export function roleOfKind(kind: string): Role {
  if (PLACE_KINDS.includes(kind)) return "place";
  const role = roleOf(kind);
  return role === "person" || role === "organisation" || role === "place" ? role : "other";
}
