import { DESCRIPTORS } from "../knowledge/name_key.ts";
import { wordSet } from "../lang/word_set.ts";
import { cachedByName, type Name } from "./names.ts";
import type { Doc, Group, Stage } from "./doc.ts";

const GENERATIONS = wordSet("jr sr ii iii iv");
const SMALL_WORDS = wordSet("of the and for on in de");
/** First words that are not what an organisation is called for short. */
const COMMON_STARTS = wordSet(`national international federal central general royal united new first
  world global state city county public north south east west supreme high security health defense
  defence justice labor labour white foreign interior`);
const ACRONYM = /^(?:The |(?!The ))\P{Lu}*\p{Lu}\P{Lu}*\p{Lu}/u;
/** Longer names get no short forms, which keeps their cost linear. */
const LONGEST_SHORTENED = 12;

/** All mentions of one type that differ only in case, accents and punctuation. */
interface Variant {
  name: Name;
  /** The index of its first mention. */
  first: number;
  isAcronym: boolean;
  /** The first two full names that it may be short for, by the {@linkcode Rule} that fits best. */
  shortFor: Variant[];
  rule: number;
  group?: Group;
}

/** The ways to shorten a name, the surest first. */
const Rule = { likely: 0, possible: 1, acronym: 2, none: 3 } as const;

/** Whether a name is well known by itself, as `Microsoft` is beside `Microsoft Research`. */
export type StandsAlone = (name: Name) => boolean;

/**
 * Groups the entities that name the same thing. Each is in exactly one group.
 *
 * A short form joins the full name that came before it, or else the first to follow. Once two full
 * names fit, as with two people of one surname, it is not guessed at but forms a group of its own.
 */
export function groupStage(standsAlone: StandsAlone = () => false): Stage {
  return (doc: Doc) => {
    const byType = new Map<string, Map<string, Variant>>();
    const variants = doc.names.map((name, first) => {
      let ofType = byType.get(name.type);
      if (!ofType) byType.set(name.type, ofType = new Map());
      return variantOf(name, first, ofType);
    });
    const isOwner = (plain: string) =>
      byType.values().some((ofType) => {
        const role = ofType.get(plain)?.name.role;
        return role !== undefined && role !== "miscellaneous" && role !== "nationality";
      });
    for (const ofType of byType.values()) {
      if (ofType.size > 1) findFullNames(ofType, isOwner, standsAlone);
    }

    variants.forEach((variant, index) => {
      const { shortFor } = variant;
      const isRivalled = shortFor.length > 1 && shortFor[1].first < index;
      const owner = shortFor.length === 0 || isRivalled ? variant : shortFor[0];
      if (!owner.group) doc.groups.push(owner.group = emptyGroup(owner.name));
      owner.group.mentions.push(index);
    });
  };
}

function emptyGroup(name: Name): Group {
  const { id } = name;
  return {
    name,
    mentions: [],
    id,
    salience: 0,
    link: undefined,
    via: undefined,
    watched: undefined,
  };
}

function variantOf(name: Name, first: number, known: Map<string, Variant>): Variant {
  let variant = known.get(name.plain);
  if (variant?.name === name) return variant;
  if (!variant) {
    variant = { name, first, isAcronym: false, shortFor: [], rule: Rule.none, group: undefined };
    known.set(name.plain, variant);
  } else if (!hasMixedCase(variant.name) && hasMixedCase(name)) {
    // A headline's capitals are not how the name is written.
    variant.name = name;
  }
  variant.isAcronym ||= name.words.length === 1 && ACRONYM.test(name.text);
  return variant;
}

function hasMixedCase({ text, inCapitals }: Name): boolean {
  return !inCapitals && text !== text.toLowerCase();
}

