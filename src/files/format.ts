import { isLabel, splitFields } from "./conll.ts";
import { isXmlFeed } from "./feeds/read.ts";
import { findName, TEXT_NAMES } from "./field_names.ts";
import type { Format } from "./record.ts";

const BY_EXTENSION: [RegExp, Format][] = [
  [/^(?:jsonl|ndjson|jl)$/, "jsonl"],
  [/^json$/, "json"],
  [/^(?:csv|psv)$/, "csv"],
  [/^(?:tsv|tab)$/, "tsv"],
  [/^(?:conll\w*|iob\d?|bio(?:es)?)$/, "conll"],
  [/^(?:rss|atom|opml)$/, "feed"],
  [/^(?:txt|text|md|html?)$/, "text"],
];

/** The format that a file's name promises, under any `.gz`. */
export function formatOfName(path: string): Format | undefined {
  const extension = /\.(\w+)$/.exec(path.toLowerCase().replace(/\.gz(?:ip)?$/, ""))?.[1] ?? "";
  return BY_EXTENSION.find(([pattern]) => pattern.test(extension))?.[1];
}

/** Whether the start of a file already shows it to be JSON Lines, so that nothing need wait. */
export function startsAsJsonLines(sample: string): boolean {
  return /^\s*\{[ \t]*["}][^\n]*\n/.test(sample);
}

/**
 * Judges a file by its first characters and by the format that its name promises. Names are often
 * loose: `.json` for JSON Lines, and `.txt` or `.tsv` for anything. With `expectsLines`, an array
 * of anything but objects is a bad line rather than the whole file.
 */
export function guessFormat(
  sample: string,
  { promised, expectsLines, textField }: {
    promised?: Format;
    expectsLines?: boolean;
    textField?: string;
  },
): Format | undefined {
  if (promised === "conll" || promised === "csv") return promised;
  const start = sample.trimStart();
  if (isXmlFeed(start)) return "feed";
  const lines = start.split("\n", 200).filter((line) => line.trim() !== "");
  const objects = lines.filter((line) => /^\s*\{\s*["}].*\}[\s,]*$/s.test(line)).length;

  const isArray = /^\[\s*\{\s*["}]/.test(start) ||
    (!expectsLines && /^\[\s*(?:\]\s*$|"(?:[^"\\\n]|\\.){0,2000}"\s*[,\]])/.test(start));
  const isIndented = /^\{[ \t]*(?:"[^\n]*[,[{][ \t]*)?\n\s*"/.test(start);
  const isOneBadLine = objects > 0 && lines[0].trimEnd().endsWith("]");
  if (isOneBadLine && isArray) return "jsonl";
  if (isArray || isIndented) return "json";
  if (promised === "jsonl" || /^\{\s*["}]/.test(start)) return "jsonl";
  if (promised === "json") return objects > 0 && !start.startsWith("[") ? "jsonl" : "json";
  if (objects > 0 && objects >= lines.length / 2) return "jsonl";
  if (isConll(lines)) return "conll";
  if (promised === "tsv" || hasHeader(lines, textField)) return promised === "tsv" ? "tsv" : "csv";
  return promised;
}

function isConll(lines: string[]): boolean {
  if (lines.some((line) => /^(?:-DOCSTART-(?:\s|$)|# sent_id ?=)/.test(line))) return true;
  const rows = lines.filter((line) => !line.startsWith("#")).map(splitFields);
  const labelled = rows.filter((fields) =>
    fields.length === rows[0].length && fields.length <= 12 && fields.slice(1).some(isLabel) &&
    !fields.some((field) => field.includes(" "))
  );
  return rows.length > 1 && labelled.length >= Math.max(2, 0.9 * (rows.length - 1));
}

/**
 * A header near the top, above a line with its separator: `id,text`, or three or more one-word
 * names. With a space after each comma it is running text.
 */
function hasHeader(lines: string[], textField?: string): boolean {
  const known = [...textField ? [textField] : [], ...TEXT_NAMES];
  return lines.slice(0, 5).some((line, i) => {
    const separator = /[\t,;|](?! )/.exec(line)?.[0];
    if (!separator || lines[i + 1]?.includes(separator) === false) return false;
    const cells = line.replaceAll('"', "").split(separator);
    if (cells.every((cell) => cell.length <= 40) && findName(cells, known) >= 0) return true;
    return cells.length >= 3 && cells.every((cell) => /^\p{L}[\p{L}\d_]*$/u.test(cell)) &&
      lines[i + 1]?.split(separator).length >= cells.length;
  });
}
