import { importHtmlparser2 } from "../../deps/htmlparser2.ts";
import { messageOf } from "../../errors.ts";
import { FileError, fileName, type NoticeHandler } from "../file_error.ts";
import { MAX_RECORD_LENGTH, tooLong } from "../limits.ts";
import { type FileRecord, madeArticle } from "../record.ts";
import { DAMAGED_TEXT } from "../utf8.ts";
import { parseItem } from "./elements.ts";
import { fieldsOf, type ItemFields } from "./fields.ts";
import { idsOf } from "./ids.ts";
import { findItems } from "./items.ts";

/** The root's name, after any declaration, comments and document type. */
const ROOT =
  /^(?:\s|<\?[^>]*>|<!--(?:(?!-->)[^])*-->|<!DOCTYPE[^>[]*(?:\[[^\]]*\]\s*)?>)*<(?:[\w.-]+:)?(\w+)[\s/>]/;
const FEED_ROOTS = ["rss", "feed", "rdf", "channel", "entry"];
/** Files that people mistake for a feed, by their root. */
const OTHER_ROOTS = new Map([
  ["opml", "an OPML list of feeds, with no articles; download the feeds that it names"],
  ["urlset", "a sitemap, with no articles; download the pages that it names"],
  ["sitemapindex", "a list of sitemaps, with no articles"],
]);
const ENTITY = /<!ENTITY\s+([\w.-]+)\s+(?:"([^"]*)"|'([^']*)')\s*>/g;
const CDATA_OR_REFERENCE = /<!\[CDATA\[[^]*?(?:\]\]>|$)|&([\w.-]+);/g;

function rootOf(text: string): string {
  return ROOT.exec(text.slice(0, 16 * 1024))?.[1].toLowerCase() ?? "";
}

/** Whether this is the start of RSS or Atom, or of a file that is taken for one. */
export function isXmlFeed(start: string): boolean {
  const root = rootOf(start);
  return FEED_ROOTS.includes(root) || OTHER_ROOTS.has(root);
}

/** Makes an article of each item of RSS or Atom. A broken or damaged item costs only itself. */
export async function readXmlFeed(
  text: string,
  { path, onNotice }: { path: string; onNotice?: NoticeHandler },
): Promise<FileRecord[]> {
  if (text.trim() === "") throw new FileError("the file is empty", { path });
  const other = OTHER_ROOTS.get(rootOf(text));
  if (other) throw new FileError(`this is ${other}`, { path });
  // A server may have printed a warning above the feed.
  if (!isXmlFeed(text) && !/<(?:rss|feed|rdf:RDF)\s/.test(text)) {
    throw new FileError("this is not RSS, Atom or JSON Feed", { path });
  }
  const { Parser } = await importHtmlparser2();
  const items = findItems(text);
  const expand = entityExpander(text.slice(0, items[0]?.index));
  const records: FileRecord[] = [];
  const read: { line: number; feed: number; fields: ItemFields }[] = [];
  const empty: number[] = [];
  let line = 1, counted = 0;
  for (const item of items) {
    const { raw, index, feed, fault } = item;
    line += text.slice(counted, index).split("\n").length - 1;
    counted = index;
    if (!raw.isWellFormed()) {
      records.push({ line, raw, problem: { code: "encoding", reason: DAMAGED_TEXT } });
      continue;
    }
    try {
      if (fault) throw new Error(fault);
      const fields = fieldsOf(parseItem({ ...item, raw: expand(raw) }, Parser));
      if (fields.title ?? fields.summary ?? fields.content) {
        read.push({ line, feed, fields });
        records.push({ line, article: fields });
      } else empty.push(line);
    } catch (error) {
      const reason = `broken XML: ${messageOf(error)}`;
      records.push({ line, raw, problem: { code: "malformed", reason } });
    }
  }
  for (const feed of Map.groupBy(read, ({ feed }) => feed).values()) {
    const fields = feed.map((item) => item.fields);
    idsOf(fields).forEach((id, i) => fields[i].id = id);
  }
  if (empty.length > 0) {
    const more = empty.length > 1 ? `, nor have ${empty.length - 1} more` : "";
    onNotice?.(`${fileName(path)}:${empty[0]}: the item has no text to tag${more}`);
  }
  return records.map((record) =>
    "article" in record ? { ...record, article: madeArticle(record.article) } : record
  );
}

/** Replaces the entities that a document type defines. External ones are never fetched. */
function entityExpander(prolog: string): (xml: string) => string {
  const entities = new Map(
    prolog.matchAll(ENTITY).map(([, name, double, single]) => [name, double ?? single]),
  );
  // Entities may name one another, so that a few lines stand for gigabytes.
  let added = 0;
  const expand = (xml: string, depth = 0): string =>
    xml.replace(CDATA_OR_REFERENCE, (whole, name) => {
      const value = entities.get(name);
      if (value === undefined) return whole;
      added += value.length;
      if (added > MAX_RECORD_LENGTH || depth > 16) throw new Error(tooLong("the entities' text"));
      return expand(value, depth + 1);
    });
  return entities.size > 0 ? expand : (xml) => xml;
}
