import {
  type FieldOptions,
  findName,
  ID_NAMES,
  listNames,
  SHORT_TEXT_NAMES,
  TEXT_NAMES,
} from "./field_names.ts";
import { FileError } from "./file_error.ts";
import type { CheckedLine } from "./lines.ts";
import { type Row, RowSplitter } from "./rows.ts";

/** How a table is laid out, as judged from its first lines. */
export interface TableLayout {
  /** Empty for a table of one column. */
  separator: string;
  /** The header's cells, or the columns' numbers from 1 where there is no header. */
  names: string[];
  hasHeader: boolean;
  /** Whether there is a space after each separator, which is then no part of any field. */
  isSpaced: boolean;
  /** Whether each comma ends a field, even one with a space after it in the middle of words. */
  isRegular: boolean;
  /** The line of the header, or of the first row where there is none. */
  line: number;
  /** The sampled rows of data. */
  rows: Row[];
}

/** The places of the columns that make a message; -1 for one that is absent. */
export interface Columns {
  text: number;
  id: number;
  seq: number;
  last: number;
}

const SEPARATORS = ["\t", ",", ";", "|"];
/** How many rows of titles and notes may stand above the header. */
const MAX_TITLE_ROWS = 30;

export function isBlank(row: Row): boolean {
  return row.fields.every((field) => field.trim() === "");
}

/** Finds the separator and the header. `separator` is the one that the file's name suggests. */
export function guessLayout(
  sample: CheckedLine[],
  { separator, textField, textFields = [] }: FieldOptions & { separator?: string } = {},
): TableLayout {
  // Excel's own way of naming the separator.
  const declared = /^"?sep=(.)"?$/i.exec(sample[0]?.text ?? "")?.[1];
  const lines = declared ? sample.slice(1) : sample;
  const separators = declared ? [declared] : new Set([separator ?? "\t", ...SEPARATORS, ""]);
  const known = [
    ...textField ? [textField] : [],
    ...textFields,
    ...TEXT_NAMES,
    ...SHORT_TEXT_NAMES,
  ];
  const trials = [...separators].map((each) => tryLayout(lines, { separator: each, known }));
  return trials.reduce((best, trial) => trial.score > best.score ? trial : best).layout;
}

function tryLayout(
  lines: CheckedLine[],
  { separator, known }: { separator: string; known: string[] },
): { layout: TableLayout; score: number } {
  const rows = new RowSplitter(separator).split(lines, { end: true })
    .filter((row) => !isBlank(row));
  const top = rows.slice(0, MAX_TITLE_ROWS + 1);
  const width = commonest(rows.map((row) => row.fields.length));
  const filled = (row: Row) => row.fields.filter((field) => field.trim() !== "").length;
  const usuallyFilled = commonest(rows.map(filled));

  const isNamed = (row: Row) =>
    filled(row) >= (separator ? 2 : 1) && row.fields.every(isLikeAName) &&
    findName(row.fields, known) >= 0;
  const named = top.findIndex(isNamed);
  const firstFull = top.findIndex((row) =>
    row.fields.length === width && filled(row) >= Math.max(usuallyFilled - 1, Math.min(width, 2))
  );
  // A known name below rows of real data is a cell such as "article", not a header.
  const isAboveData = !separator || firstFull < 0 || named - firstFull < 4 &&
      top.slice(firstFull, named).every((row) => !row.fields.some(isLikeASentence));
  const isKnown = named >= 0 && isAboveData;
  const candidate = isKnown ? named : Math.max(firstFull, 0);
  const hasHeader = isKnown || (separator !== "" && isLikeAHeader(rows, candidate));
  // Without a header, nothing tells a title from a ragged row, so no line is passed over.
  const start = hasHeader ? candidate : 0;

  const first = rows[start] ?? { fields: [], number: 1 };
  const isRegular = hasHeader ||
    (rows.every(({ fields }) => fields.length === width) && isSpacedData(rows, separator));
  const data = isRegular
    ? rows.slice(hasHeader ? start + 1 : 0)
    : rows.map((row) => ({ ...row, fields: rejoined(row.fields, separator) }));
  const names = hasHeader
    ? first.fields.map((field) => field.trim())
    : Array.from({ length: commonest(data.map((row) => row.fields.length)) }, (_, i) => `${i + 1}`);

  const isSpacedName = (field: string) => (isKnown ? /^ / : /^ [\p{L}\d_]+$/u).test(field);
  const isSpaced = names.length > 1 &&
    (hasHeader ? first.fields.slice(1).every(isSpacedName) : isSpacedData(data, separator));

  // Commas in running text also give columns, but uneven ones, with a space after each comma.
  const fits = (row: Row) =>
    !row.problem && row.fields.length === names.length &&
    (isKnown || isSpaced || row.fields.slice(1).some((field) => !field.startsWith(" ")));
  const judged = data.length > 0 ? data : rows.slice(start);
  const evenness = judged.filter(fits).length / Math.max(judged.length + start / 2, 1);
  const shape = separator === "" ? 0.6 : names.length > 1 ? evenness : 0;
  const layout = {
    separator,
    names,
    hasHeader,
    isSpaced,
    isRegular,
    line: first.number,
    rows: data,
  };
  return { layout, score: shape + (!isKnown ? 0 : separator ? 2 : 0.3) };
}

