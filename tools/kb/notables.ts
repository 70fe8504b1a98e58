// Joins the packages' organisations, the tables and the model-written lists into one set of entries.

import { Form, type SourceEntry } from "../../src/knowledge/entry.ts";
import { keyOf, trimmed, wordsOf } from "../../src/knowledge/name_key.ts";
import { cues } from "../../src/lang/en/cues.ts";
import type { Countries } from "./countries.ts";
import { matchRecords } from "./matching.ts";
import { keepReleasedNames } from "./released.ts";
import type { SourceRecord } from "./same_record.ts";
import {
  namesOfRow,
  NATIONAL_TEAM,
  ShortNames,
  TEAM,
  usualName,
  withoutQualifier,
} from "./other_names.ts";
import { listOf, writtenRows } from "./packages.ts";
import { descriptionOf, fameOf, isMistaken, type Row, shortened } from "./rows.ts";

/** Lesser entries are left out, which keeps the base under its 20 MiB. */
const MIN_RANK = 3.3;
/** What a lesser entry loses in rank if its name is also a word: `Giant`, `Southern`. */
const ORDINARY_WORD = 1.5;
const NATIONAL_TEAM_RANK = 6.5;
const BUSINESS =
  /compan|corporation|manufacturer|\bbusiness|\bfirm|airline|retailer|conglomerate|developer|record label|publisher|\bbrand|\bchain|(?<!central )\bbank\b/i;

export interface Sources {
  places: SourceEntry[];
  /** The packages' bodies, companies and brands. */
  organisations: SourceRecord[];
  rows: Row[];
  listings: SourceEntry[];
  countries: Countries;
  /** Words that English also writes with a small letter. */
  ordinary: ReadonlySet<string>;
}

export async function joinNotables(sources: Sources): Promise<SourceEntry[]> {
  const { places, organisations, rows, listings, countries, ordinary } = sources;
  const placeIds = new Set(places.map(({ wikidata }) => wikidata));
  const packaged = new Set(organisations.map(({ wikidata }) => wikidata));
  const records = withTwinsJoined(
    rows.filter((row) => !isMistaken(row) && !(row.qid && placeIds.has(row.qid))),
  )
    .filter((row) => fameOf(row) >= MIN_RANK || row.qid && packaged.has(row.qid))
    .map((row) => recordOf(row, countries));
  const matched = matchRecords([
    ...organisations.map((entry) => ({ ...entry, description: shortened(entry.description) })),
    ...records.sort((a, b) => Number(!a.wikidata) - Number(!b.wikidata)),
    ...listings,
    ...await readWritten("people.txt", sources),
    ...await readWritten("organisations.txt", sources),
  ]).filter(({ name, rank, country, released }) =>
    // The article on senates in general is no senate.
    released || rank >= MIN_RANK && (country || !cues.nationalBody.test(keyOf(wordsOf(name))))
  );
  const entries = keepReleasedNames(matched);
  dropOthersNames(entries);
  entries.push(...missingFootballTeams(entries, places, countries));

  const bodies = entries.filter(({ kind }) => kind !== "person");
  const short = new ShortNames(bodies, places, countries, ordinary);
  for (const entry of bodies) {
    if (/(?:football|soccer) team$/.test(entry.name) && NATIONAL_TEAM.test(entry.name)) {
      entry.rank = Math.max(entry.rank, NATIONAL_TEAM_RANK);
    }
    entry.names!.push(...short.of(entry));
    const home = short.homeOf(entry);
    if (home) [entry.lat, entry.lon] = [home.lat, home.lon];
  }
  for (const entry of entries) {
    if (entry.rank < 7.5 && ordinary.has(trimmed(wordsOf(entry.name)).join(" "))) {
      entry.rank -= ORDINARY_WORD;
    }
  }
  return entries;
}

/** An alias that is a well-known other's own name is a former one, or a mistake. */
function dropOthersNames(entries: SourceRecord[]): void {
  const key = (name: string) => wordsOf(name).join(" ");
  const taken = new Set(
    entries.filter(({ rank, wikidata }) => rank >= 6 && wikidata).map(({ name }) => key(name)),
  );
  for (const entry of entries) {
    entry.names = entry.names!.filter(([name, form]) =>
      form === Form.name || form === Form.short || !key(name).includes(" ") ||
      !taken.has(key(name)) || cues.nationalBody.test(key(name))
    );
  }
}

