import { isOrdinary } from "../../names/ordinary.ts";
import { MAX_WORDS, SAFE_SCORE } from "../../names/parsed_name.ts";
import { AND, CIRCLES, INSTITUTIONS, SUFFIXES } from "../../names/vocabulary.ts";
import { wordsOf } from "../../names/words.ts";
import type { Doc, Group } from "../doc.ts";
import type { RowFinder } from "./row_finder.ts";

/** A name that a group holds or implies, beside its own. */
export interface Reading {
  text: string;
  type: "PER" | "ORG";
  /** The reason and the score of a match with it. */
  by: "compound" | "couple" | "surname" | "within";
  score: number;
  /** The score if the entry is a brand that the knowledge base has. */
  ifKnown?: number;
}

/** A document with more groups is a list, and is not searched for each of them. */
const MAX_SEARCHED = 1000;
const IMPLIED = 0.85;
/** `Zorb Foundation` and `Zorb Logistics` may be Zorb's, or a namesake's. */
const WITHIN_ORGANISATION = 0.7;

/** Leaves out most of those that no row has, since working them out takes time. */
export function otherReadings(doc: Doc, group: Group, rows: RowFinder): Reading[] {
  const { base, role, words, isAmount } = group.name;
  if (base) {
    const types = group.link ? ["ORG"] as const : ["ORG", "PER"] as const;
    return types.map((type) => ({ text: base, type, by: "compound", score: IMPLIED }));
  }
  if (isAmount || words.length > MAX_WORDS || role === "place" || role === "facility") return [];
  const readings = role === "person" ? couplesOf(doc, group) : [];
  if (words.some((word) => rows.hasPersonWith(word))) {
    readings.push(...leadersOf(group), ...group.link ? [] : surnameOf(doc, group));
  }
  const mayHaveParts = !group.link && words.length > 1 &&
    [words.slice(0, 1), words.slice(0, 2), words.slice(-2)].some((part) => rows.mayList(part));
  return mayHaveParts ? [...readings, ...partsOf(doc, group)] : readings;
}

/** A surname that the article gives to no one may be its famous bearer's. */
function surnameOf({ groups }: Doc, { name }: Group): Reading[] {
  const { role, text, parsed: { given, main } } = name;
  if (role === "person" ? given.length > 0 : role === "other" || main.length > 1) return [];
  const isShared = groups.length > MAX_SEARCHED ||
    groups.some(({ name: other }) =>
      other !== name && other.role === "person" && other.parsed.family.includes(main[0])
    );
  return isShared ? [] : [{ text, type: "PER", by: "surname", score: SAFE_SCORE }];
}

/** The people in `Lund-Obi Administration`, `Lund-era Plan` and a `Lund-Obi` that is no one's name. */
function leadersOf({ name: { text, words, role }, link }: Group): Reading[] {
  const isPair = words.length === 2 && !link && role !== "organisation" && !text.includes(" ");
  const isLed = words.some((word, i) =>
    CIRCLES.has(word) || i === 1 && SUFFIXES.has(word) && /^\S+-/.test(text)
  );
  if (!isPair && !isLed) return [];
  const pieces = text.replace(/^the /i, "").split(/[-–/ ]/).filter((piece) =>
    /^\p{Lu}/u.test(piece)
  );
  return pieces.slice(0, 3).filter((piece) => !CIRCLES.has(wordsOf(piece)[0]))
    .map((piece) => ({ text: piece, type: "PER", by: "within", score: SAFE_SCORE }));
}

/** `Ana and Ben Lund` names Ana Lund, whether the model finds one person there or two. */
function couplesOf({ entities, texts, names }: Doc, { name, mentions }: Group): Reading[] {
  const couple = (given: string, partner: string[]): Reading => (
    { text: [given, ...partner.slice(1)].join(" "), type: "PER", by: "couple", score: IMPLIED }
  );
  const isAnd = (word: string) => word === "&" || AND.has(word);
  if (name.words.length > 3) {
    const [given, and, ...partner] = name.text.split(" ");
    return partner.length > 1 && isAnd(and)
      ? [couple(given, partner), couple(partner[0], partner)]
      : [];
  }
  return name.words.length > 1 ? [] : mentions.flatMap((i) => {
    const { seq, end } = entities[i], next = entities[i + 1];
    if (next?.seq !== seq || names[i + 1].role !== "person" || next.start - end > 6) return [];
    const partner = names[i + 1].text.split(" ");
    return partner.length > 1 && isAnd(texts[i].slice(end, next.start).trim())
      ? [couple(name.text, partner)]
      : [];
  });
}

/** A brand before its product, and a full name that the model ran together with other words. */
function partsOf({ lang }: Doc, { name }: Group): Reading[] {
  const words = name.text.replace(/^the |['’]s\b/gi, "").split(/ |-(?=\p{Ll}{5})/u),
    parts: Reading[] = [];
  if (name.role === "person" && words.length < 3) return parts;
  const ordinary = words.map((word) => isOrdinary(word.toLowerCase(), lang.code));
  const isInstitution = name.words.some((word) => INSTITUTIONS.has(word));
  const score = name.role === "organisation" || isInstitution ? WITHIN_ORGANISATION : SAFE_SCORE;
  // With a legal form, it is a company of its own.
  const ifKnown = isInstitution || name.parsed.legalForm ? undefined : SAFE_SCORE;
  const add = (start: number, end: number, type: Reading["type"]) => {
    if (!ordinary.slice(start, end).includes(false)) return;
    parts.push({
      text: words.slice(start, end).join(" "),
      type,
      by: "within",
      score,
      ifKnown: type === "ORG" ? ifKnown : undefined,
    });
  };
  for (let end = 1; end < Math.min(words.length, 3) && name.role !== "person"; end++) {
    add(0, end, "ORG");
  }
  if (words.length > 2) {
    // Beside a person's name, any other word may be more of the name.
    const isApart = (rest: boolean[]) => name.role !== "person" || !rest.includes(false);
    if (isApart(ordinary.slice(2))) add(0, 2, "PER");
    if (isApart(ordinary.slice(0, -2))) add(words.length - 2, words.length, "PER");
  }
  return parts;
}
