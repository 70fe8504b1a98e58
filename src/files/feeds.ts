import { type AnyFeed, importFeedsmith } from "../deps/feedsmith.ts";
import { messageOf } from "../errors.ts";
import { FileError } from "./file_error.ts";
import { type FileRecord, madeArticle } from "./record.ts";

/** The root's start tag, after any declaration, comments and document type. */
const ROOT =
  /^(?:\s|<\?[^>]*>|<!--(?:(?!-->)[^])*-->|<!DOCTYPE[^>[]*(?:\[[^\]]*\]\s*)?>)*(<(rss|(?:\w+:)?(?:feed|RDF))(?:\s[^>]*)?>)/;

/** Whether this is the start of an RSS or Atom file. */
export function isXmlFeed(start: string): boolean {
  return ROOT.test(start);
}

/**
 * Makes an article of each item of RSS or Atom. Each is parsed alone, so that it has a line and a
 * broken one costs only itself: given the whole file, feedsmith drops the items after it unseen.
 */
export async function readXmlFeed(
  text: string,
  { path, name }: { path: string; name: string },
): Promise<FileRecord[]> {
  const [, root, rootName] = ROOT.exec(text.slice(0, 16 * 1024)) ?? [];
  if (!root) throw new FileError("this is not RSS, Atom or JSON Feed", { path });
  const { parseFeed } = await importFeedsmith();
  const channel = "<channel><title>-</title>";
  const [open, close] = rootName === "rss"
    ? [channel, "</channel>"]
    : rootName.endsWith("RDF")
    ? [`${channel}</channel>`, ""]
    : ["", ""];

  const records = findItems(text, rootName.endsWith("feed") ? "entry" : "item").map(
    ({ raw, line, isClosed }, i): FileRecord => {
      try {
        if (!isClosed) throw new Error("the item that starts here is not closed");
        const fields = fieldsOf(parseFeed(`${root}${open}${raw}${close}</${rootName}>`));
        const id = fields.id ?? fields.url ?? `${name}#${i + 1}`;
        return { line, article: madeArticle({ ...fields, id }) };
      } catch (error) {
        return broken(messageOf((error as Error).cause ?? error), { line, raw });
      }
    },
  );
  if (!text.includes(`</${rootName}`) && !root.endsWith("/>")) {
    const line = text.trimEnd().split("\n").length;
    records.push(broken(`the file ends before </${rootName}>`, { line, raw: "" }));
  }
  return records;
}

function broken(cause: string, place: { line: number; raw: string }): FileRecord {
  return { ...place, problem: { code: "malformed", reason: `broken XML: ${cause}` } };
}

function findItems(text: string, tag: string): { raw: string; line: number; isClosed: boolean }[] {
  const prefix = tag === "entry" ? "(?:\\w+:)?" : "";
  const marks = new RegExp(
    `<!\\[CDATA\\[[^]*?(?:\\]\\]>|$)|<!--[^]*?(?:-->|$)|<(/?)${prefix}${tag}(?:\\s[^<>]*)?(?<!/)>`,
    "g",
  );
  const tags = [...text.matchAll(marks).filter(([, slash]) => slash !== undefined)];
  let [line, counted] = [1, 0];
  return tags.flatMap(({ 1: slash, index }, i) => {
    if (slash) return [];
    line += text.slice(counted, index).split("\n").length - 1;
    counted = index;
    const next = tags.at(i + 1);
    const isClosed = next?.[1] === "/";
    const raw = text.slice(index, isClosed ? next.index + next[0].length : next?.index);
    return [{ raw, line, isClosed }];
  });
}

/** The fields of a feed's only item, under the names that all three kinds share here. */
function fieldsOf({ format, feed }: AnyFeed): Record<string, unknown> {
  if (format === "atom") {
    const entry = feed.entries?.[0] ?? {};
    return {
      id: entry.id,
      url: entry.links?.find(({ rel = "alternate" }) => rel === "alternate")?.href,
      title: entry.title?.value,
      summary: entry.summary?.value,
      content: entry.content?.value,
      published: entry.published,
      updated: entry.updated,
      authors: entry.authors?.map(({ name }) => name),
      categories: entry.categories?.map(({ term }) => term),
    };
  }
  const rss = format === "rss" ? feed.items?.[0] : undefined;
  const rdf = format === "rdf" ? feed.items?.[0] : undefined;
  const item = rss ?? rdf ?? {};
  return {
    id: rss?.guid?.value ?? rdf?.rdf?.about,
    url: item.link,
    title: item.title,
    summary: item.description,
    content: item.content?.encoded,
    published: rss?.pubDate ?? item.dc?.dates?.[0],
    authors: item.dc?.creators ?? rss?.authors?.map(({ name, email }) => name ?? email),
    categories: rss?.categories?.map(({ name }) => name),
  };
}
