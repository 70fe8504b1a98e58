import { compareNames } from "../names/compare.ts";
import { type NameMatch, SAFE_SCORE } from "../names/parsed_name.ts";
import { skeletonOf } from "../names/sounds.ts";
import { COMMON_STARTS } from "../names/vocabulary.ts";
import { definedAliases } from "./defined_aliases.ts";
import type { Doc, Group, Stage } from "./doc.ts";
import { cachedByName, type Name } from "./names.ts";
import { headlineOf } from "./salience.ts";

const ACRONYM = /^(?:The |(?!The ))\P{Lu}*\p{Lu}\P{Lu}*\p{Lu}/u;
/** A name is compared with at most this many that share a word, which keeps the cost linear. */
const MAX_RIVALS = 16;
/** The start of an organisation's name scores this, and what is surer scores more. */
const START_SCORE = 0.5;

/** All mentions of one type that differ only in case, accents and punctuation. */
interface Variant {
  name: Name;
  /** The index of its first mention. */
  first: number;
  isAcronym: boolean;
  /** Of the fuller names that fit it best, the first two in the document. */
  shortFor: Variant[];
  group?: Group;
}

/** What grouping asks of a knowledge base. */
export interface KnownNames {
  /** Whether a name is well known by itself, as `Microsoft` is beside `Microsoft Research`. */
  standsAlone(name: Name): boolean;
  /** The id of what a name means with no document around it, if that is clear. */
  idOf(name: Name): string | undefined;
}

/**
 * Groups the entities that name the same thing. Each is in exactly one group.
 *
 * A short form joins the full name that came before it, or else the first to follow. Once two full
 * names fit, as with two people of one surname, it is not guessed at but forms a group of its own.
 */
export function groupStage(known?: KnownNames): Stage {
  return (doc: Doc) => {
    const byType = new Map<string, Map<string, Variant>>();
    const variants = doc.names.map((name, first) => {
      let ofType = byType.get(name.type);
      if (!ofType) byType.set(name.type, ofType = new Map());
      return variantOf(name, first, ofType);
    });
    for (const ofType of byType.values()) {
      if (ofType.size > 1) findFullNames([...ofType.values()], doc, known);
    }
    for (const [index, alias] of definedAliases(doc)) {
      // An acronym that the text defines leaves any other name that it happens to fit.
      const full = headOf(variants[index]), defined = variants[alias];
      const short = defined.isAcronym && !leadsTo(variants[index], defined)
        ? defined
        : headOf(defined);
      if (short !== full) short.shortFor = [full];
    }

    variants.forEach((variant, index) => {
      const isRivalled = variant.shortFor.length > 1 && variant.shortFor[1].first < index;
      const head = isRivalled ? variant : headOf(variant);
      if (!head.group) doc.groups.push(head.group = emptyGroup(head.name));
      head.group.mentions.push(index);
    });
  };
}

function leadsTo(variant: Variant | undefined, other: Variant): boolean {
  while (variant && variant !== other) variant = variant.shortFor[0];
  return variant === other;
}

function headOf(variant: Variant): Variant {
  while (variant.shortFor.length > 0) variant = variant.shortFor[0];
  return variant;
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
    matches: undefined,
  };
}

