import { type FieldOptions, findName, ID_NAMES, plainName, TEXT_NAMES } from "./field_names.ts";
import type { MadeArticle, MadeMessage } from "./record.ts";
import { chooseColumns, guessTextColumn, namedColumn, type TableLayout } from "./table_layout.ts";

/** Gives the rows of one table their meaning. */
export interface RowReader {
  /** The fewest fields that a row may have. */
  width: number;
  /** The column of the text, if the user should hear that it was a guess. */
  guessed?: number;
  read(fields: string[], fallbackId: string): { message: MadeMessage } | { article: MadeArticle };
}

type Options = FieldOptions & { path: string };

const ARTICLE_IDS = ["docId", "id", "guid", "url", "link"];
const ARTICLE_BODIES = ["content", "body", "text"];
const ARTICLE_TEXTS = ["title", "headline", "description", "summary", ...ARTICLE_BODIES];

/** Columns that have no other use go into `meta`. */
export function messageReader(layout: TableLayout, options: Options): RowReader {
  const columns = chooseColumns(layout, options);
  const others = keyedColumns(layout.names, new Map(), Object.values(columns));
  const isGuess = !options.textField && plainName(layout.names[columns.text]) !== "text";
  return {
    width: columns.text + 1,
    guessed: isGuess ? columns.text : undefined,
    read(fields, fallbackId) {
      const cell = (column: number) => fields[column]?.trim() || undefined;
      const message: MadeMessage = {
        docId: cell(columns.id) ?? fallbackId,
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

/** Each column is a field, under the name that `--articles` looks for if it has a form of that. */
export function articleReader(layout: TableLayout, options: Options): RowReader {
  const { names } = layout;
  const { path, idField, textField, textFields = textField ? [textField] : undefined } = options;
  const known = new Map<string, number>();
  const add = (key: string, column: number) => column >= 0 && known.set(key, column);
  const ids = idField ? [idField] : ARTICLE_IDS;
  const texts = textFields ?? ARTICLE_TEXTS;
  for (const key of ids) {
    add(key, idField ? namedColumn(layout, key, path) : findName(names, [key]));
  }
  for (const key of texts) {
    add(key, textFields ? namedColumn(layout, key, path) : findName(names, [key]));
  }
  if (!idField && !known.has("docId") && !known.has("guid")) add("id", findName(names, ID_NAMES));

  let guessed: number | undefined;
  if (!textFields && !ARTICLE_BODIES.some((key) => known.has(key))) {
    const isNamed = findName(names, TEXT_NAMES) >= 0 || !texts.some((key) => known.has(key));
    const column = isNamed ? guessTextColumn(layout, path) : -1;
    if (![...known.values()].includes(column) && add("text", column)) guessed = column;
  }
  const columns = keyedColumns(names, known, [...known.values()]);
  return {
    width: Math.max(...texts.map((key) => known.get(key) ?? 0)) + 1,
    guessed,
    read(fields, fallbackId) {
      const article = filledCells(columns, fields);
      for (const key of ids) if (key in article) article[key] = article[key].trim();
      if (!ids.some((key) => key in article)) article[idField ?? "id"] = fallbackId;
      return { article };
    },
  };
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