/** Running text has a space after each comma too, but no column of ids, dates or links. */
function isSpacedData(rows: Row[], separator: string): boolean {
  const isCode = (field = "") => /^ ?\S+$/.test(field) && /\d|:\/\//.test(field);
  return rows.length > 1 &&
    rows.every(({ text, fields }) => text.split(`${separator} `).length >= fields.length) &&
    rows[0].fields.some((_, i) => rows.every(({ fields }) => isCode(fields[i])));
}

/** For a table with no header: ", she said" goes on from the words before it, and is no column. */
export function rejoined(fields: string[], separator: string): string[] {
  const cells: string[][] = [];
  for (const field of fields) {
    const goesOn = separator === "," && /^ \p{L}/u.test(field) &&
      cells.at(-1)?.at(-1)?.includes(" ");
    if (goesOn) cells.at(-1)!.push(field);
    else cells.push([field]);
  }
  return cells.map((pieces) => pieces.join(separator));
}

/** The place of a sentence that has more words than the field taken for the text, or -1. */
export function longerText(fields: string[], text?: number): number {
  const words = text === undefined ? Infinity : wordCount(fields[text]);
  return fields.findIndex((field) => wordCount(field) > words && isLikeASentence(field));
}

/** Whether a row has only names, of which none is an id or a link like the one below it. */
function isLikeAHeader(rows: Row[], at: number): boolean {
  const shapeOf = (field = "") => field.replace(/(?<=:\/\/).*|\d+/g, "0");
  const isLikeData = (field: string, i: number) =>
    shapeOf(field) !== field && shapeOf(field) === shapeOf(rows[at + 1]?.fields[i]);
  return rows[at]?.fields.every((field, i) => isLikeAName(field) && !isLikeData(field, i)) ?? false;
}

function isLikeASentence(field: string): boolean {
  return field.length > 60 || wordCount(field) > 5 || /\S \S+[.!]$/.test(field.trim());
}

function isLikeAName(field: string): boolean {
  return !isLikeASentence(field) && !/^\s*-?\d[\d.,:/ -]*$/.test(field);
}

function wordCount(text: string): number {
  return text.slice(0, 10_000).match(/\S+/g)?.length ?? 0;
}

/** Of equally common numbers, the largest. */
function commonest(numbers: number[]): number {
  const groups = [...Map.groupBy(numbers, (number) => number)];
  groups.sort(([a, as], [b, bs]) => bs.length - as.length || b - a);
  return groups[0]?.[0] ?? 0;
}

/** The place of a column that the user named, by name or by number. */
export function namedColumn({ names, line }: TableLayout, field: string, path: string): number {
  const exact = names.indexOf(field);
  const found = exact >= 0 ? exact : findName(names, [field]);
  if (found >= 0) return found;
  if (/^[1-9]\d*$/.test(field) && Number(field) <= names.length) return Number(field) - 1;
  const reason = `there is no column "${field}"; the columns are ${listNames(names)}`;
  throw new FileError(reason, { path, line });
}

/** Finds the columns that the user named, and guesses the others. */
export function chooseColumns(
  layout: TableLayout,
  { path, textField, idField, seqField }: FieldOptions & { path: string },
): Columns {
  const { names } = layout;
  const named = (field: string) => namedColumn(layout, field, path);
  const id = idField ? named(idField) : findName(names, ID_NAMES);
  const seq = seqField ? named(seqField) : id < 0 ? -1 : findName(names, ["seq"]);
  const text = textField ? named(textField) : guessTextColumn(layout, path);
  // "Last" is as often a surname or a price, so it counts only beside docl's own columns.
  const isMessages = seq >= 0 || findName(names, ["docId"]) >= 0;
  return { text, id, seq, last: isMessages ? findName(names, ["last"]) : -1 };
}

/** `text`; else a column with a name for text, unless another has far more words; else that one. */
export function guessTextColumn({ names, rows, line }: TableLayout, path: string): number {
  const texts = names.filter((name) => findName([name], ["text"]) === 0);
  if (texts.length > 1) {
    const reason = `several columns are named "text"; choose one by number with --text-field`;
    throw new FileError(reason, { path, line });
  }
  if (texts.length === 1) return names.indexOf(texts[0]);

  const letters = (field = "") => /\p{L}/u.test(field) ? wordCount(field) : 0;
  const words = names.map((name, i) =>
    (rows.reduce((sum, row) => sum + letters(row.fields[i]), 0) + 0.1) *
    (findName([name], TEXT_NAMES) === 0 ? 4 : 1)
  );
  const best = words.reduce((most, count, i) => count > words[most] ? i : most, 0);
  // Ids, dates and codes are one word each.
  if (words[best] > rows.length + 1 || rows.length === 0 || names.length === 1) return best;
  const reason = `no column holds text; name one of ${listNames(names)} with --text-field`;
  throw new FileError(reason, { path, line });
}
