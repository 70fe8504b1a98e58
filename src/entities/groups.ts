import { wordSet } from "../text/lexicon.ts";
import { withoutMarkup } from "../text/markup.ts";
import { normalise, withoutAccents } from "../text/normalise.ts";
import type { Entity } from "../document/document.ts";
import type { MentionGroup as FullGroup } from "../document/group.ts";

export type MentionGroup = Pick<FullGroup, "name" | "type" | "count" | "first" | "mentions">;

const PERSON_TYPE = /^(?:per|person)$/i;
const ORGANISATION_TYPE = /^org/i;
const TITLES = wordSet("mr mrs ms mx dr prof sir dame");
const GENERATIONS = wordSet("jr sr ii iii iv");
const LINKS = wordSet("of the and for on in de");
/** Last words that the short name of a company, a club or a party leaves out. */
const DESCRIPTORS = wordSet(`inc incorporated corp corporation co company ltd limited plc llc llp ag
  sa nv ab spa gmbh pty group holding holdings motor motors airlines industries systems technologies
  and fc afc party`);
/** Longer names get no short forms, which keeps their cost linear. */
const LONGEST_SHORTENED = 12;

/** All mentions of one type that differ only in case, accents and punctuation. */
interface Spelling {
  words: string[];
  type: string;
  /** The index of its first mention. */
  first: number;
  name: string;
  isAcronym: boolean;
  /** The first two full names that it may be short for. */
  shortFor: Spelling[];
}

/**
 * Groups entities that name the same thing, in order of first mention. Each is in exactly one group.
 *
 * A short form joins the full name that came before it, or else the first to follow. Once two full
 * names fit, as with two people of one surname, it is not guessed at but forms a group of its own.
 */
export function groupMentions(entities: Entity[]): MentionGroup[] {
  const spellings = spellingsOf(entities);
  linkShortForms([...new Set(spellings)]);

  const groups = new Map<Spelling, MentionGroup>();
  spellings.forEach((spelling, index) => {
    const [fullName = spelling, rival] = spelling.shortFor;
    const owner = rival && rival.first < index ? spelling : fullName;
    const group = groups.get(owner) ??
      { name: owner.name, type: owner.type, count: 0, first: index, mentions: [] };
    group.count = group.mentions.push(index);
    groups.set(owner, group);
  });
  return [...groups.values()];
}

function spellingsOf(entities: Entity[]): Spelling[] {
  const byText = new Map<string, Spelling>();
  const byWords = new Map<string, Spelling>();
  return entities.map(({ text, type }, first) => {
    const seen = byText.get(keyOf(type, [text]));
    if (seen) return seen;
    const name = withoutMarkup(text).replace(/\s+/g, " ").trim();
    const words = wordsOf(name, type);
    const key = keyOf(type, words);
    const spelling = byWords.get(key) ??
      { words, type, first, name, isAcronym: false, shortFor: [] };
    spelling.isAcronym ||= words.length === 1 && /\p{Lu}.*\p{Lu}/u.test(name);
    // A headline's capitals are not how the name is spelt.
    if (!hasMixedCase(spelling.name) && hasMixedCase(name)) spelling.name = name;
    byWords.set(key, spelling);
    byText.set(keyOf(type, [text]), spelling);
    return spelling;
  });
}

function keyOf(type: string, words: string[]): string {
  return `${type}\n${words.join(" ")}`;
}

function hasMixedCase(name: string): boolean {
  return name !== name.toUpperCase() && name !== name.toLowerCase();
}

function wordsOf(name: string, type: string): string[] {
  const words = name.split(" ").map((word) => withoutAccents(normalise(word))).join(" ")
    .toLowerCase()
    .replace(/ ?'s$|'/g, "")
    .replace(/(?<=\b[a-z])\.(?=[a-z]\b)/g, "") // u.s. is us
    .replace(/ & /g, " and ")
    .match(/[\p{L}\p{N}\p{M}+$]+/gu) ?? [name];
  const hasPrefix = PERSON_TYPE.test(type) ? TITLES.has(words[0]) : words[0] === "the";
  return hasPrefix && words.length > 1 ? words.slice(1) : words;
}

