import { messageOf } from "../errors.ts";
import { findName, plainName } from "./field_names.ts";
import { FileError } from "./file_error.ts";
import { parseExactly } from "./json_values.ts";
import { type Line, readLines } from "./lines.ts";
import { type Row, RowSplitter } from "./rows.ts";
import { isBlank } from "./table_layout.ts";
import type { ReadOptions } from "./text.ts";

const MAX_NAME_LENGTH = 1000;
export const NAME_COLUMNS = [
  "name",
  "text",
  "entity",
  "pattern",
  "term",
  "phrase",
  "company",
  "company name",
  "full name",
  "entity name",
  "legal name",
  "organisation",
  "organization",
  "organisation name",
  "organization name",
  "client name",
  "client",
  "person",
];
export const TYPE_COLUMNS = ["type", "label", "entity type", "tag", "category", "class"];

/** One entry of a list of names, with a way to say where it stood. */
export interface Entry {
  name: string;
  /** One word or a dash, or empty. */
  type: string;
  /** The first of these columns or fields that the entry has. */
  get(names: string[]): unknown;
  /** The values of all the columns or fields whose `plainName` has this pattern. */
  all(pattern: RegExp): unknown[];
  refuse(reason: string): FileError;
}

/** What tells one kind of list from another in a table. */
export interface ListShape {
  /** Of those that fit equally well, the first is taken. */
  separators: string[];
  isHeader(fields: string[]): boolean;
  /** The columns of a table that has no header. With none, each line is one name. */
  guessHeader(rows: string[][], separator: string): string[];
  /** Columns that hold lists. As the last column, one may run on over further semicolons. */
  listColumns?: string[];
  /** By default, the first of {@linkcode NAME_COLUMNS}. */
  nameOf?(get: Entry["get"]): unknown;
}

type RawEntry = Pick<Entry, "get" | "all" | "refuse">;

/**
 * Reads a user's list of names from CSV, TSV or JSON. A bad entry is an error, since a list that is
 * half applied would go unnoticed.
 */
