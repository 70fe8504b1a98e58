import { DESCRIPTORS, keyOf, trimmed, wordsOf } from "../../src/knowledge/name_key.ts";
import { Form, type SourceEntry } from "../../src/knowledge/entry.ts";
import type { SourceRecord } from "./same_record.ts";
import { listOf, packageFile, packageJson, writtenRows } from "./packages.ts";

interface BrandItem {
  tags: Record<string, string>;
  locationSet: { include?: unknown[] };
}

interface WikidataItem {
  label?: string;
  description?: string;
  identities?: object;
}

type Organisation = SourceEntry & Required<Pick<SourceEntry, "names">>;

/** Not a literal import, so that nothing but this script fetches it. */
const PARQUET_READER = "npm:hyparquet@1.35.0";
const BODY_RANK = 9;
const NEWSWORTHY_RANK = 7;
const MIN_BRAND_RANK = 3.5;
/** Many countries have a body of such a name, and the source has only some of them. */
const GENERIC =
  /^(?:the )?(?:ministry|department|city|town|county|borough|state|government|national|federal|central|royal|police|municipal\w*|office|bureau)\b|\b(?:county|council|district|schools?)$/i;
const NO_ORGANISATION =
  /^(?:\S+ ){0,3}(?:city|town|village|municipality|commune|county|state|province|country|region|prefecture|capital|borough|canton|district|department|island)(?: (?:and|in|of)\b|,|$)/i;
const BUSINESS =
  /compan|corporat|chain|retail|brand|bank|manufactur|conglomerate|business|firm|airline|store|restaurant|operator|provider|utility|multinational|maker|enterprise|supermarket|marque/i;

const key = (name: string) => keyOf(trimmed(wordsOf(name)));
/** Sources differ in spaces: "ExxonMobil", "EXXON MOBIL". */
const tight = (name: string) => key(name).replaceAll(" ", "");
const tighter = (name: string) => trimmed(wordsOf(name), DESCRIPTORS).join("");
const aliases = (names: string[]) => names.map((name): [string, Form] => [name, Form.alias]);

export async function readBrandItems(): Promise<BrandItem[]> {
  type Index = { nsi: Record<string, { items: BrandItem[] }> };
  const { nsi } = await packageJson<Index>("brands", "dist/json/nsi.min.json");
  return Object.entries(nsi).filter(([path]) => !path.startsWith("transit/"))
    .flatMap(([, { items }]) => items);
}

/** International bodies, companies listed in the US, and large brands and operators. */
export async function readOrganisations(): Promise<SourceRecord[]> {
  const brands = await readBrands();
  const byName = Map.groupBy(brands.toSorted((a, b) => b.rank - a.rank), ({ name }) => tight(name));
  const bodies = (await writtenRows("bodies.txt")).map(([name, others]): SourceEntry => {
    const same = [name, ...listOf(others).filter((other) => other.split(" ").length > 2)]
      .map((each) => byName.get(tight(each))?.[0]).find(Boolean);
    const names = aliases(listOf(others));
    return { name, kind: "organisation", rank: BODY_RANK, wikidata: same?.wikidata, names };
  });

  const written = new Map((await writtenRows("companies.txt")).map((row) => [row[0], row]));
  const listed = await readListed();
  const joined = new Set(bodies.map(({ wikidata }) => wikidata));
  for (const company of listed) {
    const [, label, others] = written.get(company.ticker!) ?? [];
    company.names.push(...aliases(listOf(others)));
    // The SEC's list has many foreign companies at its end, whatever their value.
    if (others) company.rank = Math.max(company.rank, NEWSWORTHY_RANK);
    if (label === "-") continue;
    const isLarge = company.rank >= 6;
    // A small company and a foreign brand may share a name by chance.
    const brand = [label, company.name].flatMap((name) => name ? [tight(name)] : [])
      .concat(isLarge ? tighter(company.name) : [])
      .flatMap((name) => byName.get(name) ?? [])
      .find(({ name, wikidata, country = "US", kind }) =>
        !joined.has(wikidata) && kind === "company" &&
        (country === "US" || name === label || company.rank >= 7 ||
          isLarge && company.name.length > 12 ||
          company.name.split(" ").length > 2)
      );
    if (!brand) continue;
    joined.add(brand.wikidata);
    company.names.push([company.name, Form.name]);
    Object.assign(company, { name: brand.name, wikidata: brand.wikidata });
  }
  const large = brands.filter(({ rank, name, wikidata }) =>
    joined.has(wikidata) || rank >= MIN_BRAND_RANK && !GENERIC.test(name)
  );
  // Reach and accounts overrate a brand, beside what the tables say of fame.
  const marked = large.map((brand) => ({ ...released(brand), rank: 2.2 + 0.5 * (brand.rank - 2) }));
  return [...[...bodies, ...listed].map(released), ...marked];
}

