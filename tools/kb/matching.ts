// Record matching. The sources often describe one person or organisation in several records that
// share no identifier: one has a Wikidata id, one an old title, one a ticker.

import { Form, identifiers, type SourceEntry } from "../../src/knowledge/entry.ts";
import { keyOf, wordsOf } from "../../src/knowledge/name_key.ts";
import { compareNames } from "../../src/names/compare.ts";
import { indexKeys } from "../../src/names/keys.ts";
import { parseName } from "../../src/names/parse.ts";
import { TEAM } from "./other_names.ts";

export interface SourceRecord extends SourceEntry {
  /** From a model-written list, whose titles and descriptions are the current ones. */
  isWritten?: boolean;
  /** Its rank in the first release, if it has a public id there. Two such stay two entries. */
  releasedRank?: number;
  born?: string;
  died?: string;
}

/** What the lesser of two released entries of one thing loses in rank, so that the other is linked. */
const DEMOTION = 3;

/** Joins the records that share an identifier, and then those that their names show to be one. */
export function matchRecords(records: SourceRecord[]): SourceRecord[] {
  const byIdentifier = new Map<string, SourceRecord>(), entries = new Set<SourceRecord>();
  for (const record of records) {
    const known = identifiers(record).map((each) => byIdentifier.get(each))
      .find((each) =>
        each && (!each.wikidata || !record.wikidata || each.wikidata === record.wikidata)
      );
    const entry = known ? merge(known, record) : { ...record, names: [...record.names ?? []] };
    for (const each of identifiers(entry)) {
      if (!byIdentifier.has(each)) byIdentifier.set(each, entry);
    }
    entries.add(entry);
  }

  const index = new Map<string, Set<SourceRecord>>(), keys = new Map<SourceRecord, Keys>();
  const register = (entry: SourceRecord) => {
    const { own, other, spelled } = keys.set(entry, keysOf(entry)).get(entry)!;
    for (const key of [...own, ...other, ...spelled]) {
      index.get(key)?.add(entry) ?? index.set(key, new Set([entry]));
    }
  };
  entries.forEach(register);
  // The best known go first, so that each gathers what is its own before a namesake can.
  for (const entry of [...entries].sort((a, b) => b.rank - a.rank)) {
    if (!entries.has(entry)) continue;
    const { own, other, spelled } = keys.get(entry)!;
    const others = new Set([...own, ...other, ...spelled].flatMap((key) => [...index.get(key)!]));
    for (const record of [...others].sort((a, b) => b.rank - a.rank)) {
      if (record === entry || !entries.has(record)) continue;
      const likeness = likenessOf(keys.get(entry)!, keys.get(record)!);
      if (!(likeness ? isSame(entry, record, likeness) : isRespelled(entry, record))) continue;
      if (entry.releasedRank && record.releasedRank) prefer(entry, record);
      else entries.delete(record), register(merge(entry, record));
    }
  }
  return [...entries];
}

/** The keys of a record's name and title, of its aliases, and of a known person's other spellings. */
interface Keys {
  own: Set<string>;
  other: Set<string>;
  spelled: string[];
}

