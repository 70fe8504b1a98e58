import type { SourceEntry } from "../../src/knowledge/entry.ts";
import type { Countries } from "./countries.ts";
import { readTable } from "./rows.ts";

interface Listing {
  name: string;
  country: string;
  tickers: string[];
  cap?: string;
  /** Its industry. */
  desc?: string;
}

/** A row without a size is nearly always a further listing, or a fund. */
const RANKS: Record<string, number> = {
  "Mega Cap": 6.8,
  "Large Cap": 5.6,
  "Mid Cap": 4.6,
  "Small Cap": 3.8,
  "Micro Cap": 3.2,
};
/** By country, how the symbols of its main exchanges end. */
const HOME_SUFFIXES: Record<string, string> = Object.fromEntries(
  `AR.BA AT.VI AU.AX BE.BR BR.SA CA.TO CH.SW CL.SN CN.SS|SZ|HK DE.DE DK.CO ES.MC FI.HE FR.PA GB.L
  GR.AT HK.HK ID.JK IE.IR|L IL.TA IN.NS|BO IT.MI JP.T KR.KS|KQ MX.MX MY.KL NL.AS|PA NO.OL NZ.NZ PL.WA
  PT.LS QA.QA RU.ME SA.SR SE.ST SG.SI TH.BK TR.IS TW.TW|TWO ZA.JO`.split(/\s+/)
    .map((pair) => pair.split(".")),
);
const NO_COMPANY =
  /\b(?:fund|fundo|fondo|ETF|ADR|GDR|pfd|warrants?|notes|trust plc|acquisition corp)\b|%|\d{3}/i;

/** The world's listed companies. Those listed in the US come from the SEC. */
export async function readListings(folder: string, countries: Countries): Promise<SourceEntry[]> {
  return (await readTable<Listing>(folder, "listed-companies")).flatMap((row) => {
    const rank = RANKS[row.cap ?? ""], country = countries.of(row.country);
    if (!rank || !country || NO_COMPANY.test(row.name)) return [];
    const home = new RegExp(`\\.(?:${HOME_SUFFIXES[country]})$`);
    const ticker = row.tickers.filter((each) =>
      home.test(each)
    ).sort((a, b) => a.length - b.length)[0];
    // The table calls a company American wherever it lacks the country.
    if (!ticker && country === "US" && !row.desc) return [];
    const industry = row.desc ? ` (${row.desc.toLowerCase()})` : "";
    const description = `${countries.adjective(country) ?? "listed"} company${industry}`;
    return [{
      name: row.name.replace(/\s+/g, " "),
      kind: "company",
      rank,
      country,
      ticker,
      description,
    }];
  });
}
