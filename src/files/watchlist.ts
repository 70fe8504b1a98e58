import { findName, listNames } from "./field_names.ts";
import { FileError } from "./file_error.ts";
import {
  checkName,
  type ListShape,
  NAME_COLUMNS,
  readEntries,
  TYPE_COLUMNS,
} from "./list_entries.ts";
import type { ReadOptions } from "./text.ts";

const ID_COLUMNS = ["id", "watch id", "key"];
const ALIAS_COLUMNS = ["aliases", "alias", "aka", "also known as", "synonyms", "other names"];
const OTHER_COLUMNS = [...ID_COLUMNS, ...TYPE_COLUMNS, ...ALIAS_COLUMNS];

/** A table without a header, by the place of its column of types. */
const HEADERS = [["type", "name"], ["name", "type", "aliases"], ["id", "name", "type", "aliases"]];
const USUAL_TYPE = /^\s*(?:PER|PERSON|ORG|LOC|GPE|MISC|NORP|FAC|PRODUCT|EVENT)\s*$/i;

export interface WatchlistEntry {
  /** The name, where the list gives no id. */
  id: string;
  name: string;
  type?: string;
  aliases: string[];
}

/** Reads a watchlist, in the forms that a list of names may have. Only the name is required. */
export async function readWatchlist(
  path: string,
  options: ReadOptions = {},
): Promise<WatchlistEntry[]> {
  const shape: ListShape = {
    // A vertical bar separates aliases, so it cannot separate columns.
    separators: ["", "\t", ";", ","],
    isHeader: (fields) =>
      findName(fields, NAME_COLUMNS) >= 0 &&
      (fields.length === 1 || findName(fields, OTHER_COLUMNS) >= 0),
    guessHeader(rows) {
      if (rows.length > 0 && findName(rows[0], OTHER_COLUMNS) >= 0) {
        throw new FileError(`there is no column "name" among ${listNames(rows[0])}`, { path });
      }
      if (rows.every((fields) => fields.length === 1 && !fields[0].includes("|"))) return ["name"];
      const header = HEADERS.findLast((_, i) => rows.some((row) => USUAL_TYPE.test(row[i] ?? "")));
      if (header) return header;
      const reason = "cannot tell the columns apart; add a header such as id,name,type,aliases";
      throw new FileError(reason, { path });
    },
  };
  const entries = await readEntries(path, shape, options);
  if (entries.length === 0) throw new FileError("the watchlist has no names", { path });
  return entries.map(({ name, type, get, refuse }) => {
    if (/^[-–]$/.test(type)) throw refuse(`"${name}" has a dash for its type; give a type or none`);
    const id = get(ID_COLUMNS) ?? "";
    if (typeof id === "object") throw refuse(`the id of "${name}" must be text or a number`);
    const aliases = [get(ALIAS_COLUMNS) ?? []].flat()
      .flatMap((each) =>
        typeof each === "string" ? each.split("|").filter((alias) => alias.trim()) : [each]
      )
      .map((alias) =>
        checkName(alias, (reason) => refuse(`among the aliases of "${name}", ${reason}`))
      );
    return { id: String(id).trim() || name, name, ...(type && { type }), aliases };
  });
}
