import { namesOf, USUAL_SHAPE } from "./article_shapes.ts";
import { findName, ID_NAMES, SHORT_TEXT_NAMES, TEXT_NAMES } from "./field_names.ts";
import { fileName } from "./file_error.ts";
import { type MadeArticle, madeId, type MadeMessage, type RecordOptions } from "./record.ts";
import { chooseColumns, guessTextColumn, namedColumn, type TableLayout } from "./table_layout.ts";

/** Gives the rows of one table their meaning. */
export interface RowReader {
  /** The fewest fields that a row may have. */
  width: number;
  /** The column of the text, if the user should hear that it was a guess. */
  guessed?: number;
  /** `ordinal` is the row's place among the rows, from 1. */
  read(fields: string[], ordinal: number): { message: MadeMessage } | { article: MadeArticle };
}

type Options = RecordOptions & { path: string; name: string };

const ANY_TEXT_NAMES = [...TEXT_NAMES, ...SHORT_TEXT_NAMES];
const USUAL_TEXTS = [...USUAL_SHAPE.title, ...USUAL_SHAPE.summary, ...USUAL_SHAPE.body];

/** Rows are articles if they have a title or several texts, and no place in a longer document. */
export function rowReader(layout: TableLayout, options: Options): RowReader {
  const { articles = options.textFields && true, textField, seqField } = options;
  if (articles) return articleReader(layout, options);
  const { names } = layout, has = (wanted: string[]) => findName(names, wanted) >= 0;
  const texts = names.filter((name) => findName([name], ANY_TEXT_NAMES) === 0);
  const looksWhole = articles === undefined && !textField &&
    (has(namesOf("title")) || new Set(texts.map((name) => name.toLowerCase())).size > 1);
  if (!looksWhole) return messageReader(layout, options);
  const arePieces = seqField || (has(["seq"]) && (options.idField || has(ID_NAMES))) ||
    (has(["last"]) && has(["docId"]));
  if (!arePieces) return articleReader(layout, options);
  const tagged = names[guessTextColumn(layout, options.path)];
  for (const name of texts.filter((name) => name !== tagged)) {
    options.onNotice?.(
      `${fileName(options.path)}: column "${name}" is not tagged, since the rows are messages`,
    );
  }
  return messageReader(layout, options);
}

/** Columns that have no other use go into `meta`. */
function messageReader(layout: TableLayout, options: Options): RowReader {
  const columns = chooseColumns(layout, options);
  const others = keyedColumns(layout.names, new Map(), Object.values(columns));
  const isGuess = !options.textField && findName([layout.names[columns.text]], ANY_TEXT_NAMES) < 0;
  return {
    width: columns.text + 1,
    guessed: isGuess ? columns.text : undefined,
    read(fields, ordinal) {
      const cell = (column: number) => fields[column]?.trim() || undefined;
      const message: MadeMessage = {
        docId: cell(columns.id) ?? madeId(options.name, ordinal, fields.join("\t")),
        text: fields[columns.text],
      };
      const seq = cell(columns.seq);
      if (seq !== undefined) message.seq = /^\d+(?:[.,]0+)?$/.test(seq) ? parseInt(seq) : seq;
      if (columns.last >= 0) message.last = toBoolean(cell(columns.last) ?? "no");
      else if (seq === undefined) message.last = true;
      const meta = filledCells(others, fields);
      if (Object.keys(meta).length > 0) message.meta = meta;
      return { message };
    },
  };
}

/** Each column is a field, under its usual name if it has a form of that. */
function articleReader(layout: TableLayout, options: Options): RowReader {
  const { names } = layout;
  const { path, idField, textField, textFields = textField ? [textField] : undefined } = options;
  const known = new Map<string, number>();
  const add = (key: string, column: number) => column >= 0 && known.set(key, column);
  const ids = idField ? [idField] : USUAL_SHAPE.id;
  for (const key of ids) {
    add(key, idField ? namedColumn(layout, key, path) : findName(names, [key]));
  }
  for (const key of textFields ?? USUAL_TEXTS) {
    add(key, textFields ? namedColumn(layout, key, path) : findName(names, [key]));
  }
  if (!idField && !known.has("docId") && !known.has("guid")) add("id", findName(names, ID_NAMES));

  const texts = textFields?.map((key) => known.get(key)!) ??
    [...names.keys()].filter((i) => findName([names[i]], ANY_TEXT_NAMES) === 0);
  let guessed: number | undefined;
  if (!textFields && findName(names, TEXT_NAMES) < 0) {
    const column = texts.length > 0 ? wordierColumn(layout, texts) : guessTextColumn(layout, path);
    if (![...known.values()].includes(column) && add("text", column)) texts.push(guessed = column);
  }
  const columns = keyedColumns(names, known, [...known.values()]);
  return {
    width: Math.max(...texts) + 1,
    guessed,
    read(fields, ordinal) {
      const article = filledCells(columns, fields);
      for (const key of ids) if (key in article) article[key] = article[key].trim();
      if (!ids.some((key) => key in article)) {
        article[idField ?? "id"] = madeId(options.name, ordinal, fields.join("\t"));
      }
      return { article };
    },
  };
}

/** The column that has the most words, if that is more than each of `texts` has, or else -1. */
function wordierColumn({ names, rows }: TableLayout, texts: number[]): number {
  const wordsIn = (cell = "") => cell.slice(0, 10_000).match(/\s\p{L}/gu)?.length ?? 0;
  const words = names.map((_, i) => rows.reduce((sum, row) => sum + wordsIn(row.fields[i]), 0));
  const most = words.indexOf(Math.max(...words));
  return texts.every((i) => words[i] < words[most]) ? most : -1;
}

/** Adds the columns that are not `used` by name, or by number where the name is empty or taken. */
function keyedColumns(
  names: string[],
  found: Map<string, number>,
  used: number[],
): Map<string, number> {
  for (const [i, name] of names.entries()) {
    if (!used.includes(i)) found.set(name && !found.has(name) ? name : String(i + 1), i);
  }
  return found;
}

function filledCells(columns: Map<string, number>, fields: string[]): Record<string, string> {
  return Object.fromEntries(
    [...columns].filter(([, i]) => fields[i]?.trim()).map(([key, i]) => [key, fields[i]]),
  );
}

function toBoolean(cell: string): boolean | string {
  if (/^(?:true|t|yes|y|1)$/i.test(cell)) return true;
  return /^(?:false|f|no|n|0)$/i.test(cell) ? false : cell;
}
