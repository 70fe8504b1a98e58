import { z } from "../../deps/zod.ts";
import { messageOf } from "../../errors.ts";
import { FileError } from "../../files/file_error.ts";
import { readLines } from "../../files/lines.ts";
import { FOREIGN_LANGUAGES, Form, type OtherName, type SourceEntry } from "../entry.ts";

export const WIKIDATA_CREDIT = { name: "Wikidata (wikidata.org)", licence: "CC0" };

interface Snak {
  /** `value`, `somevalue` for one that is unknown, or `novalue` to deny that there is one. */
  snaktype?: string;
  datavalue?: { value: unknown };
}

interface Statement {
  mainsnak?: Snak;
  rank?: string;
  qualifiers?: Record<string, Snak[]>;
}

/** The dump writes an empty object as `[]`. */
const mapOf = <T extends z.ZodType>(value: T) =>
  z.preprocess((given) => Array.isArray(given) ? {} : given ?? {}, z.record(z.string(), value));
const term = z.object({ value: z.string() });
const itemSchema = z.object({
  labels: mapOf(term),
  descriptions: mapOf(term),
  aliases: mapOf(z.array(term)),
  sitelinks: mapOf(z.object({ title: z.string().optional() })),
  claims: mapOf(z.array(z.custom<Statement>((each) => typeof each === "object" && each !== null))),
});
type Item = z.infer<typeof itemSchema>;

const P = {
  country: "P17",
  locatedIn: "P131",
  position: "P625",
  population: "P1082",
  geonames: "P1566",
  countryCode: "P297",
  provinceCode: "P300",
  exchange: "P414",
  ticker: "P249",
  cik: "P5531",
  ended: "P582",
};

/**
 * Kinds are told by the properties that an item has. Its classes would need the whole tree of
 * subclasses, which one pass over the dump cannot know.
 */
const KINDS: [kind: string, properties: string[]][] = [
  ["person", ["P569", "P106"]], // date of birth, occupation
  ["country", [P.countryCode]],
  ["province", [P.provinceCode]],
  ["company", [P.exchange, P.cik, "P452"]], // industry
  ["organisation", ["P159", "P1454", "P488", "P118"]], // headquarters, legal form, chair, league
];

/** Streams a JSON dump, which has one item on each line. */
export async function* readWikidata(
  path: string,
  minSitelinks: number,
): AsyncGenerator<SourceEntry> {
  for await (const { text, number: line } of readLines(path)) {
    const json = text.trim().replace(/,$/, "");
    if (json === "" || json === "[" || json === "]") continue;
    try {
      const raw = JSON.parse(json);
      if (typeof raw?.id !== "string") throw new Error("it has no id");
      const sitelinks = Object.keys(raw.sitelinks ?? {}).length;
      if (!/^Q\d+$/.test(raw.id) || sitelinks < minSitelinks) continue;
      const entry = entryOf(raw.id, itemSchema.parse(raw), sitelinks);
      if (entry) yield entry;
    } catch (error) {
      const why = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
      const reason = `not a line of Wikidata's JSON dump, which has one item on each: ${why}`;
      throw new FileError(reason.replace(/\s+/g, " "), { path, line });
    }
  }
}

function entryOf(wikidata: string, item: Item, sitelinks: number): SourceEntry | undefined {
  const { labels, descriptions, aliases, claims } = item;
  // `mul` holds the names that all languages share.
  const name = (labels.en ?? labels.mul)?.value.trim();
  if (!name || /^Wikimedia |(?:given|family) name$/.test(descriptions.en?.value ?? "")) return;
  const held = (property: string) =>
    (claims[property] ?? []).filter(({ rank, mainsnak }) =>
      rank !== "deprecated" && mainsnak?.snaktype !== "novalue"
    );
  const current = (property: string) =>
    held(property).filter(({ qualifiers, mainsnak }) =>
      mainsnak?.datavalue && (qualifiers?.[P.ended]?.[0]?.snaktype ?? "novalue") === "novalue"
    )
      .sort((a, b) => Number(b.rank === "preferred") - Number(a.rank === "preferred"));
  const value = (property: string) => current(property)[0]?.mainsnak?.datavalue?.value;
  const number = (property: string) =>
    /^\d{1,10}$/.test(String(value(property))) ? Number(value(property)) : undefined;

  const { latitude, longitude, globe = "/Q2" } = Object(value(P.position));
  const isPlaced = Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180 && /\/Q2$/.test(globe);
  const population = Number(Object(value(P.population)).amount);
  const kind = KINDS.find(([, properties]) => properties.some((each) => held(each)[0]))?.[0] ??
    (!isPlaced ? "other" : population > 0 ? "city" : "region");
  // Common nouns have labels in lower case.
  if (kind === "other" && name === name.toLowerCase()) return;

  const isArea = ["country", "province", "city", "region"].includes(kind);
  const country = kind === "country" ? String(value(P.countryCode) ?? "") || undefined : undefined;
  const cik = number(P.cik);
  const ticker = cik && current(P.exchange).map((each) => each.qualifiers?.[P.ticker]?.[0])
    .map((snak) => snak?.datavalue?.value).find((each) => /^[A-Z.-]{1,6}$/.test(String(each)));
  return {
    name,
    kind,
    rank: isArea && population > 300
      ? Math.log10(population)
      : (isArea ? 1 : 2) + 2.5 * Math.log10(Math.max(1, sitelinks)),
    wikidata,
    wikipedia: item.sitelinks.enwiki?.title,
    description: isArea ? undefined : descriptions.en?.value,
    geonames: isArea ? number(P.geonames) : undefined,
    cik,
    ticker: ticker ? String(ticker) : undefined,
    admin: country,
    country,
    ...isPlaced && { lat: latitude, lon: longitude },
    within: kind === "country" || kind === "person" ? [] : [P.locatedIn, P.country]
      .map((property) => `wikidata:${Object(value(property)).id}`),
    names: [
      ...[...aliases.en ?? [], ...aliases.mul ?? []].filter(({ value }) => /\p{Lu}/u.test(value))
        .map((
          { value },
        ): OtherName => [
          value,
          /^\p{Lu}+$/u.test(value)
            ? Form.acronym
            : isArea || !value.includes(" ")
            ? Form.variant
            : Form.alias,
        ]),
      ...FOREIGN_LANGUAGES.filter((language) => labels[language] && labels[language].value !== name)
        .map((language): OtherName => [labels[language].value, Form.alias, language]),
    ],
  };
}
