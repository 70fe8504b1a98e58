// Decides which rows of a watchlist a group matches, how surely, and why.

import type { WatchMatch } from "../../document/group.ts";
import { compareNames } from "../../names/compare.ts";
import { TRADE_SCORE } from "../../names/compare_organisations.ts";
import { isOrdinary } from "../../names/ordinary.ts";
import { SAFE_SCORE } from "../../names/parsed_name.ts";
import type { Doc, Group } from "../doc.ts";
import { cachedByName, type Name, NameReader } from "../names.ts";
import { readsAsWord } from "./casing.ts";
import { holdsIn } from "./conditions.ts";
import { otherReadings } from "./readings.ts";
import { hasType, type Row } from "./row.ts";
import { CLOSE_SCORE, type Hit, type OpenRow, type RowFinder } from "./row_finder.ts";
import { asPlace, NO_LINK, ownIdsOf } from "./row_ids.ts";
import { isExchangeLabel, markedSymbol } from "./tickers.ts";

const SCORES = {
  /** Just under a name, so that the client whose own name it is comes first. */
  alias: 0.99,
  /** A mention other than the group's fullest. */
  mention: 0.95,
  ticker: 0.95,
  /** A link scores from the safe score up to this, by its confidence. */
  link: 0.95,
  /** The most for a row that hears of another's match. */
  subsidiary: 0.9,
  /** The row is pinned to a thing, and the group is linked to none. */
  unlinked: 0.85,
  /** The model gave another type. */
  type: 0.85,
  /** What the evidence is against. It is still shown as a near miss. */
  doubted: 0.5,
};

interface Scored {
  open: OpenRow;
  score: number;
  by: string;
}

export class Matcher {
  readonly #names = new NameReader();

