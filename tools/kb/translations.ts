// What the other languages call places and bodies.

import { FOREIGN_LANGUAGES, Form, type SourceEntry } from "../../src/knowledge/entry.ts";
import { keyOf, wordsOf } from "../../src/knowledge/name_key.ts";
import { listOf, packageJson, writtenRows } from "./packages.ts";

type Tree = { [key: string]: Tree };
const key = (name: string) => keyOf(wordsOf(name));
/** A smaller town of a time zone's name is a namesake. */
const MIN_ZONE_RANK = 5;

export async function addTranslations(places: SourceEntry[], bodies: SourceEntry[]): Promise<void> {
  const [placesByName, bodiesByName] = [byName(places), byName(bodies)];
  const countries = new Map(places.map((place) => [place.admin, place]));
  const add = (entry: SourceEntry | undefined, language: string, names: string[]) => {
    for (const name of names) {
      if (entry && name !== entry.name) entry.names!.push([name, Form.alias, language]);
    }
  };

  const english = await territories("en");
  for (const language of FOREIGN_LANGUAGES) {
    for (const locale of language === "pt" ? ["pt", "pt-PT"] : [language]) {
      for (const [code, name] of Object.entries(await territories(locale))) {
        // Numbers stand for continents and regions.
        const area = /^\d/.test(code)
          ? placesByName.get(key(english[code].replace(/^(\w+)ern (?=Af|As)/, "$1 ")))?.find((
            { kind },
          ) => /continent|region/.test(kind))
          : countries.get(code.slice(0, 2));
        add(area, language, [name.replace(/ \(.*/, "")]);
      }
      const file = `main/${locale}/timeZoneNames.json`;
      const { main } = await packageJson<Tree>("cityNames", file);
      for (const [zone, name] of citiesOf(main[locale].dates.timeZoneNames.zone)) {
        const city = placesByName.get(key(zone))?.find(({ kind, rank }) =>
          kind === "city" && rank >= MIN_ZONE_RANK
        );
        add(city, language, [name]);
      }
    }
  }

  for (const [country, name, ...fields] of await writtenRows("translations.txt")) {
    const entry = (country === "-" ? bodiesByName : placesByName).get(key(name))?.find((each) =>
      country.length < 2 || each.admin?.startsWith(country) ||
      each.within?.includes(`admin:${country}`)
    );
    if (!entry) throw new Error(`translations.txt: there is no ${name}`);
    FOREIGN_LANGUAGES.forEach((language, i) => add(entry, language, listOf(fields[i])));
  }
}

/** A town comes before the province that is named after it, and else the best known first. */
function byName(entries: SourceEntry[]): Map<string, SourceEntry[]> {
  const weight = ({ rank, kind }: SourceEntry) => rank + (kind === "city" ? 1 : 0);
  const pairs = entries.toSorted((a, b) => weight(b) - weight(a)).flatMap((entry) =>
    [entry.name, ...entry.names!.flatMap(([name, form]) => form <= Form.variant ? [name] : [])]
      .map((name, i) => ({ key: key(name), entry, isOwn: i === 0 }))
  ).sort((a, b) => Number(b.isOwn && b.entry.rank > 4.5) - Number(a.isOwn && a.entry.rank > 4.5));
  return new Map(
    [...Map.groupBy(pairs, ({ key }) => key)].map(([key, same]) => [
      key,
      same.map(({ entry }) => entry),
    ]),
  );
}

async function territories(locale: string): Promise<Record<string, string>> {
  type File = {
    main: Record<string, { localeDisplayNames: { territories: Record<string, string> } }>;
  };
  const { main } = await packageJson<File>("countryNames", `main/${locale}/territories.json`);
  return main[locale].localeDisplayNames.territories;
}

/** The last part of each time zone's id, with the language's name for that city. */
function* citiesOf(zones: Tree): Generator<[string, string]> {
  for (const [id, zone] of Object.entries(zones)) {
    if (typeof zone !== "object") continue;
    if (zone.exemplarCity) yield [id.replaceAll("_", " "), String(zone.exemplarCity)];
    else yield* citiesOf(zone);
  }
}
