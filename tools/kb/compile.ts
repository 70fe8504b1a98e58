import { KnowledgeBuilder } from "../../src/knowledge/builder.ts";
import { Countries } from "./countries.ts";
import { readListings } from "./listed.ts";
import { joinNotables } from "./notables.ts";
import { readOrganisations } from "./organisations.ts";
import { PACKAGES } from "./packages.ts";
import { readPlaces } from "./places.ts";
import { type Anchor, readTable, type Row, withoutAnchors } from "./rows.ts";
import { addTranslations } from "./translations.ts";

/** knowledge/README.md has each one's repository and commit. */
const TABLES = [
  {
    name:
      "Wikipedia's contributors: Current Events, and its lists of births, deaths, vital articles, " +
      "parties and stock indices, by way of muffinlabs, The Pudding, Wiki_Vital, " +
      "A Brief History of Human Time, Party Facts, pytickersymbols and BEAR",
    licence: "CC BY-SA 4.0",
  },
  {
    name:
      "Wikidata, by way of X-FACTR, FB15k, Quotebank, Wikitrivia, Govdirectory, Reep and legislatoR",
    licence: "CC0; the FB15k and Wikitrivia repositories are MIT",
  },
  { name: "The Research Organization Registry (ror.org)", licence: "MIT" },
  { name: "The Chadwick Baseball Bureau's register", licence: "ODC-By 1.0" },
  { name: "The GUM corpus' titles and ids", licence: "CC BY 4.0" },
  { name: "unitedstates/congress-legislators", licence: "CC0" },
  { name: "FinanceDatabase's listed companies", licence: "MIT" },
  {
    name: "Model-written lists of people, bodies, teams, nationalities and other names",
    licence: "MIT",
  },
];

async function ordinaryWords(folder: string): Promise<Set<string>> {
  const items = await readTable<{ text: string }>(folder, "event-links");
  return new Set(items.flatMap(({ text }) => text.match(/(?<= )[a-z]{3,}(?=[ ,.])/g) ?? []));
}

/** The bundled base, from the packages and the tables in `folder`, less the links in `heldOut`. */
export async function compile(folder: string, heldOut: Anchor[] = []): Promise<KnowledgeBuilder> {
  const places = await readPlaces(), countries = await Countries.read(places);
  const notables = await joinNotables({
    places,
    countries,
    organisations: await readOrganisations(),
    rows: withoutAnchors(await readTable<Row>(folder, "people-and-organisations"), heldOut),
    ordinary: await ordinaryWords(folder),
    listings: await readListings(folder, countries),
  });
  await addTranslations(places, notables.filter(({ rank }) => rank >= 6));
  const builder = new KnowledgeBuilder();
  builder.sources.push(
    ...Object.values(PACKAGES).map(({ name, licence }) => ({ name, licence })),
    ...TABLES,
  );
  for (const entry of places) builder.add(entry);
  // An entry has an `id` here only if it shares an identifier with another that has to stay.
  for (const entry of notables) if (!entry.id) builder.add(entry);
  for (const entry of notables) if (entry.id) builder.add(entry, { apart: true });
  return builder;
}