function findFullNames(
  variants: Map<string, Variant>,
  isOwner: (plain: string) => boolean,
  standsAlone: StandsAlone,
): void {
  // A short form ends in a word of its full name, or else is an acronym that starts as that does.
  const endings = new Map<string, number>(), long = [];
  let initials = "";
  for (const variant of variants.values()) {
    const { words, role } = variant.name, last = words[words.length - 1];
    if (role === "amount" || role === "time") return;
    endings.set(last, (endings.get(last) ?? 0) + 1);
    if (variant.isAcronym && !initials.includes(last[0])) initials += last[0];
    if (words.length > 1 && words.length <= LONGEST_SHORTENED) long.push(variant);
  }
  const mayBeShortened = ({ name: { words } }: Variant) =>
    initials.includes(words[0][0]) ||
    words.some((word, i) => (endings.get(word) ?? 0) > (i === words.length - 1 ? 1 : 0));
  // A short form is shorter than its full name, so all its candidates are known by its turn.
  const fullNames = long.filter(mayBeShortened)
    .sort((a, b) => b.name.plain.length - a.name.plain.length);
  for (const full of fullNames) {
    if (full.shortFor.length > 0) continue;
    for (const { plain, rule, owner, isStart } of shortFormsOf(full.name)) {
      const short = variants.get(plain);
      if (!short || short === full || rule > short.rule) continue;
      if (rule === Rule.acronym && !short.isAcronym) continue;
      if (owner && !owner.some(isOwner) || isStart && standsAlone(short.name)) continue;
      if (rule < short.rule) [short.shortFor, short.rule] = [[], rule];
      if (short.shortFor.includes(full)) continue;
      short.shortFor = [...short.shortFor, full].sort((a, b) => a.first - b.first).slice(0, 2);
    }
  }
}

interface ShortForm {
  plain: string;
  rule: number;
  /** It holds only where the document also has one of these names. */
  owner?: string[];
  /** It holds only if it is not well known as something else. */
  isStart?: boolean;
}

const shortFormsOf = cachedByName((name) =>
  name.role === "person" ? ofPerson(name) : ofOther(name)
);

/** For `Mara N. Okafor`: `N. Okafor`, `Okafor`, `Mara Okafor`, `M. Okafor`, and less surely `Mara`. */
function ofPerson({ words, text }: Name): ShortForm[] {
  const forms: ShortForm[] = [];
  const given = words[0], rule = Rule.likely;
  // The `min` of `Park Ji-min` is half of a given name.
  if (text.includes("-") && / \p{Lu}\p{L}*-\p{Ll}+$/u.test(text)) {
    forms.push({ plain: given, rule });
  } else {
    const end = GENERATIONS.has(words[words.length - 1]) ? words.length - 1 : words.length;
    for (
      let start = end - 1, ending = words[start];
      start > 0;
      ending = `${words[--start]} ${ending}`
    ) {
      forms.push({ plain: ending, rule }, { plain: `${given[0]} ${ending}`, rule });
      if (start > 1 || end < words.length) forms.push({ plain: `${given} ${ending}`, rule });
    }
  }
  for (let end = 1, plain = given; end < words.length; plain += ` ${words[end++]}`) {
    forms.push({ plain, rule: Rule.possible });
  }
  return forms;
}

function ofOther({ words, role }: Name): ShortForm[] {
  const forms = acronymsOf(words).map((plain): ShortForm => ({ plain, rule: Rule.acronym }));
  for (let end = words.length - 1; end > 0 && DESCRIPTORS.has(words[end]); end--) {
    const shorter = words.slice(0, end);
    forms.push({ plain: shorter.join(" "), rule: Rule.likely });
    for (const plain of acronymsOf(shorter)) forms.push({ plain, rule: Rule.acronym });
  }
  if (role !== "organisation") return forms;
  const rule = Rule.possible;
  for (let cut = 1; cut < words.length; cut++) {
    const start = words.slice(0, cut), plain = start.join(" ");
    // `Peru Health Ministry` is the `Health Ministry`, where the document also names `Peru`.
    if (cut < words.length - 1) {
      forms.push({ plain: words.slice(cut).join(" "), rule, owner: [plain, ...acronymsOf(start)] });
    }
    // `Rössing Uranium` is `Rössing`, but the `Bank of Peru` is not every `Bank`.
    const isCommon = cut === 1 && COMMON_STARTS.has(plain) ||
      SMALL_WORDS.has(words[cut]) && words[cut] !== "and";
    if (!isCommon) forms.push({ plain, rule, isStart: true });
  }
  return forms;
}

/** Both `DOJ` and `FBI`: with the small words and without them. */
function acronymsOf(words: string[]): string[] {
  if (words.length < 2) return [];
  let [all, main] = ["", ""];
  for (const word of words) {
    all += word[0];
    if (!SMALL_WORDS.has(word)) main += word[0];
  }
  return main.length > 1 && main !== all ? [all, main] : [all];
}
