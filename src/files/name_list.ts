import { findName } from "./field_names.ts";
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
  names: { text: string; type: string }[];
  suppress: string[];
}

/** Reads a name and a type from each entry. The type `-` suppresses the name. */
export async function readNames(path: string, options: ReadOptions = {}): Promise<Names> {
  const list: Names = { names: [], suppress: [] };
  for (const { name, type, refuse } of await readEntries(path, SHAPE, options)) {
    if (!type) {
      throw refuse(`"${name}" has no type; give one such as ORG, or - to suppress the name`);
    }
    if (/^(?:-|–|O|none|suppress)$/i.test(type)) list.suppress.push(name);
    else list.names.push({ text: name, type });
  }
  return list;
}
