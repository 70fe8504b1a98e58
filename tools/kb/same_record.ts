// When two records that share a name are of one person or organisation.

import type { SourceEntry } from "../../src/knowledge/entry.ts";
import { wordsOf } from "../../src/knowledge/name_key.ts";
import { compareNames } from "../../src/names/compare.ts";
import { parseName } from "../../src/names/parse.ts";
import { TEAM } from "./other_names.ts";

export interface SourceRecord extends SourceEntry {
  /** From a model-written list, whose titles and descriptions are the current ones. */
  isWritten?: boolean;
  /** What the first release had, if it gave it a public id. Two such stay two entries. */
  released?: { name: string; rank: number };
  born?: string;
  died?: string;
}

/** What they share. With `alias`, the first has the second's name among its other names. */
export type Likeness = "ticker" | "name" | "alias" | "spelling";

/** The better known both are, the less likely it is that they share a name by chance. */
const Rank = { listed: 3.4, minor: 4, notable: 4.6, known: 5.5, large: 6.2, famous: 7 };

export const qualifierOf = ({ wikipedia }: SourceRecord): string | undefined =>
  /\((.+)\)$/.exec(wikipedia ?? "")?.[1];

/** All that is known of it is a title that was linked, which may be a redirect. */
export function isBareTitle(record: SourceRecord): boolean {
  const { wikipedia, wikidata, description, born, died, ticker } = record;
  return wikipedia?.endsWith(")") === false && !wikidata && !description && !born && !died &&
    !ticker;
}

export function differ(a: SourceRecord, b: SourceRecord, field: keyof SourceRecord): boolean {
  return Boolean(a[field] && b[field] && a[field] !== b[field]);
}

export function isSame(a: SourceRecord, b: SourceRecord, likeness: Likeness): boolean {
  if (differ(a, b, "wikidata") || differ(a, b, "cik") || a.isWritten && b.isWritten) return false;
  if (likeness === "ticker") return true;
  if (a.kind === "person") return isSamePerson(a, b, likeness);
  return mayBeOneBody(a, b, likeness) &&
    (likeness === "name" ? isOwnName(a, b) : isOtherName(a, b));
}

function isSamePerson(a: SourceRecord, b: SourceRecord, likeness: Likeness): boolean {
  const hasTwoTitles = Boolean(a.wikipedia && b.wikipedia);
  if (likeness === "name" && a.born && a.born === b.born && !hasTwoTitles) return true;
  const isAmbiguous = qualifierOf(a) || qualifierOf(b) || !b.name.includes(" ");
  if (isAmbiguous || differ(a, b, "born") || differ(a, b, "died")) return false;
  if (likeness === "name") {
    // Two titles that differ only in accents or punctuation lead to one article.
    return hasTwoTitles || Math.min(a.rank, b.rank) >= Rank.notable && !differ(a, b, "country");
  }
  if (likeness === "alias") {
    return a.isWritten
      ? b.rank >= Rank.notable
      : a.rank >= Rank.known && b.rank >= 5 && !b.wikidata;
  }
  if (a.rank < Rank.known || !isBareTitle(b) && !(a.isWritten && !differ(a, b, "country"))) {
    return false;
  }
  const match = compareNames(parseName(a.name, "person"), parseName(b.name, "person"));
  return match?.by === "spelling" && match.score > 0.9;
}

const isCompany = (...records: SourceRecord[]) => records.some(({ kind }) => kind === "company");
const isSameCountry = (a: SourceRecord, b: SourceRecord) =>
  a.country !== undefined && a.country === b.country;

/** Whether nothing that is known of two organisations tells them apart. */
function mayBeOneBody(a: SourceRecord, b: SourceRecord, likeness: Likeness): boolean {
  if (differ(a, b, "country") || differ(a, b, "ticker") && !a.cik && !b.cik) return false;
  const [isTeam, isOtherTeam] = [a, b].map(({ description }) =>
    description && TEAM.test(description)
  );
  if (a.description && b.description && isTeam !== isOtherTeam) return false;
  for (const [x, y] of [[a, b], [b, a]]) {
    // What is listed is no party, school or newspaper of its name.
    const isNoFirm = !isCompany(y) && (y.isWritten || y.description && !y.ticker && y.rank < 6.5);
    // `Senate (Italy)` is not a senate whose country is unknown.
    const isLocal = qualifierOf(x) && x.country && !y.wikipedia && !y.country && !isCompany(x, y);
    if (x.ticker && isNoFirm || isLocal) return false;
  }
  const [short, long] = [a, b].map((each) => wordsOf(qualifierOf(each) ?? "").filter(Boolean))
    .sort((x, y) => x.length - y.length);
  if (!a.wikipedia || !b.wikipedia || long.length === 0) return true;
  // Two titles: `Vox (political party)` and `Vox (Spanish political party)`.
  return likeness === "name" &&
    (short.length > 0
      ? short.every((word) => long.includes(word))
      : isSameCountry(a, b) && !isTeam);
}

function isOwnName(a: SourceRecord, b: SourceRecord): boolean {
  const words = wordsOf(b.name).length, isTitled = a.wikipedia && !qualifierOf(a);
  const needed = words > 1
    ? Rank.listed
    : isTitled && isCompany(a) && isCompany(b)
    ? Rank.minor
    : Rank.notable;
  return isSameCountry(a, b) || words > 2 || Math.min(a.rank, b.rank) >= needed ||
    Boolean(a.isWritten && qualifierOf(a) && b.description);
}

function isOtherName(bearer: SourceRecord, named: SourceRecord): boolean {
  const words = wordsOf(named.name), least = Math.min(bearer.rank, named.rank);
  if (bearer.isWritten && !named.released) {
    return named.rank >= Rank.notable && (words.length > 1 || !named.description);
  }
  if (isBareTitle(named) && bearer.rank >= Rank.famous && bearer.rank - named.rank > 1.5) {
    return true;
  }
  // Each has an article of its own.
  if (named.wikidata && named.wikipedia && bearer.wikipedia && !bearer.isWritten) return false;
  const isFirm = isCompany(bearer, named), isNear = isSameCountry(bearer, named);
  // `Compass, Inc.` is not `Compass Group`.
  if (isFirm && !isNear && least < Rank.large && words.length < 3) return false;
  const isAcronym = named.name === named.name.toUpperCase() && !named.cik &&
    (named.name.length > 2 || !named.description);
  const own = wordsOf(bearer.name),
    isAkin = words.some((word) => word.length > 2 && own.includes(word));
  return (isAcronym || isAkin) && (least >= Rank.notable || isNear && isFirm);
}
