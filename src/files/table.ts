import { fileName } from "./file_error.ts";
import type { CheckedLine } from "./lines.ts";
import { peek } from "./peek.ts";
import type { FileRecord, RecordOptions } from "./record.ts";
import { type Row, RowSplitter } from "./rows.ts";
import { guessLayout, isBlank, longerText, rejoined, type TableLayout } from "./table_layout.ts";
import { type RowReader, rowReader } from "./table_rows.ts";

const SAMPLE_LINES = 500;
const SAMPLE_LENGTH = 4 * 1024 * 1024;

/** Makes a message or an article of each row of CSV or TSV. */
export async function* readTable(
  batches: AsyncIterable<CheckedLine[]>,
  options: RecordOptions & { path: string; name: string; separator: string },
): AsyncGenerator<FileRecord[]> {
  let count = 0;
  let length = 0;
  const { head, all, close } = await peek(batches, (lines) => {
    for (const { text } of lines) length += text.length;
    return (count += lines.length) >= SAMPLE_LINES || length >= SAMPLE_LENGTH;
  });
  try {
    const layout = guessLayout(head.flat().slice(0, SAMPLE_LINES), options);
    if (layout.names.length === 0) return;
    const reader = rowReader(layout, options);
    const notify = (guess: string) => options.onNotice?.(`${fileName(options.path)}: ${guess}`);
    if (head.flat().some(({ text, number }) => number < layout.line && /\p{L}/u.test(text))) {
      notify(`the table starts on line ${layout.line}; what is above it is not read`);
    }
    if (reader.guessed !== undefined && layout.names.length > 1) {
      const name = layout.names[reader.guessed];
      const column = layout.hasHeader ? `column "${name}"` : `no header found, so column ${name}`;
      notify(`${column} is taken as the text; --text-field chooses another`);
    }

    let ordinal = 0;
    const header = layout.hasHeader ? layout.names.join("\n") : undefined;
    // Joined files repeat their header.
    const isHeader = (row: Row) =>
      row.fields[0].trim() === layout.names[0] &&
      row.fields.map((field) => field.trim()).join("\n") === header;
    const toRecords = (rows: Row[]) =>
      rows.filter((row) => !isBlank(row) && !isHeader(row)).map((row) =>
        toRecord(row, { layout, reader, ordinal: ++ordinal })
      );

    const splitter = new RowSplitter(layout.separator);
    for await (const lines of all) {
      yield toRecords(splitter.split(lines.filter(({ number }) => number >= layout.line)));
    }
    yield toRecords(splitter.split([], { end: true }));
  } finally {
    await close();
  }
}

function toRecord(
  row: Row,
  { layout, reader, ordinal }: { layout: TableLayout; reader: RowReader; ordinal: number },
): FileRecord {
  const { number: line, text: raw } = row;
  const { names, separator, isSpaced } = layout;
  const cells = layout.isRegular ? row.fields : rejoined(row.fields, separator);
  const fields = isSpaced ? cells.map((field) => field.replace(/^ /, "")) : cells;
  if (row.problem) return { line, raw, problem: row.problem };
  const hasExtra = fields.slice(names.length).some((field) => field.trim() !== "");
  if (hasExtra || fields.length < (layout.hasHeader ? reader.width : names.length)) {
    const advice = hasExtra
      ? `; put quotes around a field that has ${JSON.stringify(separator)}`
      : "";
    const reason = `expected ${names.length} fields but found ${fields.length}${advice}`;
    return { line, raw, problem: { code: "malformed", reason } };
  }
  const stray = layout.hasHeader ? -1 : longerText(fields, reader.guessed);
  if (stray >= 0) {
    const reason = `the text is in column ${stray + 1} here, and in another elsewhere; ` +
      "add a header, or choose the column with --text-field";
    return { line, raw, problem: { code: "malformed", reason } };
  }
  return { line, ...reader.read(fields, ordinal) };
}