  readonly #rowsOfBearer = cachedByName((surname): OpenRow[] => {
    const { knowledge } = this.rows;
    return knowledge?.idOf(surname) ? this.rows.ofEntry(knowledge.candidatesOf(surname)[0]) : [];
  });

  constructor(private readonly rows: RowFinder, private readonly threshold: number) {}

  /** The best first, and of equals the first in the list. */
  matchesOf(doc: Doc, group: Group): WatchMatch[] | undefined {
    const found: Scored[] = [];
    this.#byId(group, found);
    this.#byTicker(doc, group, found);
    this.#byName(doc, group, found);
    if (found.length === 0 || group.mentions.every((i) => isExchangeLabel(doc, i))) {
      return undefined;
    }
    const isWord = isOrdinaryWord(doc, group);
    const kept = found.filter(({ open }) => holdsIn(doc, open.row))
      .map((match) => isWord && !match.open.row.requires ? doubted(match, "word") : match)
      .filter(({ score }) => score >= this.threshold);

    const matches = new Map<string, WatchMatch>();
    for (const { open: { row: { id } }, score, by } of this.#withParents(kept).sort(bestFirst)) {
      if (!matches.has(id)) matches.set(id, { id, score: Math.round(score * 100) / 100, by });
    }
    return matches.size > 0 ? [...matches.values()] : undefined;
  }

  #byId({ id: own, name, link, via }: Group, found: Scored[]): void {
    // A `Kenyan` is no mention of Kenya, unless the row asks for that type.
    const counts = ({ row }: OpenRow) => via !== "nationality" || hasType(row, name);
    const ids = own === name.id ? [own] : [own, name.id];
    if (link?.wikidata && !own.startsWith("wikidata:")) ids.push(`wikidata:${link.wikidata}`);
    for (const id of ids) {
      for (const open of this.rows.underId(id).filter(counts)) {
        const isOwn = ownIdsOf(open.row).includes(id) && (via || mayHaveType(open.row, name));
        if (isOwn || !link && open.row.link === id) found.push({ open, score: 1, by: "id" });
      }
    }
    if (!link) return;
    const score = SAFE_SCORE + (SCORES.link - SAFE_SCORE) * link.confidence;
    for (const open of this.rows.ofEntry({ id: own, link }, name).filter(counts)) {
      found.push({ open, score, by: "link" });
    }
  }

  #byTicker(doc: Doc, group: Group, found: Scored[]): void {
    for (const index of group.mentions) {
      const name = doc.names[index], { start, end } = doc.entities[index];
      if (!name.inCapitals && !name.text.includes(":") || name.words.length > 3) continue;
      const marked = markedSymbol(doc.texts[index], start, end);
      // A bare symbol is as often an acronym.
      const isBare = !group.link && name === group.name && name.plain.length > 3;
      if (!marked && !isBare) continue;
      for (const open of this.rows.withSymbol(marked ?? name.text, marked !== undefined)) {
        if (!marked && isOrdinary(name.plain, doc.lang.code)) continue;
        found.push({ open, score: marked ? SCORES.ticker : SAFE_SCORE, by: "ticker" });
      }
    }
  }

  #byName(doc: Doc, group: Group, found: Scored[]): void {
    const { name, via } = group;
    if (via !== "nationality") this.#byOtherNames(doc, group, found);
    for (const hit of this.rows.hitsOf(name)) {
      if (via === "nationality" && !hasType(hit.open.row, name)) continue;
      const score = this.#isSettled(doc, group, hit) ? SAFE_SCORE : hit.score;
      found.push(this.#weighed(doc, group, hit, score));
    }
  }

  #byOtherNames(doc: Doc, group: Group, found: Scored[]): void {
    let previous = group.name;
    for (const index of group.mentions) {
      const mention = doc.names[index];
      if (mention === group.name || mention === previous) continue;
      for (const hit of this.rows.hitsOf(previous = mention)) {
        if (!speaksForGroup(hit, mention, doc, group)) continue;
        found.push(this.#weighed(doc, group, hit, hit.score * SCORES.mention));
      }
    }
    for (const { text, type, by, score, ifKnown = score } of otherReadings(doc, group, this.rows)) {
      const name = this.#names.read(text, type, doc.lang.code);
      if (type === "PER" && name.parsed.given.length === 0) {
        // A surname tells nothing but by its famous bearer.
        for (const open of this.#rowsOfBearer(name)) found.push({ open, score, by });
        continue;
      }
      for (const hit of this.rows.hitsOf(name)) {
        const isOfRole = (hit.listed.role === "person") === (type === "PER") || by === "compound";
        if (hit.score < CLOSE_SCORE || !isOfRole) continue;
        // The `Paris` of `Paris Fashion Week` is no brand.
        if (by === "within" && type === "ORG" && !this.#isDistinctive(hit.listed, doc)) continue;
        found.push(
          againstLink(
            { open: hit.open, score: hit.open.ids.length > 0 ? ifKnown : score, by },
            group,
          ),
        );
      }
    }
  }

  /** Whether the row or the document settles what the names alone leave open. */
  #isSettled(doc: Doc, { name }: Group, { score, by, listed, open }: Hit): boolean {
    if (score >= SAFE_SCORE || score < TRADE_SCORE) return false;
    if (open.row.requires) return true;
    if (by === "initials") return listed.parsed.main[0].length === 1;
    if (by === "generation") {
      // The press leaves out a `Jr.`, but not where it names both.
      const { generation } = listed.parsed;
      return !!generation &&
        !doc.groups.some((other) => other.name.parsed.generation === generation);
    }
    const shorter = name.parsed.main.length < listed.parsed.main.length ? name : listed;
    return by === "short" && this.#isDistinctive(shorter, doc);
  }

  /** A hit's score after the model's type and the link. */
  #weighed(doc: Doc, group: Group, hit: Hit, score: number): Scored {
    const { open } = hit, { name } = group;
    const match = hit.isAlias && hit.by === "name"
      ? { open, score: score * SCORES.alias, by: "alias" }
      : { open, score, by: hit.by };
    // `Zorb Holdings` is not the town of Zorb.
    if (hit.by === "short" && name.role !== "organisation") return doubted(match, "type");
    if (mayHaveType(open.row, name)) {
      // A base tells `Zorbex` from `Zorbex Motors`, but the press does not.
      const isFamily = hit.by === "short" && !open.row.link && score > hit.score;
      return isFamily ? match : againstLink(match, group);
    }
    const isClear = hit.score >= CLOSE_SCORE && open.row.role !== "other" &&
      (name.words.length > 1
        ? hit.listed.words.length > 1
        : !group.link && this.#isDistinctive(name, doc));
    return isClear
      ? againstLink({ open, score: Math.min(score, SCORES.type), by: "type" }, group)
      : doubted(match, "type");
  }

  #isDistinctive(name: Name, { lang }: Doc): boolean {
    return name.parsed.main.some((word) => word.length > 2 && !isOrdinary(word, lang.code)) &&
      !this.rows.knowledge?.idOf(asPlace(name));
  }

  #withParents(matches: Scored[]): Scored[] {
    const heard = new Set<number>();
    // The loop reaches what it adds, and so the parents' parents.
    for (const { open, score } of matches.sort(bestFirst)) {
      for (const parent of open.row.parents ?? []) {
        if (heard.has(parent)) continue;
        heard.add(parent);
        const inherited = Math.max(this.threshold, Math.min(score - 0.01, SCORES.subsidiary));
        matches.push({ open: this.rows.open(parent), score: inherited, by: "subsidiary" });
      }
    }
    return matches;
  }
}

