import { isOrdinary } from "../../names/ordinary.ts";
import { MAX_WORDS, SAFE_SCORE } from "../../names/parsed_name.ts";
import { AND } from "../../names/vocabulary.ts";
import type { Doc, Group } from "../doc.ts";

/** A name that a group holds or implies, beside its own. */
export interface Reading {
  text: string;
  type: "PER" | "ORG";
  /** The reason and the score of a match with it. */
  by: "compound" | "couple" | "within";
  score: number;
}

const IMPLIED = 0.85;
/** `Zorb Foundation` may be Zorb's, or a namesake's. */
const WITHIN_ORGANISATION = 0.7;

export function otherReadings(doc: Doc, group: Group): Reading[] {
  const { base, role, words, isAmount } = group.name;
  if (base) return [{ text: base, type: "ORG", by: "compound", score: IMPLIED }];
  if (isAmount || words.length > MAX_WORDS || role === "place" || role === "facility") return [];
  const couples = role === "person" ? couplesOf(doc, group) : [];
  return words.length > 1 && !group.link ? [...couples, ...partsOf(doc, group)] : couples;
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
  const words = name.text.replace(/^the |['’]s\b/gi, "").split(" "), parts: Reading[] = [];
  if (name.role === "person" && words.length < 3) return parts;
  const ordinary = words.map((word) => isOrdinary(word.toLowerCase(), lang.code));
  const score = name.role === "organisation" ? WITHIN_ORGANISATION : SAFE_SCORE;
  const add = (start: number, end: number, type: Reading["type"]) => {
    if (!ordinary.slice(start, end).includes(false)) return;
    parts.push({ text: words.slice(start, end).join(" "), type, by: "within", score });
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