export async function readEntries(
  path: string,
  shape: ListShape,
  options: ReadOptions,
): Promise<Entry[]> {
  const lines = await Array.fromAsync(readLines(path, options));
  const start = lines.find(({ text }) => text.trim() !== "")?.text ?? "";
  const isJson = /^\s*(?:\{|\[\s*(?:[{\]"]|$))/.test(start);
  const entries = isJson ? jsonEntries(lines, path) : tableEntries(lines, path, shape);
  return Array.from(entries, ({ get, all, refuse }) => {
    const name = checkName(shape.nameOf ? shape.nameOf(get) : get(NAME_COLUMNS), refuse);
    const given = get(TYPE_COLUMNS) ?? "";
    const type = typeof given === "string" ? given.trim() : JSON.stringify(given);
    if (/^(?:[-–]?|\p{L}[\p{L}\p{M}\p{N}_/:-]*)$/u.test(type)) {
      return { name, type, get, all, refuse };
    }
    throw refuse(
      `"${name}" has the type "${type.slice(0, 40)}", which is not one word such as ORG`,
    );
  });
}

export function checkName(name: unknown, refuse: Entry["refuse"]): string {
  if (typeof name !== "string" || !/[\p{L}\p{N}\p{S}]/u.test(name)) {
    throw refuse("the name is missing");
  }
  if (name.length <= MAX_NAME_LENGTH) return name.trim();
  throw refuse(`the name is longer than the limit of ${MAX_NAME_LENGTH} characters`);
}

function* tableEntries(lines: Line[], path: string, shape: ListShape): Generator<RawEntry> {
  // "#MeToo" is a name; a comment has a space after the sign.
  const content = lines.filter(({ text }) => !/^\s*#+(?:\s|$)|^"?sep=."?$|^```\w*$/.test(text));
  const rowsFor = (separator: string, some: Line[]) =>
    new RowSplitter(separator).split(some, { end: true }).filter((row) => !isBlank(row));
  const findHeader = (rows: Row[]) =>
    rows.slice(0, 30).findIndex((row) => shape.isHeader(row.fields));
  const fit = (separator: string) => {
    const rows = rowsFor(separator, content.slice(0, 500));
    const split = rows.filter((row) => row.fields.length > 1).length;
    // A header decides, and a wider one more so. Failing that, the number of rows that are split.
    const columns = rows[findHeader(rows)]?.fields.length ?? 0;
    return columns > 0 ? 1000 * columns : split;
  };
  const separator = shape.separators.reduce((best, next) => fit(next) > fit(best) ? next : best);
  let rows = rowsFor(separator, content);
  const headerAt = findHeader(rows);
  if (separator === "\t" && (rows[headerAt]?.fields.filter(Boolean).length ?? 2) === 2) {
    // Two columns are often lined up with several tabs.
    for (const row of rows) if (isLinedUp(row)) row.fields = row.fields.filter(Boolean);
  }

  let header = rows[headerAt]?.fields ??
    shape.guessHeader(rows.map((row) => row.fields), separator);
  if (header.length === 0) [header, rows] = [["name"], rowsFor("", content)];
  const columnOf = memoised(header), plain = header.map(plainName), last = header.length - 1;
  const runsOn = separator === ";" && findName(header.slice(last), shape.listColumns ?? []) === 0;
  for (const { fields, number, problem } of rows.slice(headerAt + 1)) {
    const refuse = (reason: string) => new FileError(reason, { path, line: number });
    if (problem) throw refuse(problem.reason);
    if (header.every((name, i) => fields[i] === name)) continue;
    if (runsOn && fields.length > last) fields.push(fields.splice(last).join(";"));
    // A name has no tab, so more columns of TSV are only notes.
    if (separator !== "\t" && fields.slice(header.length).some((field) => field.trim() !== "")) {
      throw refuse(
        `expected ${header.length} fields but found ${fields.length}; ` +
          `put quotes around a name that has ${JSON.stringify(separator)}`,
      );
    }
    yield {
      get: (names) => fields[columnOf(names)],
      all: (pattern) => fields.filter((_, i) => pattern.test(plain[i] ?? "")),
      refuse,
    };
  }
}

/** `findName` for one header, worked out once for each list of names. */
function memoised(header: string[]): (names: string[]) => number {
  const columns = new Map<string[], number>();
  return (names) => columns.get(names) ?? columns.set(names, findName(header, names)).get(names)!;
}

function isLinedUp({ text }: Row): boolean {
  return /^[^\t]+\t{2,}[^\t]+$/.test(text);
}

/** `{names, suppress}`, `{"Acme": "ORG"}`, an array of `{text, type}`, or one of those a line. */
function* jsonEntries(lines: Line[], path: string): Generator<RawEntry> {
  const filled = lines.filter(({ text }) => text.trim() !== "");
  const isJsonLines = filled.length > 1 && /^\s*\{.*\}\s*$/s.test(filled[0].text);
  const whole = { text: lines.map(({ text }) => text).join("\n"), number: undefined };
  const headers = new Map<string, (names: string[]) => number>();
  for (const { text, number: line } of isJsonLines ? filled : [whole]) {
    let value: unknown;
    try {
      value = parseExactly(text);
    } catch (error) {
      throw new FileError(`broken JSON: ${messageOf(error)}`, { path, line });
    }
    for (const [i, item] of entriesIn(value).entries()) {
      const place = line === undefined ? `entry ${i + 1}: ` : "";
      const object = typeof item === "string" ? { name: item } : Object(item);
      const keys = Object.keys(object);
      const columnOf = headers.get(`${keys}`) ?? memoised(keys);
      headers.set(`${keys}`, columnOf);
      yield {
        get: (names) => object[keys[columnOf(names)]],
        all: (pattern) =>
          keys.filter((key) => pattern.test(plainName(key))).map((key) => object[key]),
        refuse: (reason) => new FileError(place + reason, { path, line }),
      };
    }
  }
}

function entriesIn(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  const object = Object(value);
  const keys = Object.keys(object);
  if (keys.some((key) => findName([key], NAME_COLUMNS) === 0)) return [value];
  if (!keys.every((key) => key === "names" || key === "suppress")) return pairsOf(object);
  const suppressed = [object.suppress ?? []].flat().map((name) => (
    typeof name === "object" ? { ...name, type: "-" } : { name, type: "-" }
  ));
  const names = Array.isArray(object.names) ? object.names : pairsOf(object.names ?? {});
  return [...names, ...suppressed];
}

function pairsOf(object: object): object[] {
  return Object.entries(object).map(([name, type]) => ({ name, type }));
}