function recordOf(row: Row, countries: Countries): SourceRecord {
  const rank = fameOf(row), qualifier = /\((.+)\)$/.exec(row.wikipedia ?? "")?.[1];
  const name = withoutQualifier(usualName(row));
  // A branch's country is not its firm's, nor is a seat that of an international body.
  const isEverywhere = row.branch ||
    /^(?:International|World|European|United Nations)\b/.test(name);
  // This source gives the citizens of a former empire or federation to its largest heir.
  const isHeir = row.sources[0] === "bhht" &&
    /^(?:Russia|Austria|Serbia|Turkey|Czech)/.test(row.country ?? "");
  const country = countries.of(qualifier) ??
    (isEverywhere || isHeir ? undefined : countries.of(row.country)) ??
    countries.inDescription(row.desc ?? "") ??
    (row.kind === "person"
      ? countries.inDescription(qualifier ?? "")
      : countries.split(name)?.country);
  const description = descriptionOf(row, countries.adjective(country)) ??
    (qualifier && /(?:^| )\p{Ll}+$/u.test(qualifier) && !qualifier.includes(",")
      ? qualifier
      : undefined);
  const { qid: wikidata, wikipedia, born, died, ticker } = row;
  const kind = row.kind === "organisation" && BUSINESS.test(description ?? "")
    ? "company"
    : row.kind;
  return {
    name,
    kind,
    rank,
    wikidata,
    wikipedia,
    description,
    country,
    born,
    died,
    ticker,
    names: namesOfRow(row, name, rank),
  };
}

/**
 * A person is often in one row with a title and in another with a Wikidata id. The two become one,
 * which has that id only if something beside the name shows it to be theirs.
 */
function withTwinsJoined(rows: Row[]): Row[] {
  const byId = new Map(rows.map((row) => [row.qid, row])), joined = new Set<Row>();
  return rows.map((row) => {
    const twin = row.kind === "person" && row.sameNameAs ? byId.get(row.sameNameAs) : undefined;
    if (!twin || twin.wikipedia || joined.has(twin)) return row;
    const isPrimary = !row.wikipedia?.endsWith(")");
    const isSame = twin.born && row.born
      ? twin.born === row.born
      : twin.desc === "baseball"
      ? /baseball/.test(row.desc ?? "")
      : twin.desc === "legislator"
      ? /politic/i.test(row.desc ?? "") || isPrimary && row.links !== undefined
      : isPrimary && fameOf(twin) >= 4.5 && fameOf(row) + (row.born || row.died ? 1 : 0) >= 5;
    if (!isSame && (twin.born || !isPrimary || twin.desc === "baseball")) return row;
    joined.add(twin);
    const sources = [...new Set([...row.sources, ...twin.sources])];
    return isSame ? { ...twin, ...row, qid: twin.qid, sources } : { ...row, sources };
  }).filter((row) => !joined.has(row));
}

async function readWritten(
  file: string,
  { countries, ordinary }: Sources,
): Promise<SourceRecord[]> {
  return (await writtenRows(file)).flatMap(([code, what, rank, titles]) => {
    const country = code || undefined, adjective = countries.adjective(country);
    const kind = file === "people.txt"
      ? "person"
      : what.includes("company")
      ? "company"
      : "organisation";
    // Other countries and towns have their own `Senate` or `United`.
    const isShort = (name: string) =>
      kind === "organisation" && name !== name.toUpperCase() &&
      (ordinary.has(name.toLowerCase()) || cues.nationalBody.test(name.toLowerCase()) ||
        TEAM.test(what) && !name.includes(" "));
    return listOf(titles).map((item) => item.split(" = ")).map((
      [wikipedia, ...others],
    ): SourceRecord => ({
      name: withoutQualifier(wikipedia),
      kind,
      rank: Number(rank),
      wikipedia,
      description: adjective && what !== "pope" ? `${adjective} ${what}` : what,
      country,
      names: others.map((name) => [name, isShort(name) ? Form.short : Form.alias]),
      isWritten: true,
    }));
  });
}

/** Every country has one, under a title of one pattern, and the tables have about half of them. */
function missingFootballTeams(
  entries: SourceEntry[],
  places: SourceEntry[],
  countries: Countries,
): SourceEntry[] {
  const known = new Set(
    entries.filter(({ name }) => /(?:football|soccer) team$/.test(name))
      .map(({ name }) => countries.of(NATIONAL_TEAM.exec(name)?.[1])),
  );
  return places.filter(({ kind, country, rank }) =>
    kind === "country" && country && !known.has(country) && rank > 4.5
  )
    .map(({ name, country }) => {
      const title = `${name} national football team`, description = "national football team";
      return {
        name: title,
        wikipedia: title,
        kind: "organisation",
        rank: NATIONAL_TEAM_RANK,
        country,
        description,
        names: [],
      };
    });
}
