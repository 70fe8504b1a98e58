// The table of people and organisations, as knowledge/README.md describes it.

import { join } from "node:path";
import { readLines } from "../../src/files/lines.ts";

export interface Row {
  name: string;
  kind: "person" | "organisation" | "company";
  sources: string[];
  qid?: string;
  wikipedia?: string;
  /** The Wikidata id of another row of this name, which may be a namesake's. */
  sameNameAs?: string;
  aliases?: string[];
  labels?: Record<string, string[]>;
  desc?: string;
  country?: string;
  born?: string;
  died?: string;
  dissolved?: string;
  branch?: boolean;
  ticker?: string;
  /** The words that link to it in `event-links`, with their counts, and the number of its links. */
  anchors?: Record<string, number>;
  links?: number;
  rank?: string;
  level?: string;
  sitelinks?: string;
  providers?: number;
  voteShare?: string;
}

/** A link of `event-links`: its words, and the title that it leads to. */
export type Anchor = [text: string, title: string];

export async function readTable<T>(folder: string, name: string): Promise<T[]> {
  const lines = readLines(join(folder, `${name}.jsonl.gz`));
  return await Array.fromAsync(lines, ({ text }) => JSON.parse(text));
}

/** The rows as they would be without some of the links, so that a linker can be fitted on those. */
export function withoutAnchors(rows: Row[], heldOut: Anchor[]): Row[] {
  const byTitle = Map.groupBy(heldOut, ([, title]) => title);
  return rows.flatMap((row) => {
    const links = row.links && byTitle.get(row.wikipedia!);
    if (!links) return [row];
    const anchors = Object.entries(row.anchors ?? {})
      .map(([text, count]) =>
        [text, count - links.filter(([each]) => each === text).length] as const
      )
      .filter(([, count]) => count > 0);
    if (anchors.length > 0) {
      return [{
        ...row,
        anchors: Object.fromEntries(anchors),
        links: Math.max(1, row.links! - links.length),
      }];
    }
    const sources = row.sources.filter((source) => source !== "event_links");
    return sources.length > 0 ? [{ ...row, sources, anchors: undefined, links: undefined }] : [];
  });
}

const NOT_AN_ORGANISATION = new RegExp(
  "^(?:[^\\s;,]+ ){0,4}?(?:city|town|village|municipality|commune|county|state|province|country|" +
    "region|prefecture|capital|borough|canton|district|island|territory|settlement|parish|" +
    "police zones|ethnic groups?|people|album|stadium|building|railway station|metro station|" +
    "research station|diplomatic mission|embassy|consulate|delegation|language|" +
    "religion|profession|occupation|degree|award|parliamentary term)(?: (?:and|in|of|on)\\b|[,;]|$)|" +
    "fictional|\\breligion\\b|\\bethn(?:ic|o)|^computer network|\\bideology",
  "i",
);
/** A tagger gave the kinds of the rows that only `event-links` has. These are its usual mistakes. */
const MISTAGGED = new RegExp(
  "vaccin|variant|covid|coronav|^(?:presidency|premiership|killing|murder|death|assassination|" +
    "trial|list|minister|secretary|prime minister|president|governor|mayor|chief) (?:of|for)\\b|" +
    "^\\d{4}\\b|\\b(?:flight \\d|act|case|season|station|airport|stadium|programme?|conflict|war)$|#",
  "i",
);

/** The sources that are not about organisations alone bring places, peoples and works as well. */
export function isMistaken(row: Row): boolean {
  const { name, kind, desc = "", sources, wikipedia = name } = row;
  if (row.branch && sources.length === 1 && !row.wikipedia) return true;
  if (/^Q\d+$/.test(name) || !/^[ -ɏḀ-ỿʻ‘’–]{2,80}$/.test(name) || !/\p{Lu}/u.test(name)) {
    return true;
  }
  if (sources.every((source) => /event_links|vital/.test(source)) && MISTAGGED.test(wikipedia)) {
    return true;
  }
  return kind !== "person" &&
    (NOT_AN_ORGANISATION.test(desc) || /^(?:embassy|consulate)\b/i.test(name));
}

/** The rank that being in a source shows. */
const SOURCE_RANKS: Record<string, number> = {
  congress: 5.6,
  tickers: 5.2,
  pudding: 5,
  gum: 5,
  fb15k: 5,
  bear: 4.4,
  births: 4.3,
  partyfacts: 3.8,
  xfactr: 3.6,
  govdirectory: 3.4,
  quotebank_labels: 3.4,
  chadwick: 3.4,
  bhht: 3.5,
};

