// The map's regions. The server loads this file too.

export interface Region {
  /** What the map shows, in degrees. */
  frame: [west: number, east: number, south: number, north: number];
  /** ISO 3166-1 codes. */
  countries?: string;
}

const MIDDLE_EAST = "AE BH IL IQ IR JO KW LB OM PS QA SA SY TR YE";

export const REGIONS: Record<string, Region> = {
  World: { frame: [-135, 172, -57, 86] },
  Africa: {
    frame: [-26, 60, -36, 38],
    countries: `AO BF BI BJ BW CD CF CG CI CM CV DJ DZ EG EH ER ET GA GH GM GN GQ GW KE KM LR LS LY
      MA MG ML MR MU MW MZ NA NE NG RE RW SC SD SH SL SN SO SS ST SZ TD TG TN TZ UG YT ZA ZM ZW`,
  },
  Asia: {
    frame: [44, 146, -11, 62],
    countries: `AF AM AZ BD BN BT CC CN CX GE HK ID IN IO JP KG KH KP KR KZ LA LK MM MN MO MV MY NP
      PH PK RU SG TH TJ TL TM TW UZ VN ${MIDDLE_EAST}`,
  },
  Europe: {
    frame: [-16, 44, 34, 68],
    countries: `AD AL AT AX BA BE BG BY CH CY CZ DE DK EE ES FI FO FR GB GG GI GR HR HU IE IM IS IT
      JE LI LT LU LV MC MD ME MK MT NL NO PL PT RO RS RU SE SI SJ SK SM UA VA XK`,
  },
  "Middle East": { frame: [26, 64, 12, 42], countries: `CY EG ${MIDDLE_EAST}` },
  "North America": {
    frame: [-130, -56, 7, 62],
    countries: `AG AI AW BB BL BM BQ BS BZ CA CR CU CW DM DO GD GL GP GT HN HT JM KN KY LC MF MQ MS
      MX NI PA PM PR SV SX TC TT US VC VG VI`,
  },
  "South America": {
    frame: [-84, -34, -56, 13],
    countries: "AR BO BR CL CO EC FK GF GS GY PE PY SR UY VE",
  },
  Oceania: {
    frame: [112, 180, -48, -1],
    countries: "AS AU CK FJ FM GU KI MH MP NC NF NR NU NZ PF PG PN PW SB TK TO TV UM VU WF WS",
  },
};

/** The longitude of the Urals, which part Russia's places between Europe and Asia. */
const URALS = 60;

/** By its country. A sea or a desert has none, and is in the region whose map shows it. */
export function isInRegion(name: string, lon: number, lat: number, country?: string): boolean {
  const { frame: [west, east, south, north], countries } = REGIONS[name];
  if (!countries) return true;
  if (!country) return lon >= west && lon <= east && lat >= south && lat <= north;
  if (country === "RU" && name !== (lon > 0 && lon < URALS ? "Europe" : "Asia")) return false;
  return countries.includes(country);
}
