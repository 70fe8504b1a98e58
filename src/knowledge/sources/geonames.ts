import { FileError } from "../../files/file_error.ts";
import { readLines } from "../../files/lines.ts";
import { Form, type SourceEntry } from "../entry.ts";

export const GEONAMES_CREDIT = { name: "GeoNames (geonames.org)", licence: "CC BY 4.0" };

const COLUMNS = 19;
/** By feature code, with the rank that is assumed where the dump has no population. */
const AREAS: [code: RegExp, kind: string, rank: number][] = [
  [/^PCL[IFS]?$/, "country", 6],
  [/^(?:PCLD|PCLIX|TERR)$/, "territory", 5],
  [/^ADM1$/, "province", 5],
  [/^ADM2$/, "county", 4],
  [/^CONT$/, "continent", 9],
  [/^(?:OCN|SEA)$/, "region", 5],
  [/^(?:RGN|GULF|STRT|MTS|DSRT|PEN|ISLS)$/, "region", 2.5],
];

/** Streams `allCountries.txt`, or a country's or the cities' file, which have the same columns. */
export async function* readGeoNames(
  path: string,
  minPopulation: number,
): AsyncGenerator<SourceEntry> {
  for await (const { text, number: line } of readLines(path)) {
    if (text.trim() === "" || text.startsWith("#")) continue;
    const fields = text.split("\t");
    const [id, name, , others, latitude, longitude, featureClass, code, country] = fields;
    const [lat, lon, population] = [latitude, longitude, fields[14]].map(Number);
    const isSound = fields.length === COLUMNS && /^[1-9]\d{0,8}$/.test(id) && name !== "" &&
      latitude?.trim() && longitude?.trim() && Math.abs(lat) <= 90 && Math.abs(lon) <= 180 &&
      !Number.isNaN(population);
    if (!isSound) {
      const reason =
        `not a row of GeoNames' dump, which has ${COLUMNS} columns separated by tabs: ` +
        "an id, names, a position and so on";
      throw new FileError(reason, { path, line });
    }
    const area = AREAS.find(([pattern]) => pattern.test(code));
    // Codes that end in H, Q or W are of towns that are gone.
    const isTown = featureClass === "P" && !/[HQW]$/.test(code);
    if (!area && !((isTown || code === "ISL") && population >= minPopulation)) continue;
    const kind = area?.[1] ?? (isTown ? "city" : "region");
    const codes = [country, fields[10], fields[11]];
    const admin = (depth: number) => codes.slice(0, depth).join(".");
    const depth = { country: 1, territory: 1, province: 2, county: 3 }[kind];
    yield {
      name,
      kind,
      rank: population > 0 ? Math.log10(Math.max(300, population)) : area?.[2] ?? 2,
      geonames: Number(id),
      admin: depth && code !== "TERR" && codes[depth - 1] ? admin(depth) : undefined,
      country: country || undefined,
      lat,
      lon,
      within: [3, 2, 1].filter((each) => each < (depth ?? 4)).map((each) => `admin:${admin(each)}`),
      // The column mixes all languages with the codes of airports.
      names: others.split(",").filter((other) => /^\p{Lu}\p{Ll}[ -ɏ’]+$/u.test(other))
        .map((other) => [other, Form.variant]),
    };
  }
}
