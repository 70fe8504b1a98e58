// Cuts a feed into items before any is parsed. An XML parser that is given the whole file takes
// the items after a broken one for a part of it, or stops there.
import { type Scope, scopeWith, usualName } from "./namespaces.ts";

export interface Item {
  raw: string;
  /** Where it starts in the file's text. */
  index: number;
  scope: Scope;
  /** Which of the file's feeds it is in, since saved feeds are often joined. */
  feed: number;
  /** Why it cannot be read. */
  fault?: string;
}

const MARK =
  /<!\[CDATA\[|\]\]>|<!--|-->|<(\/?)((?:[\w.-]+:)?(?:item|entry|channel|rss|feed|rdf))([\s/][^<>]*)?>/gi;
const SECTIONS = new Map([["<![CDATA[", "]]>"], ["<!--", "-->"]]);
const NAMESPACE = /\s(xmlns(?::[\w.-]+)?)\s*=\s*["']([^"']*)/g;

/**
 * The tags of feeds and items outside comments and CDATA, and the opener of any such section that
 * is not closed: one that runs to the end, or over an item's tag to where another opens.
 */
function* marksOf(text: string): Generator<RegExpExecArray> {
  let opener: RegExpExecArray | undefined;
  let hidden: RegExpExecArray[] = [];
  for (const mark of text.matchAll(MARK)) {
    if (mark[2]) {
      if (opener) hidden.push(mark);
      else yield mark;
    } else if (!opener) opener = SECTIONS.has(mark[0]) ? mark : undefined;
    else if (mark[0] === SECTIONS.get(opener[0])) [opener, hidden] = [undefined, []];
    else if (mark[0] === opener[0] && hidden.length > 0) {
      yield* [opener, ...hidden];
      [opener, hidden] = [mark, []];
    }
  }
  if (opener) yield* [opener, ...hidden];
}

/** The items of RSS and Atom, in order. A cut, or an end tag with no start, is a faulty one. */
export function findItems(text: string): Item[] {
  const items: Item[] = [];
  /** The names of the root and the channel that are open. */
  let roots: string[] = [];
  let scope: Scope = new Map();
  let feed = 0;
  let open: { name: string; index: number; fault?: string } | undefined;
  let lastEnd = 0;
  const add = (index: number, end: number, fault?: string) => {
    items.push({ raw: text.slice(index, end), index, scope, feed, fault });
    [open, lastEnd] = [undefined, end];
  };
  const addUnclosed = (end: number) =>
    open && add(open.index, end, "the item that starts here is not closed");

  for (const { 0: tag, 1: slash, 2: spelling, 3: attributes = "", index } of marksOf(text)) {
    if (!spelling) {
      const section = tag === "<!--" ? "a comment" : "a CDATA section";
      if (open) open.fault = `${section} in the item that starts here is not closed`;
      continue;
    }
    if (attributes.endsWith("/")) continue;
    const name = spelling.toLowerCase();
    const end = index + tag.length;
    // An item may have a field that is called `channel` or `entry`.
    if (open && name !== open.name && !(slash && name === roots[0])) continue;
    if (open && slash && name === open.name) {
      add(open.index, end, open.fault);
      continue;
    }
    addUnclosed(index);

    const declared = attributes.matchAll(NAMESPACE);
    const inner = scopeWith(scope, declared.map(([, key, uri]) => [key, uri]));
    if (/(?:item|entry)$/.test(name)) {
      if (usualName(name, inner).includes(":")) continue;
      if (slash) add(lastEnd, end, `</${spelling}> ends an item that does not start`);
      else open = { name, index };
    } else if (slash) {
      if (roots.includes(name)) roots = roots.slice(0, roots.indexOf(name));
      if (roots.length === 0) scope = new Map();
    } else {
      if (!roots.includes(name)) roots = [...roots.slice(0, 3), name];
      const ownPrefix = /^(.+):(?:rss|feed)$/.exec(name)?.[1];
      scope = ownPrefix && !inner.has(ownPrefix) ? new Map(inner).set(ownPrefix, "") : inner;
      [feed, lastEnd] = [feed + 1, end];
    }
  }
  addUnclosed(text.length);
  const end = text.trimEnd().length;
  if (roots.length > 0) add(end, end, `the file ends before </${roots[0]}>`);
  return items;
}
