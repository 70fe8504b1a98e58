import type { Random } from "../../src/random.ts";
import { FOREIGN_FRAMES } from "./foreign_news.ts";

// Model-written sentence frames. Some say plainly what a name is, and others leave it open, so
// that the refining stage and its memory have work to do.
const FRAMES = [
  "{first} {surname}, the chief executive of {company}, arrived in {town} on {day}.",
  "Shares in {company} rose {number} percent after the group reported higher sales for the year.",
  "The mayor of {town} said that repairs to the harbour would take at least {number} months.",
  "{surname} declined to comment on the talks, which are expected to resume next week.",
  "Police in {town} closed the main road for {number} hours while the flood water drained away.",
  '"We have waited long enough for an answer," {first} {surname} told reporters on {day}.',
  "{company} has been in the news before, and not always for reasons of its own choosing.",
  "Unions have asked for a meeting, but no date has been set and few details are known.",
  "A spokesman for {company} said that {number} jobs would move from {town} to {country}.",
  "Critics of {surname} say that the plan does too little for the region and costs too much.",
  "{town} beat the visitors by {number} points in front of a small but noisy crowd.",
  "Exports to {country} fell for a third month, according to figures published on {day}.",
];
const BRIEF_FRAMES = [
  "{first} {surname} left {town}.",
  "{company} hired {surname}.",
  "{town} voted on {day}.",
];
const SYLLABLES = "ba dor el fen ga hol is jun ka lem mi nor os pra ril sa tov ur ven zan".split(
  " ",
);
const DAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"];
const COUNTRIES = ["Portugal", "Kenya", "Japan", "Chile", "Canada", "Norway"];

/** The sentences of an invented article. Its names are new, and recur throughout it. */
export function inventArticle(
  random: Random,
  { sentences, brief = false, language = "en" }: {
    sentences: number;
    brief?: boolean;
    language?: string;
  },
): string[] {
  const name = (syllables: number) =>
    Array.from({ length: syllables }, () => random.pick(SYLLABLES)).join("")
      .replace(/^./, (initial) => initial.toUpperCase());
  const cast: Record<string, string> = {
    first: name(3),
    surname: name(5),
    company: name(5),
    town: name(5),
    day: random.pick(DAYS),
    country: random.pick(COUNTRIES),
  };
  return Array.from(
    { length: sentences },
    () =>
      random.pick(FOREIGN_FRAMES[language] ?? (brief ? BRIEF_FRAMES : FRAMES))
        .replace(/\{(\w+)\}/g, (_, role) => cast[role] ?? String(2 + random.below(90))),
  );
}
