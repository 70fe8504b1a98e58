import { namesOf, pathsOf } from "./article_shapes.ts";
import { idsOf } from "./feeds/ids.ts";
import { parseExactly } from "./json_values.ts";
import { type FileRecord, madeArticle } from "./record.ts";

type JsonObject = Record<string, unknown>;

/** Where APIs put their items, at the top or under `response`. */
const LISTS = pathsOf("items").flatMap((path) => [path, `response.${path}`])
  .map((path) => path.split("."));
const HAS_LIST = new RegExp(
  `"(?:${[...new Set(LISTS.map((keys) => keys.at(-1)))].join("|")})"\\s*:\\s*\\[`,
);
const TITLES = namesOf("title");
/** A response may have a `message` on how the request went. */
const BODIES = namesOf("body").filter((name) => name !== "message");

/**
 * Replaces a JSON Feed or a news API's response by its items. They all get the line that it starts
 * on. Any other record stays as it is.
 */
export function unwrapItems(record: FileRecord): FileRecord[] {
  if (!("json" in record) || !HAS_LIST.test(record.json)) return [record];
  const { json, line } = record;
  try {
    const whole = Object(parseExactly(json));
    if (String(whole.version).includes("jsonfeed.org") && Array.isArray(whole.items)) {
      const items: JsonObject[] = whole.items.map((item: unknown) => feedFields(Object(item)));
      return idsOf(items).map((id, i) => ({ line, article: madeArticle({ ...items[i], id }) }));
    }
    return itemsOf(whole)?.map((item) => ({ line, json: JSON.stringify(item) })) ?? [record];
  } catch {
    // Whoever parses the record next words the error.
    return [record];
  }
}

/** The articles of a news API's response. An article with a list of related ones is no response. */
export function itemsOf(json: JsonObject): unknown[] | undefined {
  const has = (object: unknown, names: string[]) =>
    names.some((name) => (object as JsonObject | null)?.[name] != null);
  if (json.docId != null || has(json, BODIES)) return undefined;
  const items = LISTS.map((keys) => keys.reduce((at, key) => Object(at)[key], json as unknown))
    .find((value): value is unknown[] => Array.isArray(value));
  if (!items) return undefined;
  // A feed has a title too.
  if (has(json, TITLES)) return items.some((item) => has(item, BODIES)) ? items : undefined;
  if (items.length > 0) return items.some((item) => typeof item === "object") ? items : undefined;
  const hasMore = has(json, ["id", "error", "errors", ...namesOf("summary")]);
  return hasMore || json.status === "error" ? undefined : items;
}

function feedFields(item: JsonObject): JsonObject {
  return {
    id: item.id,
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
