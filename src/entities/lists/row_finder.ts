import { roleOfKind } from "../../knowledge/entry.ts";
import { compareNames } from "../../names/compare.ts";
import { lookupKeys } from "../../names/keys.ts";
import { parseName } from "../../names/parse.ts";
import type { NameMatch, ParsedName } from "../../names/parsed_name.ts";
import { skeletonOf } from "../../names/sounds.ts";
import { cachedByName, type Name, NameReader } from "../names.ts";
import { type CompiledList, Keys, keysOf, readingsOf } from "./compile.ts";
import type { Row } from "./row.ts";
import { idsOf, type Known, type ListKnowledge } from "./row_ids.ts";
import { hashOf, SharedIndex } from "./shared_index.ts";

const MAX_CACHED_ROWS = 5000;
/** The same name, but for a title, a legal form or its order. */
const SAME_NAME = 0.98;
/** Never a match by default, but its owner may want it as an alias. */
const SIMILAR: NameMatch = { score: 0.4, by: "spelling" };
/** From this score on, two names differ at most in spelling, order or a middle name. */
export const CLOSE_SCORE = 0.9;

/** A row that a mention has come near, with its names worked out. */
export class OpenRow {
  readonly readings: Name[][];
  #ids?: string[];

  constructor(
    readonly index: number,
    readonly row: Row,
    private readonly knowledge?: ListKnowledge,
  ) {
    this.readings = readingsOf(row);
  }

  /** What it is in the knowledge base. */
  get ids(): string[] {
    return this.#ids ??= idsOf(this.row, this.readings, this.knowledge);
  }
}

/** A row whose name or alias agrees with a mention. */
export interface Hit extends NameMatch {
  open: OpenRow;
  /** The row's name that agrees. */
  listed: Name;
  isAlias: boolean;
}

/** Finds the rows of a compiled list, with a few look-ups however long it is. */
export class RowFinder {
  readonly index: SharedIndex<Row>;
  readonly #names = new NameReader();
  readonly #open = new Map<number, OpenRow>();

  /** With `isLoose`, a surname alone or with initials finds all its bearers, which may be many. */
  constructor(
    { index }: CompiledList,
    readonly knowledge?: ListKnowledge,
    private readonly isLoose = false,
  ) {
    this.index = new SharedIndex(index);
  }

  open(index: number): OpenRow {
    let open = this.#open.get(index);
    if (open) return open;
    if (this.#open.size >= MAX_CACHED_ROWS) this.#open.clear();
    this.#open.set(index, open = new OpenRow(index, this.index.row(index), this.knowledge));
    return open;
  }

  /** The rows that may have this id, as their own or in the knowledge base. */
  underId(id: string): OpenRow[] {
    return this.index.find(Keys.id(id)).map((index) => this.open(index));
  }

  /** The rows that are an entry of the knowledge base, or that are unknown there and have its name. */
  ofEntry({ id, link: { name, kind } }: Known, mention?: Name): OpenRow[] {
    const rows = this.underId(id).filter(({ ids }) => ids.includes(id)), role = roleOfKind(kind);
    if (role === "place") return rows;
    const isAlike = mention?.text === name && (mention.role === "person") === (role === "person");
    const read = isAlike ? mention : this.#names.read(name, role === "person" ? "PER" : "ORG");
    for (const { open, score } of this.hitsOf(read)) {
      const { type, link } = open.row;
      const isUnclear = open.ids.length === 0 && !link && (!type || open.row.role === role);
      if (open.ids.includes(id) || isUnclear && score >= CLOSE_SCORE) rows.push(open);
    }
    return rows;
  }

  /** Whether a row may be a person with this word in their name. */
  hasPersonWith(word: string): boolean {
    return this.index.find(Keys.personWord(word)).length > 0;
  }

  /** Whether a row may have exactly these words, which is quicker to tell than its hits. */
  mayList(words: string[]): boolean {
    return this.index.find(hashOf(words.join(""), Keys.words)).length > 0;
  }

  /** The rows that list this symbol. With `isSure`, also those of the company that has it. */
  withSymbol(symbol: string, isSure: boolean): OpenRow[] {
    const listed = this.index.find(Keys.symbol(symbol)).map((index) => this.open(index))
      .filter(({ row }) => row.symbols?.includes(symbol));
    const company = isSure && this.knowledge?.byTicker(symbol);
    return company ? [...listed, ...this.ofEntry(company)] : listed;
  }

  /** The rows whose names agree with this one at all, whatever their types and conditions. */
  readonly hitsOf: (name: Name) => Hit[] = cachedByName((name) => {
    const rows = new Set(this.index.find(hashOf(name.words.join(""), Keys.words)));
    const { role, words: { length }, parsed } = name,
      keys = name.isAmount ? [] : keysOf(parsed, lookupKeys);
    // Models take people for firms.
    const mayBePerson = role === "organisation" && (length === 2 || length === 3) &&
      !parsed.legalForm;
    if (mayBePerson && name.words.some((word) => this.hasPersonWith(word))) {
      keys.push(...keysOf(parseName(name.text, "person"), lookupKeys));
    }
    for (const key of keys) {
      for (const row of this.index.find(key)) rows.add(row);
    }
    if (this.isLoose && name.role === "person" && (name.parsed.given[0]?.length ?? 0) <= 1) {
      for (const row of this.index.find(Keys.family(name.parsed))) rows.add(row);
    }
    return [...rows].flatMap((row) => bestHit(this.open(row), name) ?? []);
  });
}

function bestHit(open: OpenRow, name: Name): Hit | undefined {
  let best: Hit | undefined;
  const isPerson = name.role === "person";
  open.readings.forEach((each, i) => {
    const alike = each.find(({ role }) => (role === "person") === isPerson);
    const listed = alike ?? each[0],
      parsed = alike ? name.parsed : parseName(name.text, listed.role);
    let match = compareNames(listed.parsed, parsed);
    if (listed.plain === name.plain) match = { score: 1, by: "name" };
    else if (match?.score === 1) match = { score: SAME_NAME, by: "name" };
    else if (!match && soundAlike(listed.parsed, parsed)) match = SIMILAR;
    if (!match || !alike && match.score < CLOSE_SCORE) return;
    if (match.score > (best?.score ?? 0)) best = { ...match, open, listed, isAlias: i > 0 };
  });
  return best;
}

/** `Erik Hansen` and `Erik Hanson`: all words but one are the same, and that has the same consonants. */
function soundAlike({ main: a }: ParsedName, { main: b }: ParsedName): boolean {
  const differing = [...a.keys()].filter((i) => a[i] !== b[i]), [i] = differing;
  return a.length > 1 && a.length === b.length && differing.length === 1 && a[i][0] === b[i][0] &&
    skeletonOf(a[i]) === skeletonOf(b[i]);
}