function variantOf(name: Name, first: number, known: Map<string, Variant>): Variant {
  let variant = known.get(name.plain);
  if (variant?.name === name) return variant;
  if (!variant) {
    variant = { name, first, isAcronym: false, shortFor: [], group: undefined };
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

/** Higher for more words, then more letters, then a legal form or a generation; lower for a title. */
const fullnessOf = cachedByName(({ parsed }): number => {
  const { main, words, legalForm, generation, titles } = parsed.nominatives?.[0] ?? parsed;
  return 1000 * main.length + words.join("").length + (legalForm || generation ? 0.5 : 0) -
    (titles.length > 0 || parsed.nominatives ? 0.25 : 0);
});

/** Two names of one thing share one of these, unless one is an acronym. */
const keysOf = cachedByName(({ parsed }): string[] => {
  const { main, nickname, nominatives } = parsed, keys = [main.join("")];
  const other = nickname ?? nominatives?.at(-1)?.main.at(-1);
  for (const word of other ? [...main, other] : main) {
    const key = skeletonOf(word);
    if (!keys.includes(key)) keys.push(key);
  }
  return keys;
});

/** Takes the names from the fullest down. Each joins a fuller one, or else heads a group. */
function findFullNames(variants: Variant[], doc: Doc, known?: KnownNames): void {
  if (variants[0].name.isAmount && variants.every(({ name }) => name.isAmount)) return;
  const names = variants.filter(({ name }) => !name.isAmount)
    .sort((a, b) => fullnessOf(b.name) - fullnessOf(a.name));
  const hasAcronyms = names.some(({ isAcronym }) => isAcronym);
  const heads = new Map<string, Variant[]>();
  for (const variant of names) {
    const keys = keysOf(variant.name), initial = `^${variant.name.parsed.words[0][0]}`;
    let best = 0;
    for (const key of variant.isAcronym ? [...keys, initial] : keys) {
      for (const full of heads.get(key) ?? []) {
        const fit = variant.shortFor.includes(full) ? 0 : fitOf(variant, full, doc, known);
        if (fit === 0 || fit < best) continue;
        variant.shortFor = fit > best
          ? [full]
          : [...variant.shortFor, full].sort((a, b) => a.first - b.first).slice(0, 2);
        best = fit;
      }
    }
    if (best > 0) continue;
    for (const key of hasAcronyms ? [...keys, initial] : keys) {
      const same = heads.get(key);
      if (!same) heads.set(key, [variant]);
      else if (same.length < MAX_RIVALS) same.push(variant);
    }
  }
}

/** How well `short` fits as a form of `full`, or 0. All safe matches fit alike, and so are rivals. */
function fitOf(short: Variant, full: Variant, doc: Doc, known?: KnownNames): number {
  const match = compareNames(short.name.parsed, full.name.parsed);
  if (!match) return lacksOnlyOwner(short.name, full.name, doc) ? START_SCORE : 0;
  if (match.score >= SAFE_SCORE) return SAFE_SCORE;
  return holdsHere(match, short, full, doc, known) ? match.score : 0;
}

/** Whether a match that the names alone leave open holds within one document. */
function holdsHere(
  { score, by }: NameMatch,
  short: Variant,
  full: Variant,
  doc: Doc,
  known?: KnownNames,
): boolean {
  const { name } = short;
  switch (by) {
    // A writer who uses both of these means two bearers.
    case "generation":
    case "form":
    case "order":
      return false;
    case "acronym":
      return short.isAcronym;
    case "short":
      return score > START_SCORE || !COMMON_STARTS.has(name.plain) && !known?.standsAlone(name);
    case "surname": {
      // A surname that needs no introduction is its famous bearer's, and not a relative's.
      const famous = isIntroducedBy(name, short.first, full.first, doc) || known?.idOf(name);
      return typeof famous !== "string" || famous === known?.idOf(full.name);
    }
    default:
      return true;
  }
}

/** Whether, outside the headline, `name` comes only after the mention at `full`. */
function isIntroducedBy(name: Name, first: number, full: number, doc: Doc): boolean {
  if (first > full) return true;
  const { length } = headlineOf(doc.passages), { seq } = doc.passages[0];
  return doc.entities.slice(first, full).every((entity, i) =>
    doc.names[first + i].plain !== name.plain || entity.seq === seq && entity.start < length
  );
}

/** `Peru Health Ministry` is the `Health Ministry`, where the document also names `Peru`. */
function lacksOnlyOwner({ words, role, plain }: Name, full: Name, { names }: Doc): boolean {
  if (role !== "organisation" || words.length < 2 || !full.plain.endsWith(` ${plain}`)) {
    return false;
  }
  const owner = full.words.slice(0, -words.length);
  const forms = [owner.join(" "), owner.map((word) => word[0]).join("")];
  return names.some(({ plain, role }) =>
    forms.includes(plain) && role !== "miscellaneous" && role !== "nationality"
  );
}
