// Gaps that part things as a block element does, so that no name runs from one into the next.
import { BLOCK } from "../characters.ts";
import { type Edit, editsOf, type Repair } from "./edits.ts";

/** A line, and the stretches that may part its cells, counted from its start. */
interface Row {
  start: number;
  text: string;
  borders: Edit[];
}

/** Ends each cell and row of the lines that `isRow` takes for a table's. */
function table(
  hint: RegExp,
  bordersOf: (line: string) => Edit[],
  isRow: (row: Row, neighbours: Row[]) => boolean,
): Repair {
  return {
    hint,
    edits(text) {
      const rows = Array.from(
        text.matchAll(/.+/g),
        ({ 0: line, index }): Row => ({ start: index, text: line, borders: bordersOf(line) }),
      );
      let edited = 0;
      return rows.flatMap((row, i) => {
        if (row.borders.length === 0) return [];
        const neighbours = [rows[i - 1], rows[i + 1]].filter((other) => other?.borders.length);
        if (!isRow(row, neighbours)) return [];
        const lineBreak = (start: number) =>
          start >= edited && start < text.length ? [{ start, end: start + 1, text: BLOCK }] : [];
        const edits = [
          ...lineBreak(row.start - 1),
          ...row.borders.map(({ start, end }) => (
            { start: row.start + start, end: row.start + end, text: BLOCK }
          )),
          ...lineBreak(row.start + row.text.length),
        ];
        edited = edits.at(-1)!.end;
        return edits;
      });
    },
  };
}

/** Not those that indent a line or follow a list's marker. */
const TABS = /(?<=\S ?)(?<!^ {0,8}(?:[-*•]|\w{1,2}[.)]) ?)\t+(?= ?\S)/g;

/** In a lone line that ends as a sentence does, one tab is only a space. */
export const tabbedCells = table(
  /\t/,
  (line) => editsOf(line, TABS, () => BLOCK),
  ({ text, borders }, neighbours) =>
    neighbours.length > 0 || borders.length > 1 || !/[.!?]["”]? ?$/.test(text),
);

/** A bar with any rule after it. A web address is matched only to be passed over. */
const BARS = /:\/\/\S*|[|│┃](?: ?:?-{2,}:? ?(?=\||$))?/g;

export const barredCells = table(
  /[|│┃]/,
  (line) => editsOf(line, BARS, ([found]) => found[0] === ":" ? undefined : BLOCK),
  ({ borders }, neighbours) => neighbours.length > 0 || borders.length > 1,
);

const WIDE_GAP = /(?<=[^\s.,;!?"”]) {2,}(?=\S)/g;

/** Columns laid out with spaces: a wide gap ends at the same place in the next line or the last. */
export const alignedCells = table(
  /[^\s.,;!?"”] {3}/,
  (line) => editsOf(line, WIDE_GAP, () => BLOCK),
  ({ borders }, neighbours) => {
    const columns = new Set(borders.map(({ end }) => end));
    return neighbours.some((other) => other.borders.some(({ end }) => columns.has(end)));
  },
);

/** News aggregators set a story's source off from its headline with no-break spaces. */
const SPACER = /(?<![\xa0 ]) ?\xa0(?: ?\xa0){1,64}(?= ?[<\p{Lu}])/gu;

export const spacers: Repair = {
  hint: /\xa0 ?\xa0/,
  edits: (text) => editsOf(text, SPACER, () => BLOCK),
};

/** Labels and links that a style sheet sets apart: `<a>Kenya</a><a>Peru</a>`. */
const TOUCHING = /(?<=[\p{L}\p{N}])<\/(?:a|span)>(?=<(?:a|span)\b[^<>]*>\p{Lu})/gu;

export const touchingElements: Repair = {
  hint: /<\/(?:a|span)></,
  edits: (text) => editsOf(text, TOUCHING, () => BLOCK),
};
