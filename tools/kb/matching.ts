// Record matching. The sources often describe one person or organisation in several records that
// share no identifier: one has a Wikidata id, one an old title, one a ticker.

import { Form, identifiers } from "../../src/knowledge/entry.ts";
import { keyOf, wordsOf } from "../../src/knowledge/name_key.ts";
import { indexKeys } from "../../src/names/keys.ts";
import { parseName } from "../../src/names/parse.ts";
import { isBareTitle, isSame, type Likeness, type SourceRecord } from "./same_record.ts";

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
      const [likeness, isTurned] = likenessOf(keys.get(entry)!, keys.get(record)!) ?? [];
      if (
        !likeness || !(isTurned ? isSame(record, entry, likeness) : isSame(entry, record, likeness))
      ) continue;
      if (entry.released && record.released) share(entry, record);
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

/** What two records share, and whether it is the second that has the alias. */
function likenessOf(a: Keys, b: Keys): [Likeness, isTurned: boolean] | undefined {
  const shared = [...a.own.intersection(b.own)];
  if (shared.length > 0) return [shared.some((key) => key[0] === "#") ? "ticker" : "name", false];
  if (!a.other.isDisjointFrom(b.own)) return ["alias", false];
  if (!b.other.isDisjointFrom(a.own)) return ["alias", true];
  return a.spelled.some((key) => b.spelled.includes(key)) ? ["spelling", false] : undefined;
}

const FILLED = [
  "wikidata",
  "wikipedia",
  "cik",
  "country",
  "born",
  "died",
  "released",
  "isWritten",
] as const;
const VAGUE = /^(?:\S+ )?(?:company|government body)$/;

/** The entry keeps the fields that it has, unless the record's are more current. */
function merge(entry: SourceRecord, record: SourceRecord): SourceRecord {
  const old = { ...entry };
  // A title that has no Wikidata id may be a redirect, and a register's names are not the news'.
  const hasBetterTitle = record.wikipedia && (!old.wikipedia || record.wikidata && !old.wikidata);
  const [lead, rest] = record.isWritten || hasBetterTitle && !old.isWritten
    ? [record, old]
    : [old, record];
  for (const field of FILLED) Object.assign(entry, { [field]: lead[field] ?? rest[field] });
  const isVague = !lead.isWritten && VAGUE.test(lead.description ?? "company");
  entry.description = isVague ? rest.description ?? lead.description : lead.description;
  entry.ticker = record.cik ? record.ticker : old.ticker ?? record.ticker;
  // A bare title that is much shorter than the name is as likely a redirect.
  const isShortened = wordsOf(old.name).length > wordsOf(lead.name).length + 1;
  entry.name = old.cik && isBareTitle(record) && isShortened ? old.name : lead.name;
  entry.rank = Math.max(old.rank, record.rank);
  if (lead.isWritten && !entry.ticker) entry.kind = lead.kind;
  else if (record.kind === "company") entry.kind = record.kind;
  entry.names!.push([old.name, Form.name], [record.name, Form.name], ...record.names ?? []);
  return entry;
}

/** Two released entries of one firm both stay. The higher ranked gains what the other has. */
function share(a: SourceRecord, b: SourceRecord): void {
  const [first, second] = a.released!.rank >= b.released!.rank ? [a, b] : [b, a];
  const { released } = first, id = first.id ?? identifiers({ ...first, wikipedia: undefined })[0];
  Object.assign(merge(first, second), { released, id });
  second.wikipedia = undefined;
}