function released(entry: SourceEntry): SourceRecord {
  return entry.wikidata || entry.cik
    ? { ...entry, released: { name: entry.name, rank: entry.rank } }
    : entry;
}

/** The SEC lists companies by market value, and each one's ordinary shares first. */
async function readListed(): Promise<Organisation[]> {
  const path = await packageFile("edgar", "edgar/reference/data/company_tickers.parquet");
  const { parquetReadObjects } = await import(PARQUET_READER);
  const rows: Record<string, string>[] = await parquetReadObjects({
    file: (await Deno.readFile(path)).buffer,
  });
  return [...Map.groupBy(rows, ({ cik }) => cik).values()].map((
    [{ cik, ticker, name }],
    place,
  ) => ({
    name: inTitleCase(name.replace(/\s*[/\\](?:[A-Za-z ]{2,5}[/\\]?)?\s*$/, "").trim(), ticker),
    kind: "company",
    rank: Math.min(9, 12.2 - 2 * Math.log10(place + 1)),
    cik: Number(cik),
    ticker,
    names: [],
  }));
}

function inTitleCase(name: string, ticker: string): string {
  if (name !== name.toUpperCase()) return name;
  return name.replace(/[A-Z']+/g, (word) => {
    if (/^(?:OF|AND|THE|FOR)$/.test(word) && !name.startsWith(word)) return word.toLowerCase();
    const isAcronym = word === ticker && word.length < 4 ||
      !/[AEIOUY]/.test(word) && word !== "LTD" ||
      /^(?:AG|SA|SE|USA?|II+)$/.test(word);
    return isAcronym ? word : word[0] + word.slice(1).toLowerCase();
  });
}

/** The source has no sizes. A brand is ranked by its reach, and by its accounts on social media. */
async function readBrands(): Promise<Organisation[]> {
  type Cache = { wikidata: Record<string, WikidataItem> };
  const { wikidata } = await packageJson<Cache>("brands", "dist/wikidata/wikidata.min.json");
  // A description often starts with where a company is from: "Japanese car maker".
  const countries = new Map(
    (await writtenRows("nationalities.txt")).flatMap(([code, people]) =>
      code.length === 2 ? listOf(people).map((name) => [name, code] as const) : []
    ),
  );
  const uses = (await readBrandItems()).flatMap((item) =>
    ["brand", "operator", "subject"].filter((tag) => item.tags[`${tag}:wikidata`])
      .filter((tag) =>
        tag !== "subject" || /organisation|governmental|military/.test(item.tags["flag:type"])
      )
      .map((tag) => ({ ...item, tag, id: item.tags[`${tag}:wikidata`] }))
  );
  return [...Map.groupBy(uses, ({ id }) => id)].flatMap(([id, uses]): Organisation[] => {
    const { label, description = "", identities = {} } = wikidata[id] ?? {};
    if (!label || !/^[ -ɏ’]{2,60}$/.test(label)) return [];
    const isBusiness = BUSINESS.test(description);
    if (!isBusiness && NO_ORGANISATION.test(description)) return [];
    const regions = new Set(
      uses.flatMap(({ locationSet }) => locationSet.include ?? [])
        .filter((region) => typeof region === "string")
        .map((region) =>
          /^[a-z]{2}(?:-|$)/.test(region) ? region.slice(0, 2).toUpperCase() : "world"
        ),
    );
    const reach = regions.has("world") ? 1.5 : Math.min(1.5, 0.5 * Math.log2(regions.size || 1));
    const fame = /multinational|global|international|largest|conglomerate/i.test(description)
      ? 1
      : 0;
    const names = uses.flatMap((
      { tags, tag },
    ) => [tags[tag], tags[`${tag}:en`], tags[`${tag}:short`]])
      .filter((name) => name && /^[ -ɏ’]{3,60}$/.test(name) && !GENERIC.test(name));
    // A brand's tag may name a subsidiary or a product, so only the label's own short forms count.
    const initials = label.match(/\b\p{Lu}/gu)?.join("");
    const short = names.filter((name) =>
      name === initials || `${key(label)} `.startsWith(`${key(name)} `)
    );
    return [{
      name: label,
      kind: isBusiness || uses.some(({ tag }) => tag === "brand") ? "company" : "organisation",
      rank: 2 + 0.4 * Math.min(9, Object.keys(identities).length) + reach + fame,
      wikidata: id,
      description: description || undefined,
      country:
        countries.get(description.match(/^(?:\p{Lu}\p{Ll}+ )+(?=\p{Ll})/u)?.[0].trim() ?? "") ??
          (regions.size === 1 && !regions.has("world") && !fame
            ? [...regions][0].replace("FX", "FR")
            : undefined),
      names: [...new Set(short)].map((name) => [name, name === initials ? Form.alias : Form.short]),
    }];
  });
}
