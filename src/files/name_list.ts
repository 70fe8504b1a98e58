import { findName } from "./field_names.ts";
import { type Corrections, correctionsOf } from "./list_cells.ts";
import { type ListShape, NAME_COLUMNS, readEntries, TYPE_COLUMNS } from "./list_entries.ts";
import type { ReadOptions } from "./text.ts";

const SHAPE: ListShape = {
  separators: ["\t", ";", "|", ","],
  isHeader: (fields) => findName(fields, NAME_COLUMNS) >= 0 && findName(fields, TYPE_COLUMNS) >= 0,
  guessHeader: (rows) =>
    rows.every(([first]) => /^(?:PER|ORG|LOC|MISC|-)$/.test(first))
      ? ["type", "name"]
      : ["name", "type"],
};

interface Names {
  names: ({ text: string; type: string } & Corrections)[];
  suppress: (string | { text: string } & Corrections)[];
}

/** Reads a name and a type from each entry. The type `-` suppresses the name. */
export async function readNames(path: string, options: ReadOptions = {}): Promise<Names> {
  const list: Names = { names: [], suppress: [] };
  for (const entry of await readEntries(path, SHAPE, options)) {
    const { name, type, refuse } = entry, corrections = correctionsOf(entry);
    if (!type) {
      throw refuse(`"${name}" has no type; give one such as ORG, or - to suppress the name`);
    }
    const { requires, excludes } = corrections;
    if (!/^(?:-|–|O|none|suppress)$/i.test(type)) {
      list.names.push({ text: name, type, ...corrections });
    } else list.suppress.push(requires || excludes ? { text: name, ...corrections } : name);
  }
  return list;
}