function linkShortForms(spellings: Spelling[]): void {
  type Candidates = Map<string, Spelling[]>;
  const likely: Candidates = new Map();
  const possible: Candidates = new Map();
  const acronyms: Candidates = new Map();
  const offer = (candidates: Candidates, forms: string[][], fullName: Spelling) => {
    for (const words of forms) {
      const key = keyOf(fullName.type, words);
      const all = new Set(candidates.get(key)).add(fullName);
      candidates.set(key, [...all].sort((a, b) => a.first - b.first).slice(0, 2));
    }
  };

  const owners = new Set(
    spellings.filter(({ type }) => type !== "MISC").map(({ words }) => words.join(" ")),
  );

  // A short form is shorter than its full name, so all its candidates are known by its turn.
  const size = ({ words }: Spelling) => words.reduce((sum, word) => sum + word.length + 1, 0);
  const bySize = spellings.map((spelling) => ({ spelling, size: size(spelling) }))
    .sort((a, b) => b.size - a.size);
  for (const { spelling } of bySize) {
    const { words, type, isAcronym } = spelling;
    const key = keyOf(type, words);
    spelling.shortFor = likely.get(key) ?? possible.get(key) ??
      (isAcronym ? acronyms.get(key) : undefined) ?? [];
    if (spelling.shortFor.length > 0 || words.length < 2 || words.length > LONGEST_SHORTENED) {
      continue;
    }
    if (PERSON_TYPE.test(type)) {
      offer(likely, formsWithSurname(spelling), spelling);
      offer(possible, words.slice(1).map((_, i) => words.slice(0, i + 1)), spelling);
    } else {
      const shorter = formsWithoutDescriptors(words);
      offer(likely, shorter, spelling);
      if (ORGANISATION_TYPE.test(type)) offer(possible, formsWithoutOwner(words, owners), spelling);
      offer(acronyms, [words, ...shorter].flatMap(acronymsOf), spelling);
    }
  }
}

/** For `Mara N. Okafor`: `N. Okafor`, `Okafor`, `Mara Okafor` and `M. Okafor`. */
function formsWithSurname({ words, name }: Spelling): string[][] {
  // The `min` of `Park Ji-min` is half of a given name.
  if (/ \p{Lu}\p{L}*-\p{Ll}+$/u.test(name)) return [words.slice(0, 1)];
  const proper = GENERATIONS.has(words.at(-1)!) ? words.slice(0, -1) : words;
  const [given] = proper;
  return proper.slice(1).map((_, i) => proper.slice(i + 1))
    .flatMap((ending) => [ending, [given, ...ending], [given[0], ...ending]]);
}

/** `Peru Health Ministry` is the `Health Ministry`, where the document also names `Peru`. */
function formsWithoutOwner(words: string[], owners: Set<string>): string[][] {
  const forms: string[][] = [];
  for (let start = 1; start < words.length - 1; start++) {
    const owner = words.slice(0, start);
    if ([owner, ...acronymsOf(owner)].some((form) => owners.has(form.join(" ")))) {
      forms.push(words.slice(start));
    }
  }
  return forms;
}

function formsWithoutDescriptors(words: string[]): string[][] {
  const forms: string[][] = [];
  for (let end = words.length - 1; end > 0 && DESCRIPTORS.has(words[end]); end--) {
    forms.push(words.slice(0, end));
  }
  return forms;
}

/** Both `DOJ` and `FBI`: with the small words and without them. */
function acronymsOf(words: string[]): string[][] {
  return [words, words.filter((word) => !LINKS.has(word))]
    .filter((words) => words.length > 1)
    .map((words) => [words.map((word) => word[0]).join("")]);
}