function keysOf({ name, kind, rank, ticker, wikipedia = name, names = [] }: SourceRecord): Keys {
  // Sources differ in spaces and legal forms: `ExxonMobil`, `EXXON MOBIL CORP`.
  const key = (text: string) =>
    kind === "person"
      ? `person ${wordsOf(text).join("")}`
      : keyOf(parseName(text.replace(/\b([A-Z])\.(?=[A-Z]\.|$)/g, "$1"), "organisation").main)
        .replaceAll(" ", "").replace(/^unitedstates/, "us");
  const of = (...forms: Form[]) =>
    names.filter(([, form, language]) => forms.includes(form) && !language).map(([text]) =>
      key(text)
    );
  const own = [key(name), key(wikipedia.replace(/ \(.*/, "")), ...of(Form.name)];
  const parent = kind === "company"
    ? own.flatMap((each) =>
      [/holdings$/, /(?<=.{3})(?:group|holdings)+$/].map((ending) => each.replace(ending, ""))
    )
    : [];
  return {
    own: new Set(ticker ? [...own, `#${ticker}`] : own),
    other: new Set([...of(Form.alias, Form.acronym), ...parent]),
    spelled: kind === "person" && rank >= 5 ? indexKeys(parseName(name, "person")) : [],
  };
}

/** Which has the other's own name as an alias, where their own names differ. */
type Likeness = "ticker" | "name" | "alias of first" | "alias of second";

function likenessOf(a: Keys, b: Keys): Likeness | undefined {
  const shared = [...a.own.intersection(b.own)];
  if (shared.length > 0) return shared.some((key) => key[0] === "#") ? "ticker" : "name";
  if (!a.other.isDisjointFrom(b.own)) return "alias of first";
  return b.other.isDisjointFrom(a.own) ? undefined : "alias of second";
}

/** All that is known of it is a title that was linked, which may be a redirect. */
const isBareTitle = ({ wikipedia, wikidata, description, born, died, ticker }: SourceRecord) =>
  wikipedia?.endsWith(")") === false && !wikidata && !description && !born && !died && !ticker;

function isRespelled(entry: SourceRecord, record: SourceRecord): boolean {
  if (entry.kind !== "person" || !isBareTitle(record) || !record.name.includes(" ")) return false;
  const match = compareNames(parseName(entry.name, "person"), parseName(record.name, "person"));
  return match?.by === "spelling" && match.score > 0.9 && entry.rank >= 5.5;
}

const qualifierOf = ({ wikipedia }: SourceRecord) => /\((.+)\)$/.exec(wikipedia ?? "")?.[1];

function isSame(a: SourceRecord, b: SourceRecord, likeness: Likeness): boolean {
  const differ = (field: keyof SourceRecord) =>
    Boolean(a[field] && b[field] && a[field] !== b[field]);
  if (differ("wikidata") || differ("cik")) return false;
  if (likeness === "ticker") return true;
  const [bearer, named] = likeness === "alias of second" ? [b, a] : [a, b];
  const isAlias = likeness !== "name", qualifiers = [qualifierOf(a), qualifierOf(b)];
  if (a.kind === "person") {
    if (!isAlias && a.born && a.born === b.born && !(a.wikipedia && b.wikipedia)) return true;
    if (differ("born") || differ("died") || qualifiers.some(Boolean) || !named.name.includes(" ")) {
      return false;
    }
    if (a.isWritten && b.isWritten) return false;
    // Two titles that differ only in accents or punctuation lead to one article.
    if (!isAlias) {
      return a.wikipedia && b.wikipedia
        ? true
        : Math.min(a.rank, b.rank) >= 4.6 && !differ("country");
    }
    return bearer.isWritten
      ? named.rank >= 4.6
      : bearer.rank >= 5.5 && named.rank >= 5 && !named.wikidata;
  }

  const isCompany = a.kind === "company" || b.kind === "company",
    words = wordsOf(named.name).length;
  const isSameCountry = a.country !== undefined && a.country === b.country;
  if (differ("country") || differ("ticker") && !a.cik && !b.cik || a.isWritten && b.isWritten) {
    return false;
  }
  if (a.description && b.description && TEAM.test(a.description) !== TEAM.test(b.description)) {
    return false;
  }
  // What is listed is a company, and no party, school or newspaper of its name.
  const isListed = (x: SourceRecord, y: SourceRecord) =>
    x.ticker && y.kind !== "company" && y.description && !y.ticker && y.rank < 6.5 ||
    x.ticker && y.isWritten && y.kind !== "company";
  if (isListed(a, b) || isListed(b, a)) return false;
  if (a.wikipedia && b.wikipedia && qualifiers.some(Boolean)) {
    const [short, long] = qualifiers.map((each) => wordsOf(each ?? "")).sort((x, y) =>
      x.length - y.length
    );
    const isWithin = qualifiers.every(Boolean)
      ? short.every((word) => long.includes(word))
      : isSameCountry && !TEAM.test(a.description ?? "");
    if (!isWithin || isAlias) return false;
  }
  // `Senate (Italy)` is no other country's, and the `Food and Drug Administration` not that of the Philippines.
  if (
    !isSameCountry && !isCompany &&
    (qualifiers[0] && a.country && !b.wikipedia || qualifiers[1] && b.country && !a.wikipedia)
  ) return false;
  const least = Math.min(a.rank, b.rank);
  if (!isAlias) {
    return isSameCountry || words > 2 || least >= (words > 1 ? 3.4 : 4.6) ||
      Boolean(a.isWritten && qualifiers[0] && b.description);
  }
  if (bearer.isWritten && !named.releasedRank) {
    return named.rank >= 4.6 && (words > 1 || !named.description);
  }
  if (isBareTitle(named) && bearer.rank >= 7 && bearer.rank - named.rank > 1.5) return true;
  const isAcronym = named.name === named.name.toUpperCase(), own = wordsOf(bearer.name);
  const isAkin = isAcronym && named.name.length > 2 && !named.cik ||
    isAcronym && !named.description && !named.cik ||
    wordsOf(named.name).some((word) => word.length > 2 && own.includes(word));
  // A ticker tells a listed company from one whose name lacks only a `Group`.
  if (isCompany && !isSameCountry && least < 6.2 && words < 3) return false;
  return isAkin && (least >= 4.6 || isSameCountry && isCompany) &&
    !(named.wikidata && named.wikipedia && bearer.wikipedia && !bearer.isWritten);
}

/** The entry keeps the fields that it has, unless the record's are more current. */
function merge(entry: SourceRecord, record: SourceRecord): SourceRecord {
  const { name } = entry;
  // A title that has no Wikidata id may be a redirect, and a register's names are not the news'.
  const isCurrent = record.isWritten ||
    !entry.isWritten && record.wikipedia &&
      (!entry.wikipedia || record.wikidata && !entry.wikidata);
  const lead = isCurrent ? { ...record } : { ...entry }, rest = isCurrent ? { ...entry } : record;
  for (
    const field of [
      "wikidata",
      "wikipedia",
      "cik",
      "country",
      "born",
      "died",
      "releasedRank",
      "isWritten",
    ] as const
  ) {
    Object.assign(entry, { [field]: lead[field] ?? rest[field] });
  }
  const isVague = !lead.isWritten &&
    /^(?:\S+ )?(?:company|government body)$/.test(lead.description ?? "company");
  entry.description = isVague ? rest.description ?? lead.description : lead.description;
  entry.ticker = (record.cik ? record.ticker : entry.ticker) ?? record.ticker;
  // A bare title that is shorter than the name is as likely a redirect.
  entry.name = isBareTitle(record) && !record.isWritten && entry.cik &&
      wordsOf(name).length > wordsOf(lead.name).length + 1
    ? name
    : lead.name;
  entry.rank = Math.max(entry.rank, record.rank);
  entry.kind = lead.isWritten && !entry.ticker
    ? lead.kind
    : record.kind === "company"
    ? record.kind
    : entry.kind;
  entry.names!.push([name, Form.name], [record.name, Form.name], ...record.names ?? []);
  return entry;
}

/** The one that the release linked stays the one that is linked, and gains what the other has. */
function prefer(a: SourceRecord, b: SourceRecord): void {
  const [first, second] = a.releasedRank! >= b.releasedRank! ? [a, b] : [b, a];
  const { releasedRank } = first, id = identifiers(first)[0];
  merge(first, second);
  Object.assign(first, { releasedRank, id });
  second.rank = Math.min(second.rank, first.rank - DEMOTION);
  second.wikipedia = undefined;
}
