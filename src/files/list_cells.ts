// The cells that watchlists and lists of names share.

import type { Entry } from "./list_entries.ts";

const REQUIRES_COLUMNS = ["requires", "require", "required", "required words", "must contain"];
const EXCLUDES_COLUMNS = ["excludes", "exclude", "excluded", "excluded words", "unless"];
const LINK_COLUMNS = ["link", "pin", "wikidata", "wikidata id", "qid"];
export const CORRECTION_COLUMNS = [...REQUIRES_COLUMNS, ...EXCLUDES_COLUMNS, ...LINK_COLUMNS];

/** What a spreadsheet or a database writes for an empty cell. */
const EMPTY = /^(?:[-–—]?|#?n\/a|null|\\N)$/i;
/** A list's column of links may as well hold home pages. */
const OTHER_ADDRESS = /^(?:https?:\/\/|www\.)(?![\w.]*wiki[dp]\w+\.org\/)/i;

export interface Corrections {
  requires?: string[];
  excludes?: string[];
  link?: string;
}

/** The items of a cell, or of an array in JSON. */
export function itemsOf(cell: unknown, separator: RegExp = /[|;\n]/): unknown[] {
  if (typeof cell !== "string") return [cell ?? []].flat();
  return cell.split(separator).map((item) => item.trim()).filter((item) => !EMPTY.test(item));
}

export function correctionsOf({ name, get, refuse }: Entry): Corrections {
  const [requires, excludes, links] = [REQUIRES_COLUMNS, EXCLUDES_COLUMNS, LINK_COLUMNS].map((
    columns,
  ) =>
    itemsOf(get(columns), columns === LINK_COLUMNS ? /\n/ : /[|;,\n]/).map((item) => {
      if (typeof item === "string" || typeof item === "number") return String(item);
      throw refuse(`"${columns[0]}" of "${name}" must be text`);
    })
  );
  return {
    ...requires.length > 0 && { requires },
    ...excludes.length > 0 && { excludes },
    ...links.length > 0 && !OTHER_ADDRESS.test(links[0]) && { link: links[0] },
  };
}