function bestFirst(a: Scored, b: Scored): number {
  return b.score - a.score || Number(a.by === "subsidiary") - Number(b.by === "subsidiary") ||
    a.open.index - b.open.index;
}

function doubted(match: Scored, by: string): Scored {
  return match.score > SCORES.doubted ? { open: match.open, score: SCORES.doubted, by } : match;
}

function mayHaveType(row: Row, name: Name): boolean {
  return !row.type || hasType(row, name);
}

/** Models take any capital at the start of a sentence for a sign of a name. */
function isOrdinaryWord({ entities, texts, lang }: Doc, { name, mentions }: Group): boolean {
  return name.words.length === 1 && !name.inCapitals &&
    mentions.every((i) =>
      !entities[i].source && readsAsWord(texts[i], entities[i].start, entities[i].end, lang.code)
    ) && isOrdinary(name.plain, lang.code);
}

/** Whether a hit on a shorter or a former name of a group is a hit on the group. */
function speaksForGroup(
  { open, listed, score }: Hit,
  mention: Name,
  doc: Doc,
  group: Group,
): boolean {
  if (score * SCORES.mention < SAFE_SCORE) return false;
  const { parsed, role } = group.name;
  if (!compareNames(mention.parsed, parsed)) return true;
  const withFullest = compareNames(listed.parsed, parsed);
  if (role === "person") {
    // Harrison Ford's surname is not the watched `Ford`, unless that is listed as a person.
    return mention.parsed.main.length === 1
      ? open.row.role === "person"
      : withFullest !== undefined;
  }
  // The `Apple` of an article on `Apple Industries` is not the known one.
  const isAnother = open.ids.length > 0 && !open.ids.includes(group.id) &&
    mention.parsed.main.every((word) => isOrdinary(word, doc.lang.code));
  return withFullest?.by !== "form" && !isAnother;
}

/** A match by name, lowered where the linker takes the group for something other than the row. */
function againstLink(match: Scored, { id, link }: Group): Scored {
  const { row, ids } = match.open;
  // The row's own words have told the namesakes apart.
  if (row.requires || row.link === NO_LINK || ids.includes(id)) return match;
  if (!link) return row.link ? { ...match, score: Math.min(match.score, SCORES.unlinked) } : match;
  const isOther = row.link || ids.length > 0 && match.score < CLOSE_SCORE;
  return isOther ? doubted(match, "namesake") : match;
}