/** How likely today's news is to name it, on the scale of an entry's `rank`. */
export function fameOf(row: Row): number {
  const { sources, sitelinks, links, level, rank, providers, voteShare } = row;
  const signs = sources.map((source) => SOURCE_RANKS[source] ?? 0);
  if (sources.includes("ror")) signs.push(row.wikipedia ? 4 : row.qid ? 3 : 0);
  // Wikidata has labels and aliases in more languages for the better known.
  if (row.labels && sources.includes("xfactr")) {
    signs.push(3.6 + 0.15 * Math.min(6, Object.values(row.labels).flat().length));
  }
  if (row.desc === "legislator") signs.push(4.6);
  if (sitelinks) signs.push(1.5 + 2.5 * Math.log10(Number(sitelinks)));
  if (level) signs.push(Math.min(7.5, 10.5 - Number(level)));
  if (Number(rank) <= 12_000) signs.push(8.6 - 0.65 * Math.log10(Number(rank)));
  if (providers) signs.push(3 + 0.3 * providers);
  if (voteShare) signs.push(3.8 + Number(voteShare) / 40);
  const lasting = Math.max(...signs) + 0.2 * Math.min(4, sources.length - 1) - ageOf(row);
  // Being in the news of late counts whatever its age.
  const recent = links ? 5 + 1.2 * Math.log10(links) : 0;
  return Math.max(lasting, recent) +
    (links ? 0.4 * Math.max(0, Math.min(lasting, recent) - 4.5) : 0);
}

/** What is taken off for having ended long ago. */
function ageOf({ born, died, dissolved }: Row): number {
  const end = parseInt(died ?? dissolved ?? "") || parseInt(born ?? "") + 85;
  return end < 1900 ? 1.5 : end < 1970 ? 1 : end < 1995 ? 0.5 : end < 2010 ? 0.2 : 0;
}

/** Some sources have a class in place of a description. */
const CLASSES: Record<string, string> = {
  "Politicians and leaders": "politician or leader",
  "Leadership": "leader",
  "Culture": "cultural figure",
  "Discovery/Science": "scientist or scholar",
  "Sports/Games": "sports figure",
  "Sports figures": "sports figure",
  "Writers and journalists": "writer or journalist",
  "Artists, musicians, and composers": "artist or musician",
  "Entertainers, directors, producers, and screenwriters": "entertainer or film-maker",
  "Scientists, inventors, and mathematicians": "scientist or inventor",
  "Philosophers, historians, and social scientists": "scholar",
  "Religious figures": "religious figure",
  "Military personnel, revolutionaries, and activists": "soldier or activist",
  "baseball": "baseball player",
  "legislator": "politician",
};
const ORGANISATION_CLASSES: [RegExp, string][] = [
  [/^education\b(?: [a-z]+)?$/, "educational institution"],
  [/^(?:funder )?government(?: facility)?$/, "government body"],
  [/^(?:funder )?healthcare$/, "health care provider"],
  [/^(?:funder )?nonprofit$/, "non-profit organisation"],
  [/^facility\b[a-z ]*$/, "research institute"],
  [/^archive\b[a-z ]*$/, "library, museum or archive"],
  [/^(?:company(?: funder)?|business|enterprise)$/, "company"],
  [/^(?:political party|football team)$/, "$&"],
];
/** The names of stock indices, Wikipedia's classes of topics, and classes that say nothing. */
const UNINFORMATIVE =
  /^(?:human|other|missing|miscellaneous|organi[sz]ation|funder(?: other)?|politics and economics|culture|technology|history|arts|health, .*|sports, games.*|philosophy and religion|social studies)$/i;
const MAX_DESCRIPTION = 60;

/** `adjective` is that of its country, which goes before a class. */
export function descriptionOf(row: Row, adjective: string | undefined): string | undefined {
  const { desc = "", kind, sources } = row;
  const member = /^(Democrat|Republican|Independent) (rep|sen|prez|viceprez)\b/.exec(desc);
  if (member) return `American ${member[1] === "Democrat" ? "Democratic" : member[1]} politician`;
  const first = desc.split(";")[0];
  const type = kind === "person"
    ? CLASSES[desc]
    : sources[0] === "tickers"
    ? "company"
    : ORGANISATION_CLASSES.find(([pattern]) => pattern.test(first))?.[1].replace("$&", first);
  if (type) return adjective ? `${adjective} ${type}` : type;
  return UNINFORMATIVE.test(first) ? undefined : shortened(first);
}

/** Without years, and cut at a comma or before a place, so that many entries share one. */
export function shortened(description: string | undefined): string | undefined {
  let text = description?.replace(/\s*\(.*|\.$/g, "").trim() ?? "";
  if (text.length > MAX_DESCRIPTION || /^[^,]+, [^,]+, and /.test(text)) {
    text = text.replace(/(?:,| (?:based|headquartered|located|founded|that|which|with)\b).*/, "");
  }
  return /^[ -ɏ–’]+$/.test(text) && text.length <= MAX_DESCRIPTION ? text : undefined;
}
