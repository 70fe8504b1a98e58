import { findName, listNames } from "./field_names.ts";
import { FileError } from "./file_error.ts";
import { CORRECTION_COLUMNS, type Corrections, correctionsOf, itemsOf } from "./list_cells.ts";
import {
  checkName,
  type Entry,
  type ListShape,
  NAME_COLUMNS,
  readEntries,
  TYPE_COLUMNS,
} from "./list_entries.ts";
import type { ReadOptions } from "./text.ts";

const ID_COLUMNS = ["id", "watch id", "key"];
const ALIAS_COLUMNS = ["aliases", "alias", "aka", "also known as", "synonyms", "other names"];
/** `Alias 1`, `Alias 2` and so on, as `plainName` writes them. */
const NUMBERED_ALIAS = /^(?:alias|aka)\d+$/;
const TICKER_COLUMNS = [
  "tickers",
  "ticker",
  "symbol",
  "symbols",
  "ticker symbol",
  "stock symbol",
  "ric",
];
const PARENT_COLUMNS = ["parent", "parent id", "parent company", "parent name"];
const GIVEN_COLUMNS = ["first name", "given name", "given names", "forename", "forenames"];
const FAMILY_COLUMNS = ["last name", "family name", "surname"];
const NAMING_COLUMNS = [...NAME_COLUMNS, ...FAMILY_COLUMNS, ...TICKER_COLUMNS];
const OTHER_COLUMNS = [
  ...ID_COLUMNS,
  ...TYPE_COLUMNS,
  ...ALIAS_COLUMNS,
  ...PARENT_COLUMNS,
  ...GIVEN_COLUMNS,
  ...CORRECTION_COLUMNS,
];

/** A table without a header, by the place of its column of types. */
const HEADERS = [["type", "name"], ["name", "type", "aliases"], ["id", "name", "type", "aliases"]];
const USUAL_TYPE = /^\s*(?:PER|PERSON|ORG|LOC|GPE|MISC|NORP|FAC|PRODUCT|EVENT)\s*$/i;
/** What sanctions lists call people and organisations. */
const OTHER_TYPES = new Map([["individual", "PER"], ["entity", "ORG"]]);
/** After a comma, these go on with the name before it. */
const NAME_ENDING =
  /^(?:\p{L}{1,4}\.|(?:\p{L}\.)+\p{L}?|inc|ltd|llc|llp|lp|plc|corp|co|limited|sa|ag|jr|sr|i+|iv)$|&| and /iu;

export interface WatchlistEntry extends Corrections {
  /** The name, where the list gives no id. */
  id: string;
  name: string;
  type?: string;
  aliases: string[];
  tickers?: string[];
  parent?: string;
}

/** Reads a watchlist, in the forms that a list of names may have. Only the name is required. */
export async function readWatchlist(
  path: string,
  options: ReadOptions = {},
): Promise<WatchlistEntry[]> {
  const shape: ListShape = {
    // A vertical bar separates aliases, so it cannot separate columns.
    separators: ["", "\t", ";", ","],
    listColumns: ALIAS_COLUMNS,
    isHeader(fields) {
      const at = findName(fields, NAMING_COLUMNS);
      const others = fields.toSpliced(at, 1);
      // Titles stand above a header, and have no second cell.
      return at >= 0 &&
        (others.length === 0 || findName(others, [...OTHER_COLUMNS, ...NAMING_COLUMNS]) >= 0 ||
          /^name$/i.test(fields[at].trim()) && others.some((field) => field.trim() !== ""));
    },
    guessHeader: (rows, separator) => guessHeader(rows, separator, path),
    nameOf: (get) => {
      const person = [get(GIVEN_COLUMNS), get(FAMILY_COLUMNS)].filter(Boolean).join(" ").trim();
      const [name] = [get(NAME_COLUMNS), person, itemsOf(get(TICKER_COLUMNS))[0]]
        .filter((each) => typeof each === "string" ? each.trim() : each);
      return name;
    },
  };
  const entries = await readEntries(path, shape, options);
  if (entries.length === 0) throw new FileError("the watchlist has no names", { path });
  return entries.map(watchlistEntry);
}

function guessHeader(rows: string[][], separator: string, path: string): string[] {
  if (rows.length > 0 && findName(rows[0], OTHER_COLUMNS) >= 0) {
    throw new FileError(`there is no column "name" among ${listNames(rows[0])}`, { path });
  }
  if (rows.every((fields) => fields.length === 1)) return ["name"];
  const header = HEADERS.findLast((_, i) => rows.some((row) => USUAL_TYPE.test(row[i] ?? "")));
  if (header) return header;
  // `Alphabet; Google; YouTube`, unless the first column looks like one of ids.
  const hasIds = rows.every(([first]) => /^\S*\d\S*$/.test(first.trim()));
  if (separator === ";" && !hasIds) return ["name", "aliases"];
  // `Orbis, Inc.` and `OKAFOR, Mara`, among lines with no comma or by their look.
  const isName = ([first, ...rest]: string[]) =>
    rest.every((field) => /^\s/.test(field)) && !/^\S*\d\S*$/.test(first);
  if (separator === "," && rows.every(isName)) return [];
  const reason = "cannot tell the columns apart; add a header such as id,name,type,aliases";
  throw new FileError(reason, { path });
}

function watchlistEntry(entry: Entry): WatchlistEntry {
  const { get, all, refuse } = entry;
  const [name, ...others] = entry.name.split(/\s*(?:;\s|;$|\|)\s*/).filter(Boolean);
  const type = OTHER_TYPES.get(entry.type.toLowerCase()) ?? entry.type;
  if (/^[-–]$/.test(type)) throw refuse(`"${name}" has a dash for its type; give a type or none`);
  const [id, parent] = [ID_COLUMNS, PARENT_COLUMNS].map((columns) => {
    const value = get(columns) ?? "";
    if (typeof value !== "object") return String(value).trim();
    throw refuse(`the ${columns[0]} of "${name}" must be text or a number`);
  });
  const aliases = [
    ...others,
    ...[get(ALIAS_COLUMNS), ...all(NUMBERED_ALIAS)].flatMap((cell) => aliasesOf(cell, name)),
  ]
    .map((alias) =>
      checkName(alias, (reason) => refuse(`among the aliases of "${name}", ${reason}`))
    );
  const tickers = itemsOf(get(TICKER_COLUMNS), /[|;,\n]/).map(String);
  return {
    id: id || name,
    name,
    ...type && { type },
    aliases,
    ...tickers.length > 0 && { tickers },
    ...parent && { parent },
    ...correctionsOf(entry),
  };
}

/** Commas part aliases too, but not in `Orbis, Inc.`, nor in the `Okafor, Mara` of Mara Okafor. */
function aliasesOf(cell: unknown, name: string): unknown[] {
  if (typeof cell !== "string" || /[|;\n]/.test(cell)) return itemsOf(cell);
  const parts = itemsOf(cell, /,/).map(String), words = name.toLowerCase().split(/[\s,]+/);
  const isOneName = parts.slice(1).some((part) => NAME_ENDING.test(part)) ||
    parts.length === 2 && words.at(-1) === parts[0].toLowerCase().split(" ").at(-1);
  return isOneName ? [cell] : parts;
}
