// Takes a person's name apart.

import type { Role } from "../document/roles.ts";
import { CHINESE_FAMILY_NAMES, IBERIAN_GIVEN_NAMES, KOREAN_FAMILY_NAMES } from "./known_names.ts";
import type { ParsedName } from "./parsed_name.ts";
import { HONOURS, localWords, PARTICLES, RANKS, TITLES } from "./vocabulary.ts";
import { wordsOf } from "./words.ts";

interface Word {
  folded: string;
  /** What stood between two spaces. The halves of `Ji-min` share it. */
  written: string;
  /** Whether it follows a hyphen. */
  isJoined: boolean;
}

const GENERATIONS = new Map([
  ...["jr", "jnr", "junior", "filho"].map((word) => [word, "jr"] as const),
  ...["sr", "snr", "senior"].map((word) => [word, "sr"] as const),
  ..."ii iii iv vi vii viii xiii xiv xvi".split(" ").map((word) => [word, word] as const),
]);
const ASIDE = /\s(?:["“„«(]\s?([^"“”«»()]{1,40}?)\s?["”“»)]|['‘](\p{L}{1,20})['’])(?=\s|$)/u;
const LETTERS = /^[A-Za-z]+$/;
/** `J.D.`, `J.-P.`, or capitals that cannot be a syllable: `JD` and `AJ`, but not `XI` or `NG`. */
const INITIALS = /^(?:\p{Lu}\.-?)+\p{Lu}?$|^(?!NG$)[B-DF-HJ-NP-TV-XZ]{2,3}$|^[AEO]J$/u;
const PATRONYMIC = /(?:[oe]vich|[oe]vych|[oei]vna)$/;
const SYLLABLES = /^(?:[^aeiou]{0,2}[aeiou]{1,3}(?:ng|[nmklh])?){1,2}$/;
const IBERIAN = /[áíóúñã]|[a-z]ez\b/i;
/** Also given names, so at the start they are particles only in lower case or before a hyphen. */
const GIVEN_PARTICLES = new Set(["al", "ash", "bin", "del", "do", "te"]);
const LINEAGE = new Set(["bin", "bint", "binti", "ibn", "ould", "y"]);

export function parsePerson(text: string, role: Role, language?: string): ParsedName {
  const aside = ASIDE.exec(text);
  const name: ParsedName = {
    role,
    words: [],
    main: [],
    given: [],
    family: [],
    titles: [],
    generation: undefined,
    nickname: aside ? wordsOf(aside[1] ?? aside[2]).join("") : undefined,
    hasTwoSurnames: false,
    stem: 0,
    tradingName: 0,
  };
  const parts = (aside ? text.replace(ASIDE, "") : text).split(",")
    .map((part, i) => withoutSuffixes(split(part, i > 0), i === 0 ? 1 : 0, name))
    .filter((part) => part.length > 0);
  if (parts.length === 0) parts.push([{ folded: text, written: text, isJoined: false }]);

  // `Charles, Prince of Wales` is not in a register's order.
  const isRegister = parts.length > 1 && !parts[1].some(({ folded }) => folded === "of");
  const [first, second] = parts.slice(0, 2).map((part, i) =>
    withoutTitles(part, isRegister && i === 1, name, language)
  );
  const [words, familyStart] = isRegister ? [[...second, ...first], second.length] : inOrder(first);

  words.forEach((word, i) => {
    name.words.push(word.folded);
    if (isParticle(words, i)) name.hasTwoSurnames ||= LINEAGE.has(word.folded);
    else {
      name.main.push(word.folded);
      (i < familyStart ? name.given : name.family).push(word.folded);
    }
  });
  if (!isRegister && isEastern(words)) {
    [name.family, name.given] = [[name.main[0]], name.main.slice(1)];
  }
  // A name that was turned round has shown where its surnames start.
  const mayBeIberian = words === first &&
    (language === "es" || language === "pt" || IBERIAN_GIVEN_NAMES.has(name.main[0]) ||
      IBERIAN.test(text));
  name.hasTwoSurnames ||= name.main.length > 2 && (name.family.length > 1 || mayBeIberian);
  name.stem = name.tradingName = name.main.length;
  return name;
}

function split(text: string, isAfterComma: boolean): Word[] {
  const words: Word[] = [];
  for (const written of text.replace(/\.(?=\p{Lu}\p{Ll}{2})/gu, ". ").split(" ")) {
    if (!/[\p{L}\p{N}]/u.test(written)) continue;
    const pieces = LETTERS.test(written) ? [written.toLowerCase()] : wordsOf(written);
    const whole = pieces.join("");
    const isSuffix = (isAfterComma || words.length > 1) &&
      (HONOURS.has(whole) || GENERATIONS.has(whole));
    const isInitials = INITIALS.test(written) && !TITLES.has(whole) && !isSuffix;
    (isInitials ? [...whole] : pieces).forEach((folded, i) =>
      words.push({ folded, written, isJoined: i > 0 && !isInitials })
    );
  }
  return words;
}

/** Leaves at least `min` words, and notes the generation in `name`. */
function withoutSuffixes(words: Word[], min: number, name: ParsedName): Word[] {
  while (words.length > min) {
    const { folded } = words[words.length - 1], generation = GENERATIONS.get(folded);
    // `Ian Senior` has a surname.
    if (generation && (folded.length < 5 || words.length !== 2)) name.generation = generation;
    else if (!HONOURS.has(folded)) break;
    words.pop();
  }
  return words;
}

function withoutTitles(
  words: Word[],
  hasSurname: boolean,
  name: ParsedName,
  language?: string,
): Word[] {
  const local = localWords(language);
  let start = 0;
  for (; start < words.length - 1; start++) {
    const { folded, written } = words[start];
    const isFull = start > 0 || hasSurname || words.length > 2 || name.generation !== undefined;
    const isTitle = TITLES.has(folded) || local.titles.has(folded) || isFull && RANKS.has(folded);
    if (isTitle) name.titles.push(folded);
    else if (folded !== "the" && !(local.articles.has(written) && !PARTICLES.has(folded))) break;
  }
  return start === 0 ? words : words.slice(start);
}

/** The words with the family name last, and where that starts. */
function inOrder(words: Word[]): [Word[], number] {
  const last = words.length - 1;
  if (last === 0) return [words, 0];
  const turned = (length: number): [Word[], number] => [
    [...words.slice(length), ...words.slice(0, length)],
    words.length - length,
  ];
  // `KANEMURA Haruto`
  const capitals = words.findIndex((word) => !inCapitals(word));
  if (
    capitals > 0 && words[capitals].folded.length > 1 && !words.slice(capitals).some(inCapitals)
  ) {
    return turned(capitals);
  }
  if (last === 2) {
    const [first, second, third] = words;
    // `Ivanov Ivan Ivanovich` and `Ivanov I.I.`
    if (PATRONYMIC.test(third.folded) && /(?:[oe]v|in|sk[iy]+|ko|uk)a?$/.test(first.folded)) {
      if (!PATRONYMIC.test(second.folded) && second.folded.length > 1) return turned(1);
    }
    if (first.folded.length > 1 && second.folded.length + third.folded.length === 2) {
      return turned(1);
    }
  }
  let start = last;
  while (start > 0 && (words[start].isJoined || isParticle(words, start - 1))) start--;
  return [words, start];
}

/** `Park Ji-min`, `Kim Jong Un` and `Xi Jinping`, whose family name stays first. */
function isEastern([first, ...rest]: Word[]): boolean {
  if (rest.length === 1) {
    return CHINESE_FAMILY_NAMES.has(first.folded) && SYLLABLES.test(rest[0].folded);
  }
  if (rest.length !== 2 || rest[0].isJoined || PARTICLES.has(rest[0].folded)) return false;
  return /^\p{Lu}\p{L}*[-‐‑]\p{Ll}+$/u.test(rest[1].written) && rest[1].isJoined ||
    (KOREAN_FAMILY_NAMES.has(first.folded) || CHINESE_FAMILY_NAMES.has(first.folded)) &&
      SYLLABLES.test(rest[0].folded + rest[1].folded);
}

function inCapitals({ written, folded }: Word): boolean {
  return folded.length > 1 && written === written.toUpperCase() &&
    written !== written.toLowerCase();
}

function isParticle(words: Word[], i: number): boolean {
  const { folded, written, isJoined } = words[i], next = words[i + 1];
  if (!next || isJoined || !PARTICLES.has(folded)) return false;
  if (folded.length === 1) return written !== written.toUpperCase();
  return i > 0 || !GIVEN_PARTICLES.has(folded) || written === folded ||
    next.isJoined && folded === "al";
}
