import type { Role } from "./roles.ts";

/** What a knowledge base knows of a thing. Only the fields that are known are there. */
export interface Link {
  /** Its usual name, the same in every article. */
  name: string;
  /**
   * In the bundled base: `continent`, `region`, `country`, `territory`, `province`, `county`, `city`,
   * `person`, `company` or `organisation`. A base of your own may have others.
   */
  kind: string;
  /** Its Wikidata id, such as `Q30`. */
  wikidata?: string;
  /** Its GeoNames id. */
  geonames?: number;
  /** The ISO 3166-1 code of the country that it is, lies in or comes from. */
  country?: string;
  /** Its latitude, in degrees. */
  lat?: number;
  /** Its longitude, in degrees. */
  lon?: number;
  /** A company's symbol. Outside the US it ends in its exchange's suffix: `AIR.PA`. */
  ticker?: string;
  /** A company's Central Index Key at the US Securities and Exchange Commission. */
  cik?: number;
  /** The title of its article in English Wikipedia. */
  wikipedia?: string;
  /** Who or what it is, in a few words of English: `Kenyan politician`. */
  description?: string;
  /** How likely it is that the group names this thing, from 0 to 1. */
  confidence: number;
}

/** An entry of the user's watchlist that a group matches. */
export interface WatchMatch {
  /** The entry's id. */
  id: string;
  /** How sure the match is, from 0 to 1. It is 1 for the same name. */
  score: number;
  /** The reason, such as `name`, `alias`, `spelling`, `link` or `subsidiary`. Expect new values. */
  by: string;
}

/** The mentions of one person, place or thing in a document. */
export interface MentionGroup {
  /** The fullest name among its mentions, on one line and without markup. */
  name: string;
  /** The type that all its mentions have. */
  type: string;
  /** What the type stands for, whether a model calls it `PER` or `PERSON`. */
  role: Role;
  /** How many mentions it has. */
  count: number;
  /** The index in `entities` of its first mention. */
  first: number;
  /** The indices in `entities` of all its mentions, in reading order. */
  mentions: number[];
  /** The same in every article: the knowledge base's id, or else `name:` and the name's normal form. */
  id: string;
  /** The `name:` id of its name, whether it is linked or not. */
  nameId: string;
  /** How much the document is about it, from 0 to 1. */
  salience: number;
  /** The thing in the knowledge base, where the match is likely. */
  link?: Link;
  /** Set where the mentions only refer to the thing of `id`: `Kenyan`, or `Microsoft-backed`. */
  via?: "nationality" | "compound";
  /** The id of the first of `matches`. */
  watched?: string;
  /** Every entry of the user's watchlist that it matches, the best first. */
  matches?: WatchMatch[];
}

/**
 * The groups of some of a document's entities, with indices into that selection. `kept` has the
 * selected entities' indices in the document, in order.
 */
export function selectGroups(groups: MentionGroup[], kept: number[]): MentionGroup[] {
  const positions = new Map(kept.map((index, position) => [index, position]));
  return groups.flatMap((group) => {
    const mentions = group.mentions.flatMap((index) => positions.get(index) ?? []);
    const count = mentions.length;
    return count > 0 ? [{ ...group, count, first: mentions[0], mentions }] : [];
  }).sort((a, b) => a.first - b.first);
}
