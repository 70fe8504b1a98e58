// The spellings of one word: the ways in which languages write a foreign name in Latin letters.

import SPELLINGS from "./spellings.json" with { type: "json" };
import { skeletonOf } from "./sounds.ts";
import { listed } from "./vocabulary.ts";

/** Each row has the ways to write one sound. These seldom make one name into another. */
const SAFE =
  `a ae aa ah, o oe, u ue ou oo oe, i y j ii iy ij yi yy yj ji, v w, f ph, ks x, k c q ck,
  sh sch sj sz, ch tch tsch tsj cz, zh zj, ts tz, g gh, d dh, j dj dzh dsch`;
/** These do, unless the word is long: `Chen` is not `Shen`, but `Loukachenko` is `Lukashenko`. */
const RISKY =
  `sh ch sch, kh ch h j, zh j sch, s z, ts z c, e ye je ie, g gu, t th, i ee, k kh, g q`;
const [MIN_LENGTH, MIN_RISKY_LENGTH] = [4, 6];
/** No name is longer, and the search for an alignment stays small. */
const MAX_LENGTH = 30;

type Rule = [from: string, to: string, isRisky: boolean];

/** By the first letter of `from`. */
const RULES = Map.groupBy(
  [SAFE, RISKY].flatMap((rows) =>
    rows.split(",").map((row) => listed(row)).flatMap((row) =>
      row.flatMap((from) =>
        row.filter((to) => to !== from).map((to): Rule => [from, to, rows === RISKY])
      )
    )
  ),
  ([from]) => from[0],
);

/** `Poutine` for `Putin`, and `Orloff` for `Orlov`. */
function withPlainEnding(word: string): string {
  return word.replace(/(?<=[^aeiou]in)e$/, "").replace(/(?<=[oe])ff$/, "v");
}

/** Whether two different words are spellings of one. A woman's `Ivanova` is not `Ivanov`. */
export function areSpellings(a: string, b: string, { isSurname = false } = {}): boolean {
  const length = Math.max(a.length, b.length);
  if (length < MIN_LENGTH || length > MAX_LENGTH || skeletonOf(a) !== skeletonOf(b)) return false;
  const isLong = length >= MIN_RISKY_LENGTH, changes = isLong ? Math.ceil(length / 3) : 1;
  // As given names, `Martine` and `Martin` are a sister and a brother.
  const [x, y] = isSurname && isLong ? [withPlainEnding(a), withPlainEnding(b)] : [a, b];
  // `Yang` is not `Jang`, nor `West` `Vest`.
  const mayAlign = isLong || a[0] === b[0];
  return mayAlign && aligns(x, y, 0, 0, changes, isLong) || areListed(a, b);
}

/** Whether the rest of `a` becomes the rest of `b` by at most `changes` rules. */
function aligns(
  a: string,
  b: string,
  i: number,
  j: number,
  changes: number,
  isLong: boolean,
): boolean {
  if (changes < 0) return false;
  if (i === a.length && j === b.length) return true;
  const next = (di: number, dj: number, cost: number) =>
    aligns(a, b, i + di, j + dj, changes - cost, isLong);
  if (i < a.length && a[i] === b[j] && next(1, 1, 0)) return true;
  if (isDoubled(a, i) && next(1, 0, 1) || isDoubled(b, j) && next(0, 1, 1)) return true;
  return RULES.get(a[i])?.some(([from, to, isRisky]) =>
    (isLong || !isRisky) && a.startsWith(from, i) && b.startsWith(to, j) &&
    next(from.length, to.length, 1)
  ) ?? false;
}

function isDoubled(word: string, i: number): boolean {
  return i > 0 && i < word.length && word[i] === word[i - 1] && !"aeiou".includes(word[i]);
}

/** Vowels differ too freely for rules, as in `Omar` and `Umar` but not `Tim` and `Tom`. */
function areListed(a: string, b: string): boolean {
  const sets = (SPELLINGS.sets as Record<string, string | undefined>)[skeletonOf(a)];
  if (typeof sets !== "string" || !sets.includes(a) || !sets.includes(b)) return false;
  return sets.split(",").some((set) =>
    ` ${set} `.includes(` ${a} `) && ` ${set} `.includes(` ${b} `)
  );
}
