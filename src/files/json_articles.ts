import { parseExactly } from "./json_values.ts";
import { type FileRecord, madeArticle } from "./record.ts";

/** Where news APIs put their items, at the top or under `response`. */
const LISTS = ["articles", "results", "data", "items", "news", "docs", "posts", "stories", "value"];
const HAS_LIST = new RegExp(`"(?:${LISTS.join("|")})"\\s*:\\s*\\[`);
/** An article may have a list of related ones. */
const OWN_TEXT = ["title", "headline", "content", "body", "text"];

type JsonObject = Record<string, unknown>;

/**
 * Replaces a JSON Feed by its items, and with `articles` also a news API's response. They all get
 * the line that it starts on. Any other record stays as it is.
 */
export function unwrapItems(
  record: FileRecord,
  { name, articles }: { name: string; articles?: boolean },
): FileRecord[] {
  if (!("json" in record)) return [record];
  const { json, line } = record;
  if (!json.includes("jsonfeed.org") && !(articles && HAS_LIST.test(json))) return [record];
  let whole: JsonObject;
  try {
    whole = Object(parseExactly(json));
  } catch {
    // Whoever parses the record next words the error.
    return [record];
  }
  if (String(whole.version).includes("jsonfeed.org") && Array.isArray(whole.items)) {
    return whole.items.map((item, i) => ({
      line,
      article: madeArticle(feedFields(Object(item), `${name}#${i + 1}`)),
    }));
  }
  const holder = Object(whole.response ?? whole);
  const items = LISTS.map((key) => holder[key]).find(Array.isArray);
  if (!articles || !items || OWN_TEXT.some((key) => key in whole)) return [record];
  return items.map((item) => ({ line, json: JSON.stringify(item) }));
}

function feedFields(item: JsonObject, fallbackId: string): JsonObject {
  return {
    id: item.id ?? item.url ?? fallbackId,
    url: item.url,
    title: item.title,
    summary: item.summary,
    content: item.content_text || item.content_html,
    published: item.date_published,
    updated: item.date_modified,
    authors: [item.authors ?? item.author ?? []].flat().flatMap((each) => Object(each).name ?? []),
    categories: item.tags,
  };
}
