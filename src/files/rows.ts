import { MAX_RECORD_LENGTH, MAX_ROW_LINES } from "./limits.ts";
import type { CheckedLine } from "./lines.ts";

/** A row of a table. `number` is its first line, and `text` is the row as it was written. */
export interface Row extends CheckedLine {
  fields: string[];
}

/** A row that is being read. `quoted` is set while a quoted field runs on to the next line. */
interface OpenRow {
  lines: CheckedLine[];
  fields: string[];
  quoted?: string;
  length: number;
}

/**
 * Joins lines into rows of CSV or TSV, quoted as in RFC 4180. csv-parse cannot recover from a stray
 * quote: it joins, drops or refuses the rows after it. Here that row is marked and the lines after it are read afresh. Between tabs,
 * where many programs quote nothing, a quote that does not enclose a field is just text.
 */
export class RowSplitter {
  #open?: OpenRow;
  /** Lines before this one are being read again, and may not run on. That keeps the work linear. */
  #rereadUntil = 0;

  /** An empty `separator` means a table of one column. */
  constructor(readonly separator: string, readonly limit: number = MAX_RECORD_LENGTH) {}

  /** The rows that these lines complete. With `end`, no more lines will come. */
  split(lines: CheckedLine[], { end = false } = {}): Row[] {
    const rows: Row[] = [];
    const waiting = lines.toReversed();
    while (waiting.length > 0 || (end && this.#open)) {
      const line = waiting.pop();
      const row = this.#open ??= { lines: [], fields: [], length: 0 };
      if (line) {
        row.lines.push(line);
        row.length += line.text.length + 1;
      }
      const isSound = line !== undefined && this.#scan(line.text, row);
      const mayRunOn = row.length <= this.limit && row.lines.length < MAX_ROW_LINES &&
        row.lines[0].number >= this.#rereadUntil;
      if (isSound && row.quoted !== undefined && mayRunOn) continue;

      this.#open = undefined;
      if (isSound && row.quoted === undefined && !this.#isRunOfPlainRows(row)) {
        rows.push(joined(row));
        continue;
      }
      rows.push(this.#unquoted(row.lines[0]));
      this.#rereadUntil = Math.max(this.#rereadUntil, row.lines.at(-1)!.number);
      for (let i = row.lines.length - 1; i > 0; i--) waiting.push(row.lines[i]);
    }
    return rows;
  }

  /** Adds a line's fields to `row`. False if a closing quote is not at the end of its field. */
  #scan(text: string, row: OpenRow): boolean {
    const skipSpaces = (i: number) => {
      while (text[i] === " ") i++;
      return i;
    };
    for (let at = 0; at <= text.length; at++) {
      if (row.quoted !== undefined) row.quoted += "\n";
      else if (text[skipSpaces(at)] === '"') [row.quoted, at] = ["", skipSpaces(at) + 1];
      else {
        const next = this.separator ? text.indexOf(this.separator, at) : -1;
        const end = next < 0 ? text.length : next;
        row.fields.push(text.slice(at, end));
        at = end;
        continue;
      }
      let close = text.indexOf('"', at);
      while (close >= 0 && text[close + 1] === '"') close = text.indexOf('"', close + 2);
      row.quoted += text.slice(at, close < 0 ? undefined : close).replaceAll('""', '"');
      if (close < 0) return true;
      row.fields.push(row.quoted!);
      row.quoted = undefined;
      at = skipSpaces(close + 1);
      if (at < text.length && text[at] !== this.separator) return false;
    }
    return true;
  }

  /** A quotation that opens in one row of unquoted TSV and closes in a later one joins nothing. */
  #isRunOfPlainRows({ lines, fields }: OpenRow): boolean {
    if (this.separator !== "\t" || lines.length === 1 || fields.length === 1) return false;
    return lines.every(({ text }) => text === "" || text.split("\t").length === fields.length);
  }

  #unquoted(line: CheckedLine): Row {
    if (this.separator === "") return { ...line, fields: [line.text] };
    const row = { ...line, fields: line.text.split(this.separator) };
    if (this.separator === "\t" || row.problem) return row;
    const reason = 'a quoted field does not end properly; a quote inside one is written twice ("")';
    return { ...row, problem: { code: "malformed", reason } };
  }
}

function joined({ lines, fields }: OpenRow): Row {
  if (lines.length === 1) return { ...lines[0], fields };
  const row = { text: lines.map(({ text }) => text).join("\n"), number: lines[0].number, fields };
  const problem = lines.find((line) => line.problem)?.problem;
  return problem ? { ...row, problem } : row;
}
