import { unescape } from "node:querystring";
import { findName } from "../../files/field_names.ts";
import { FileError } from "../../files/file_error.ts";
import { splitLines } from "../../files/lines.ts";
import { checkName, NAME_COLUMNS } from "../../files/list_entries.ts";
import { type Row, RowSplitter } from "../../files/rows.ts";
import { isBlank } from "../../files/table_layout.ts";
import { type ReadOptions, readText } from "../../files/text.ts";
import { roleOf } from "../../document/roles.ts";
import { LIMITS } from "../builder.ts";
import { Form, OWN_RANK, type SourceEntry } from "../entry.ts";

/** A header may stand below a title and notes. */
const MAX_LINES_ABOVE = 30;

const COLUMNS = {
  name: NAME_COLUMNS,
  kind: ["kind", "type"],
  id: ["id"],
  aliases: ["aliases", "alias"],
  wikidata: ["wikidata"],
  wikipedia: ["wikipedia"],
  description: ["description"],
  geonames: ["geonames"],
  cik: ["cik"],
  ticker: ["ticker"],
  country: ["country"],
  lat: ["lat", "latitude"],
  lon: ["lon", "lng", "longitude"],
  population: ["population"],
};
type Column = keyof typeof COLUMNS;

/** The kinds that a model's labels, such as `ORG`, stand for. */
const KIND_OF_ROLE: Record<string, string> = { person: "person", organisation: "organisation" };

/** Streams a user's own table: CSV or TSV with a header. */
export async function* readOwnTable(
  path: string,
  options: ReadOptions = {},
): AsyncGenerator<SourceEntry> {
  await checkLength(path);
  let table:
    | { splitter: RowSplitter; header: string[]; columns: Record<string, number> }
    | undefined;
  function* entries(rows: Row[]): Generator<SourceEntry> {
    const { header, columns } = table!;
    for (const row of rows) {
      const refuse = (reason: string) => new FileError(reason, { path, line: row.number });
      if (row.problem) throw refuse(row.problem.reason);
      if (isBlank(row) || header.every((name, i) => row.fields[i] === name)) continue;
      if (row.fields.slice(header.length).some((field) => field.trim() !== "")) {
        throw refuse(`expected ${header.length} fields but found ${row.fields.length}`);
      }
      yield entryOf((column) => row.fields[columns[column]]?.trim() ?? "", refuse);
    }
  }

  for await (const lines of splitLines(readText(path, options))) {
    while (!table && lines.length > 0) {
      const line = lines.shift()!;
      if (line.number > MAX_LINES_ABOVE) throw noHeader(path);
      for (const splitter of ["\t", ";", ","].map((separator) => new RowSplitter(separator))) {
        const header = splitter.split([line], { end: true })[0].fields;
        const columns = Object.fromEntries(
          Object.entries(COLUMNS).map(([column, names]) => [column, findName(header, names)]),
        );
        if (columns.name >= 0 && columns.kind >= 0) table ??= { splitter, header, columns };
      }
    }
    if (table) {
      yield* entries(table.splitter.split(lines.filter(({ text }) => !/^#(?: |$)/.test(text))));
    }
  }
  if (!table) throw noHeader(path);
  yield* entries(table.splitter.split([], { end: true }));
}

/** Counting a file's lines takes a moment, and building from too many of them takes minutes. */
async function checkLength(path: string): Promise<void> {
  // A pipe can be read only once.
  if (!(await Deno.stat(path).catch(() => undefined))?.isFile) return;
  let lines = 0;
  for await (const text of readText(path)) {
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lines++;
    if (lines <= LIMITS.entries + MAX_LINES_ABOVE) continue;
    const limit = LIMITS.entries.toLocaleString("en");
    throw new FileError(`it has over ${limit} lines, more than a base holds; leave rows out`, {
      path,
    });
  }
}

/** `1200`, `1200.0` or `1.2E+03`; or in groups, as in `1,200`, `250.000`, `1 200` or `1,20,000.00`. */
function wholeNumber(text: string): number {
  const grouped = /^([1-9]\d{0,2}([.,'’\s])(?:\d{2,3}\2)*\d{3})(?:(?!\2)[.,]0+)?$/.exec(text);
  const number = grouped ? Number(grouped[1].replace(/\D/g, "")) : decimal(text);
  return Number.isInteger(number) && number >= 0 ? number : NaN;
}

function decimal(text: string): number {
  const plain = text.replace(/^[−–‐‑]/, "-").replace(",", ".");
  return /^[-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[-+]?\d+)?$/i.test(plain) ? Number(plain) : NaN;
}

/** A title, or the address of its article. */
function titleOf(cell: string): string | undefined {
  const path = /^https?:\/\/en\.(?:m\.)?wikipedia\.org\/wiki\/([^#?]+)/.exec(cell)?.[1];
  return (path ? unescape(path) : cell).replaceAll("_", " ") || undefined;
}

function noHeader(path: string): FileError {
  return new FileError('expected CSV or TSV with a header that has "name" and "kind"', { path });
}

function entryOf(
  cell: (column: Column) => string,
  refuse: (reason: string) => FileError,
): SourceEntry {
  const name = checkName(cell("name"), refuse);
  const checked = (column: Column, pattern: RegExp, expected: string) => {
    const value = cell(column);
    if (value === "" || pattern.test(value)) return value || undefined;
    throw refuse(`the ${column} of "${name}" is "${value.slice(0, 40)}", but must be ${expected}`);
  };
  const number = (column: Column, read: typeof decimal, max: number, expected: string) => {
    const value = cell(column);
    if (value === "") return undefined;
    if (Math.abs(read(value)) <= max) return read(value);
    throw refuse(`the ${column} of "${name}" is "${value.slice(0, 40)}", but must be ${expected}`);
  };

  const type = checked("kind", /^\p{L}[\p{L}\p{N} _-]{0,39}$/u, "a word such as company");
  if (!type) throw refuse(`"${name}" has no kind; give one such as company, person or city`);
  const lat = number("lat", decimal, 90, "degrees from -90 to 90");
  const lon = number("lon", decimal, 180, "degrees from -180 to 180");
  if ((lat === undefined) !== (lon === undefined)) throw refuse(`"${name}" needs both lat and lon`);
  const population = number("population", wholeNumber, 1e11, "a whole number");
  const country = checked("country", /^[A-Za-z]{2}$/, "a code of two letters, such as KE")
    ?.toUpperCase();
  return {
    name,
    kind: /^(?:per|org)$/i.test(type) ? KIND_OF_ROLE[roleOf(type)] : type.toLowerCase(),
    rank: population ? Math.log10(population) : OWN_RANK,
    id: checked("id", /^.{1,200}$/, "one line of at most 200 characters"),
    wikidata: checked("wikidata", /^Q[1-9]\d*$/, "an id such as Q30"),
    wikipedia: titleOf(cell("wikipedia")),
    description: cell("description") || undefined,
    geonames: number("geonames", wholeNumber, 2 ** 32 - 1, "a GeoNames id"),
    cik: number("cik", wholeNumber, 1e10, "a whole number"),
    ticker: checked("ticker", /^\S{1,20}$/, "one word")?.toUpperCase(),
    country,
    lat,
    lon,
    within: country ? [`admin:${country}`] : [],
    names: cell("aliases").split("|").filter((alias) => alias.trim())
      .map((alias) => [checkName(alias, refuse), Form.alias]),
  };
}
