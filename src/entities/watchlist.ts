import { roleOf, type Roles } from "../document/roles.ts";
import { compareNames } from "../names/compare.ts";
import { parseName } from "../names/parse.ts";
import { FORMERLY } from "../names/vocabulary.ts";
import type { Stage } from "./doc.ts";
import type { Conditions } from "./lists/conditions.ts";
import { Matcher } from "./lists/matcher.ts";
import type { Row } from "./lists/row.ts";
import type { RowFinder } from "./lists/row_finder.ts";
import { linkIdOf, type ListKnowledge } from "./lists/row_ids.ts";
import { markedSymbol, symbolOf } from "./lists/tickers.ts";
import { nameOf } from "./names.ts";

/** One thing to watch for. */
export interface WatchedName extends Conditions {
  /** What its groups get as `watched`, and in `matches`. The default is `name`. */
  id?: string;
  /** Its name. */
  name: string;
  /** What it is, as one of the model's types. Without it, any type matches. */
  type?: string;
  /** Its other names. */
  aliases?: string[];
  /** Its symbols on stock exchanges, such as `TSLA` or `NASDAQ:TSLA`. */
  tickers?: string[];
  /** The id or the name of the entry that owns it, which then also matches where it does. */
  parent?: string;
  /** The id of the thing that it is, such as `wikidata:Q312`, or `none` if it has only namesakes. */
  link?: string;
}

const BRACKETS = /^(.+?) \(([^()]+)\)$/;
const BARE_SYMBOL = /^[A-Z]{1,5}(?:[.-][A-Z]{1,2})?$/;

/** Gives each group the entries that it matches with at least this score. */
export function watchStage(rows: RowFinder, threshold: number): Stage {
  const matcher = new Matcher(rows, threshold);
  return (doc) => {
    for (const group of doc.groups) group.matches = matcher.matchesOf(doc, group);
  };
}

/** A watchlist's entries as rows, in their order. */
export function watchedRows(list: WatchedName[], roles?: Roles, knowledge?: ListKnowledge): Row[] {
  const isOfSymbols = list.every(({ name }) => BARE_SYMBOL.test(name));
  const roleCache = new Map(
    new Set(list.map(({ type }) => type)).values().map((
      type,
    ) => [type, type && roleOf(type, roles)]),
  );
  const rows = list.map((entry): Row => {
    const { name, id = name, type, aliases = [], tickers = [], link, requires, excludes } = entry;
    const names: string[] = [], symbols = tickers.map(symbolOf);
    for (const text of [name, ...aliases]) addName(text.trim(), names, symbols);
    // `IBM` in a list of nothing but capitals is a symbol, unless it is known as a name.
    if (isOfSymbols && !knowledge?.idOf(nameOf(name, "", "organisation"))) {
      symbols.push(symbolOf(name));
    }
    return {
      id,
      names,
      type,
      role: roleCache.get(type) || undefined,
      symbols: symbols.length > 0 ? symbols : undefined,
      link: link === undefined ? undefined : linkIdOf(link, name),
      requires: requires?.length ? requires : undefined,
      excludes: excludes?.length ? excludes : undefined,
    };
  });
  if (list.some(({ parent }) => parent)) addParents(list, rows);
  return rows;
}

/** Takes `$ZORB`, `Zorb (NYSE: ZORB)`, `Zorb Cola Ltd (ZCL)` and `Zorb (formerly Obi)` apart. */
function addName(text: string, names: string[], symbols: string[]): void {
  const marked = (text: string) => /[$:]/.test(text) && markedSymbol(text, 0, text.length);
  const [, name, aside] = BRACKETS.exec(text) ?? [];
  const symbol = marked(aside ?? text);
  if (symbol) symbols.push(symbol);
  if (symbol || !aside) return void (text && names.push(name ?? (symbol || text)));

  const words = aside.split(" ");
  const former = words.findLastIndex((_, i) =>
    FORMERLY.has(words.slice(0, i).join(" ").toLowerCase())
  );
  const match = compareNames(parseName(name, "organisation"), parseName(aside, "organisation"));
  if (former > 0) names.push(name, words.slice(former).join(" "));
  else if (match?.by === "acronym") names.push(name, aside);
  else names.push(text);
  if (BARE_SYMBOL.test(aside) && aside.length > 3) symbols.push(symbolOf(aside));
}

/** A parent is known by its id, or else by its name, which several rows may share. */
function addParents(list: WatchedName[], rows: Row[]): void {
  const nameId = (name: string) => nameOf(name, "", "organisation").id;
  const byId = Map.groupBy(rows.keys(), (i) => rows[i].id);
  const byName = Map.groupBy(rows.keys(), (i) => nameId(rows[i].names[0]));
  list.forEach(({ parent }, i) => {
    if (!parent) return;
    const isId = byId.get(parent)?.some((row) => rows[row].id !== list[row].name);
    rows[i].parents = isId ? byId.get(parent) : byName.get(nameId(parent)) ?? byId.get(parent);
  });
}
