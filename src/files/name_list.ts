import { messageOf } from "../errors.ts";
import { findName } from "./field_names.ts";
import { FileError } from "./file_error.ts";
import { type Line, readLines } from "./lines.ts";
import { type Row, RowSplitter } from "./rows.ts";
import { isBlank } from "./table_layout.ts";
import type { ReadOptions } from "./text.ts";

const MAX_NAME_LENGTH = 1000;
const NAME_COLUMNS = ["name", "text", "entity", "pattern", "term", "phrase"];
const TYPE_COLUMNS = ["type", "label", "entity type", "tag", "category", "class"];
const SUPPRESS = /^(?:-|–|O|none|suppress)$/i;

interface Names {
  names: { text: string; type: string }[];
  suppress: string[];
}

/** A name and its type as they were written, with a way to say where. */
interface Entry {
  text: unknown;
  type: unknown;
  refuse(reason: string): FileError;
}

/**
 * Reads a user's list of names: CSV or TSV with a name and a type on each row, where the type `-`
 * suppresses the name, or the same as JSON. A bad entry is an error, since a list that is half
 * applied would go unnoticed.
 */
export async function readNames(path: string, options: ReadOptions = {}): Promise<Names> {
  const lines = await Array.fromAsync(readLines(path, options));
  const start = lines.find(({ text }) => text.trim() !== "")?.text ?? "";
  const isJson = /^\s*(?:\{|\[\s*(?:[{\]]|$))/.test(start);
  const list: Names = { names: [], suppress: [] };
  for (const { text, type, refuse } of (isJson ? jsonEntries : tableEntries)(lines, path)) {
    if (typeof text !== "string" || !/[\p{L}\p{N}\p{S}]/u.test(text)) {
      throw refuse("the name is missing");
    }
    if (text.length > MAX_NAME_LENGTH) {
      throw refuse(`the name is longer than the limit of ${MAX_NAME_LENGTH} characters`);
    }
    const name = text.trim();
    const label = typeof type === "string" ? type.trim() : "";
    if (SUPPRESS.test(label)) list.suppress.push(name);
    else if (/^\p{L}[\p{L}\p{M}\p{N}_/:-]*$/u.test(label)) {
      list.names.push({ text: name, type: label });
    } else {
      const found = label ? `the type "${label.slice(0, 40)}", which is not one word` : "no type";
      throw refuse(`"${name}" has ${found}; give a type such as ORG, or - to suppress the name`);
    }
  }
  return list;
}

function* tableEntries(lines: Line[], path: string): Generator<Entry> {
  // "#MeToo" is a name; a comment has a space after the sign.
  const content = lines.filter(({ text }) => !/^\s*#+(?:\s|$)|^sep=.$/.test(text));
  const rowsFor = (separator: string, some: Line[]) =>
    new RowSplitter(separator).split(some, { end: true }).filter((row) => !isBlank(row));
  const fit = (separator: string) =>
    rowsFor(separator, content.slice(0, 500)).filter((row) => row.fields.length > 1).length;
  const separator = ["\t", ";", "|", ","].reduce((best, next) =>
    fit(next) > fit(best) ? next : best
  );
  const rows = rowsFor(separator, content);
  if (separator === "\t") {
    // Columns are often lined up with several tabs.
    for (const row of rows) if (isLinedUp(row)) row.fields = row.fields.filter(Boolean);
  }

  const headerAt = rows.slice(0, 30).findIndex(({ fields }) =>
    findName(fields, NAME_COLUMNS) >= 0 && findName(fields, TYPE_COLUMNS) >= 0
  );
  const typeIsFirst = rows.every(({ fields }) => /^(?:PER|ORG|LOC|MISC|-)$/.test(fields[0]));
  const header = rows[headerAt]?.fields ?? (typeIsFirst ? ["type", "name"] : ["name", "type"]);
  const [nameAt, typeAt] = [findName(header, NAME_COLUMNS), findName(header, TYPE_COLUMNS)];
  for (const { fields, number, problem } of rows.slice(headerAt + 1)) {
    const refuse = (reason: string) => new FileError(reason, { path, line: number });
    if (problem) throw refuse(problem.reason);
    if (fields[nameAt] === header[nameAt] && fields[typeAt] === header[typeAt]) continue;
    // A name has no tab, so more columns of TSV are only notes.
    if (separator !== "\t" && fields.slice(header.length).some((field) => field.trim() !== "")) {
      throw refuse(
        `expected ${header.length} fields but found ${fields.length}; ` +
          `put quotes around a name that has ${JSON.stringify(separator)}`,
      );
    }
    yield { text: fields[nameAt], type: fields[typeAt], refuse };
  }
}

function isLinedUp({ text }: Row): boolean {
  return /^[^\t]+\t{2,}[^\t]+$/.test(text);
}

/** `{names, suppress}`, `{"Acme": "ORG"}`, an array of `{text, type}`, or one of those a line. */
function* jsonEntries(lines: Line[], path: string): Generator<Entry> {
  const filled = lines.filter(({ text }) => text.trim() !== "");
  const isJsonLines = filled.length > 1 && /^\s*\{.*\}\s*$/s.test(filled[0].text);
  const whole = { text: lines.map(({ text }) => text).join("\n"), number: undefined };
  for (const { text, number: line } of isJsonLines ? filled : [whole]) {
    let value: unknown;
    try {
      value = JSON.parse(text);
    } catch (error) {
      throw new FileError(`broken JSON: ${messageOf(error)}`, { path, line });
    }
    const entries = pairsOf(value);
    for (const [i, [text, type]] of entries.entries()) {
      const place = line === undefined ? `entry ${i + 1}: ` : "";
      yield { text, type, refuse: (reason) => new FileError(place + reason, { path, line }) };
    }
  }
}

function pairsOf(value: unknown): [text: unknown, type: unknown][] {
  if (Array.isArray(value)) return value.map(pairOf);
  const object = Object(value);
  const keys = Object.keys(object);
  if (findName(keys, NAME_COLUMNS) >= 0) return [pairOf(value)];
  if (!keys.every((key) => key === "names" || key === "suppress")) return Object.entries(object);
  const suppressed = [object.suppress ?? []].flat().map((text): [unknown, string] => [text, "-"]);
  const names = Array.isArray(object.names)
    ? object.names.map(pairOf)
    : Object.entries(object.names ?? {});
  return [...names, ...suppressed];
}

function pairOf(entry: unknown): [text: unknown, type: unknown] {
  if (typeof entry === "string") return [entry, undefined];
  const keys = Object.keys(Object(entry));
  const field = (names: string[]) => Object(entry)[keys[findName(keys, names)]];
  return [field(NAME_COLUMNS), field(TYPE_COLUMNS)];
}
