// Cuts words that CoNLL-2003 keeps whole. It runs on finished sentences, whose rules need the words.
import { LOWER, UPPER } from "./characters.ts";
import { hyphensBetweenPlaces, LONGEST_PLACE } from "./places.ts";
import { Gap, Kind, type Word } from "./words.ts";

/** Where to cut the word at `index`, which `mayBeCut`, as rising positions in its signs. */
export type Cutter = (
  sentence: Word[],
  index: number,
  formOf: (word: Word) => string,
) => number[] | undefined;

/** A word of letters alone never is, nor a link, nor a single sign. */
export function mayBeCut({ kind, signs }: Word): boolean {
  return signs.length > 1 && (kind === Kind.other || kind === Kind.simple && signs[0] <= "9");
}

const LETTER = `[A-Za-z${UPPER}${LOWER}]`;
const HYPHEN_BEFORE_CAPITAL = new RegExp(`.-[A-Z${UPPER}]`);

/** Around the hyphen of "Russia-Ukraine" and "New York-Los Angeles". */
export const joinedPlaces: Cutter = (sentence, index, formOf) => {
  const word = sentence[index];
  if (
    word.kind !== Kind.other || word.signs.length < 5 || !HYPHEN_BEFORE_CAPITAL.test(word.signs)
  ) return;
  const parts = partsOf(word, Array.from(word.signs.matchAll(/-/g), around).flat())
    .filter(({ signs }) => signs !== "-");
  return hyphensBetweenPlaces(
    sentence.slice(Math.max(0, index + 1 - LONGEST_PLACE), index).map(formOf),
    parts.map(formOf),
    sentence.slice(index + 1, index + LONGEST_PLACE).map(formOf),
  ).flatMap((part) => [parts[part - 1].end - word.start, parts[part].start - word.start]);
};

/** Between words and between numbers, but not in "F-16" or "COVID-19". */
const HYPHEN = new RegExp(`(?<=.)-(?=${LETTER})|(?<=\\d)[-–](?=\\d)`, "g");
const NUMBER_WITH_UNIT =
  /^[\d.,:]*\d(?=(?:[kcm]?m|[km]?g|[kKMB]|bn|mn|tn|[ap]\.?m\.?|[AP]M|ft|lbs?|oz|mph|kph|ha|[KMGT]B|[kMG]Wh?)(?:-|$))/;

/** As OntoNotes has it: "Oslo - based", "5 - 2", "700 km". */
export const hyphensAndUnits: Cutter = (sentence, index) => {
  const { signs } = sentence[index];
  if (!/[\d-]/.test(signs) || signs.startsWith("--")) return;
  const cuts = Array.from(signs.matchAll(HYPHEN), around).flat();
  const number = NUMBER_WITH_UNIT.exec(signs);
  return number ? [number[0].length, ...cuts] : cuts;
};

function around({ index }: RegExpExecArray): number[] {
  return [index, index + 1];
}

/** The pieces of a word between `cuts`. */
export function partsOf(word: Word, cuts: number[]): Word[] {
  return [0, ...cuts].map((from, i) => {
    const to = cuts[i] ?? word.signs.length;
    return {
      start: word.start + from,
      end: word.start + to,
      signs: word.signs.slice(from, to),
      gap: i === 0 ? word.gap : Gap.none,
      kind: Kind.other,
    };
  }).filter(({ signs }) => signs !== "");
}
