// Compares two people's names.

import { IBERIAN_GIVEN_NAMES, otherFormsOf } from "./known_names.ts";
import type { NameMatch, NameReason, ParsedName } from "./parsed_name.ts";
import { skeletonOf } from "./sounds.ts";
import { areSpellings } from "./spelling.ts";

/** What each kind of difference leaves of the score. */
const SCORES = {
  spelling: 0.93,
  /** A middle name, a patronymic or a particle that only one has. */
  middle: 0.95,
  secondSurname: 0.9,
  order: 0.9,
  nickname: 0.88,
  /** `López Obrador` for `Andrés Manuel López Obrador`. */
  twoSurnames: 0.82,
  /** `Dean James` is seldom `James Dean`, nor `Martin Luther` `Martin Luther King`. */
  doubtful: 0.7,
  /** Only one is a `Jr.`, so the other may be his father. */
  generation: 0.75,
  initials: 0.7,
  surname: 0.6,
  /** A word alone that may be the first of two surnames, or a family name that comes first. */
  otherSurname: 0.5,
  given: 0.4,
};

const SAME: NameMatch = { score: 1, by: "name" };

/** `match` with one more difference. The reason is that of the greatest. */
function worse(match: NameMatch | undefined, score: number, by: NameReason): NameMatch | undefined {
  return match && { score: match.score * score, by: score < match.score ? by : match.by };
}

function both(a: NameMatch | undefined, b: NameMatch | undefined): NameMatch | undefined {
  // A name in another language's spelling differs in all its words, which is one difference.
  if (a?.by === "spelling" && b?.by === "spelling") return a.score < b.score ? a : b;
  return b && worse(a, b.score, b.by);
}

function best(...matches: (NameMatch | undefined)[]): NameMatch | undefined {
  return matches.reduce((a, b) => b && b.score > (a?.score ?? 0) ? b : a, undefined);
}

export function comparePeople(a: ParsedName, b: ParsedName): NameMatch | undefined {
  if (!maySharePart(a, b)) return undefined;
  if (a.generation && b.generation && a.generation !== b.generation) return undefined;
  const match = a.main.length === b.main.length
    ? best(compareWords(a, b), compareWords(b, a))
    : a.main.length < b.main.length
    ? compareWords(a, b)
    : compareWords(b, a);
  const generation = a.generation === b.generation ? undefined : a.generation ?? b.generation;
  if (!generation || !match || match.score <= SCORES.surname) return match;
  return generation === "sr"
    ? worse(match, SCORES.middle, "parts")
    : worse(match, SCORES.generation, "generation");
}

/** Most pairs that are compared share only a given name. Two of two words each need more. */
function maySharePart(
  { words: a, nickname }: ParsedName,
  { words: b, nickname: other }: ParsedName,
): boolean {
  if (a.length !== 2 || b.length !== 2 || nickname || other) return true;
  const last = skeletonOf(a[1]);
  return last === skeletonOf(b[1]) || last === skeletonOf(b[0]) || a[0] + a[1] === b[0] + b[1];
}

/** `short` has no more words than `long`. */
function compareWords(short: ParsedName, long: ParsedName): NameMatch | undefined {
  const [s, l] = [short.main, long.main];
  if (short.words.join(" ") === long.words.join(" ")) return SAME;
  if (short.words.join("") === long.words.join("")) return worse(SAME, SCORES.spelling, "spelling");
  if (s.length === 1) return l.length === 1 ? compareSurnames(short, long) : oneWord(s[0], long);

  let match = best(inOrder(s, l), turnedRound(short, long));
  if (match?.score === 1) match = worse(match, SCORES.middle, "parts");
  for (const [x, y] of [[short, long], [long, short]]) {
    if (!x.nickname) continue;
    const familiar = inOrder([x.nickname, x.main[x.main.length - 1]], y.main);
    if (y.main.length > 1) match = best(match, worse(familiar, SCORES.middle, "nickname"));
  }
  if (match && match.score >= SCORES.order || s.length === l.length) return match;
  return best(match, respaced(s, long), withoutEnd(s, long), withoutStart(s, long));
}

function compareSurnames(a: ParsedName, b: ParsedName): NameMatch | undefined {
  // They differ in a particle or a spelling: `al-Sisi` and `Sissi`.
  return both(surname(a.main[0], b.main[0]), { score: SCORES.spelling, by: "spelling" });
}

function surname(a: string, b: string): NameMatch | undefined {
  if (a === b) return SAME;
  const isSpelling = areSpellings(a, b, { isSurname: true });
  return isSpelling ? { score: SCORES.spelling, by: "spelling" } : undefined;
}

