// The part of an entry that is stored as text. layout.ts has its fields.

import { type Entry, identifiers } from "./entry.ts";
import { FORMAT, type Format, TEXT_FIELDS } from "./layout.ts";

type Field = typeof TEXT_FIELDS[Format][number];
type TextFields = Pick<Entry, Field>;

/** `share` stores a description, and gives its index. */
export function encodeText(entry: Entry, share: (description: string) => number): string {
  const { id, name, wikipedia, description } = entry;
  const stored = {
    ...entry,
    id: id === identifiers(entry)[0] ? "" : id,
    // A space keeps a title that starts with `=` from being read as the name.
    wikipedia: wikipedia?.startsWith(name)
      ? `=${wikipedia.slice(name.length)}`
      : wikipedia?.replace(/^=/, " ="),
    description: description && share(description).toString(36),
  };
  return TEXT_FIELDS[FORMAT].map((field) => String(stored[field] ?? "").replace(/\s+/g, " "))
    .join("\t").trimEnd();
}

export function decodeText(
  text: string,
  format: Format,
  shared: (index: number) => string,
): TextFields {
  const values = text.split("\t"), fields: readonly Field[] = TEXT_FIELDS[format];
  const field = (name: Field) => values[fields.indexOf(name)] || undefined;
  const [name, wikipedia, description] = [values[0], field("wikipedia"), field("description")];
  return {
    name,
    id: field("id"),
    wikidata: field("wikidata"),
    wikipedia: wikipedia?.[0] === "=" ? name + wikipedia.slice(1) : wikipedia?.trimStart(),
    description: description && shared(parseInt(description, 36)),
    cik: Number(field("cik")) || undefined,
    admin: field("admin"),
    ticker: field("ticker"),
    country: field("country"),
  };
}