function givenName(a: string, b: string): NameMatch | undefined {
  if (a === b) return SAME;
  if (a.length === 1 || b.length === 1) {
    return a[0] === b[0] ? { score: SCORES.initials, by: "initials" } : undefined;
  }
  if (areSpellings(a, b) || differInAVowel(a, b)) return { score: SCORES.spelling, by: "spelling" };
  if (!otherFormsOf(a).includes(b)) return undefined;
  const by = a.length === b.length && skeletonOf(a) === skeletonOf(b) ? "spelling" : "nickname";
  return { score: SCORES[by], by };
}

/** `Volodomyr` is a slip. Long given names that are different ones differ in more, or at their end. */
function differInAVowel(a: string, b: string): boolean {
  if (a.length < 8 || a.length !== b.length) return false;
  const at = [...a].findIndex((letter, i) => letter !== b[i]);
  return at > 0 && at < a.length - 3 && /^[aeiouy]{2}$/.test(a[at] + b[at]) &&
    a.slice(at + 1) === b.slice(at + 1);
}

function oneWord(
  word: string,
  { main, given, family, nickname }: ParsedName,
): NameMatch | undefined {
  if (word.length === 1) return undefined;
  // The `min` of `Park Ji-min` is only half of a given name.
  const last = family[family.length - 1], isWestern = last === main[main.length - 1];
  return worse(surname(word, last), SCORES.surname, "surname") ??
    (word === given[0] && isWestern || word === given.join("") || word === nickname
      ? { score: SCORES.given, by: "given" }
      : undefined) ??
    (isWestern && main.includes(word) ? { score: SCORES.otherSurname, by: "surname" } : undefined);
}

/** The first words agree, the last words agree, and the middle names do not conflict. */
function inOrder(a: string[], b: string[]): NameMatch | undefined {
  const [s, l] = a.length <= b.length ? [a, b] : [b, a];
  const last = surname(s[s.length - 1], l[l.length - 1]);
  let match = last && both(last, givenName(s[0], l[0]));
  let at = 1;
  for (let i = 1; match && i < s.length - 1; i++, at++) {
    // `George W.` is not `George H. W.`, so only a whole word may be found further on.
    while (s[i].length > 1 && at < l.length - 2 && !givenName(s[i], l[at])) at++;
    const middle = at < l.length - 1 ? givenName(s[i], l[at]) : undefined;
    match = middle?.by === "initials" ? worse(match, 0.98, "parts") : both(match, middle);
  }
  return s.length < l.length ? worse(match, SCORES.middle, "parts") : match;
}

/** One of the two has its family name first. */
function turnedRound(short: ParsedName, long: ParsedName): NameMatch | undefined {
  // `Salman bin Mohammed` is not `Mohammed bin Salman`.
  if (short.words.length > short.main.length && long.words.length > long.main.length) return;
  const [s, l] = [short.main, long.main], turn = (words: string[]) => [...words.slice(1), words[0]];
  const match = best(inOrder(turn(s), l), inOrder(s, turn(l)));
  if (!match || match.by === "initials" || match.by === "nickname") return undefined;
  const isDoubtful = s.every((word) => otherFormsOf(word).length > 0) ||
    s.length < l.length && long.hasTwoSurnames;
  return worse(match, isDoubtful ? SCORES.doubtful : SCORES.order, "order");
}

/** `Abdulkarim` for `Abdul Karim`, in any spelling or order. */
function respaced(s: string[], { main: l }: ParsedName): NameMatch | undefined {
  let match: NameMatch | undefined;
  for (let i = 0; i < l.length - 1 && l.length === s.length + 1; i++) {
    const joined = l.toSpliced(i, 2, l[i] + l[i + 1]);
    const turned = s.length === 2 ? inOrder(s.toReversed(), joined) : undefined;
    match = best(match, inOrder(s, joined), worse(turned, SCORES.order, "order"));
  }
  return both(match, { score: SCORES.spelling, by: "spelling" });
}

/** `long` has a further surname. */
function withoutEnd(s: string[], long: ParsedName): NameMatch | undefined {
  let match: NameMatch | undefined;
  for (let end = long.main.length - 1; end >= s.length && !match; end--) {
    // The `Juan Carlos` of `Juan Carlos Ortega` is no surname.
    const isGiven = long.family.length > 1
      ? end <= long.given.length
      : isGivenName(long.main[end - 1]);
    match = inOrder(s, long.main.slice(0, end));
    if (match && isGiven) return worse(match, SCORES.given, "given");
  }
  return worse(match, long.hasTwoSurnames ? SCORES.secondSurname : SCORES.doubtful, "parts");
}

function isGivenName(word: string): boolean {
  return word.length === 1 || IBERIAN_GIVEN_NAMES.has(word);
}

/** `long` has a further given name. */
function withoutStart(s: string[], long: ParsedName): NameMatch | undefined {
  const rest = long.main.slice(-s.length), match = inOrder(s, rest);
  if (!match || match.by === "initials" || match.by === "nickname") return undefined;
  const isSurnames = long.hasTwoSurnames && !isGivenName(rest[0]);
  return worse(match, isSurnames ? SCORES.twoSurnames : SCORES.doubtful, "surname");
}
