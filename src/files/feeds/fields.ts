import type { Element } from "./elements.ts";

/** An item of RSS, Atom or JSON Feed, under the names that all three share here. */
export type ItemFields = {
  id?: string;
  url?: string;
  title?: string;
  summary?: string;
  content?: string;
  published?: string;
  updated?: string;
  authors?: string[];
  categories?: string[];
};

/** The elements that may hold each field, the best first. */
const SOURCES = {
  id: ["guid", "id"],
  title: ["title", "dc:title", "itunes:title", "media:title"],
  summary: [
    ...["description", "summary", "abstract", "dc:description", "dc:abstract"],
    ...["itunes:summary", "media:description", "itunes:subtitle"],
  ],
  content: ["content:encoded", "content", "xhtml:body", "body", "fullitem", "yandex:full-text"],
  published: ["pubdate", "published", "issued", "dc:date", "dc:issued"],
  updated: ["updated", "modified", "dc:modified"],
  authors: ["dc:creator", "author/name", "author", "dc:author", "itunes:author"],
  categories: ["category", "dc:subject"],
};

/** `elements` are an item's fields, and last the item itself. */
export function fieldsOf(elements: Element[]): ItemFields {
  const named = Map.groupBy(elements, ({ name }) => name);
  const textsOf = (name: string) =>
    (named.get(name) ?? []).map(({ text, attributes }) => attributes.term ?? text).filter(Boolean);
  const best = (field: keyof typeof SOURCES) =>
    SOURCES[field].map(textsOf).find((texts) => texts.length > 0) ?? [];

  const link = named.get("link")?.find(({ text, attributes: { href, rel = "alternate" } }) =>
    rel === "alternate" && (href || text)
  );
  // A podcast or a video has no content, but often a second description that says more.
  const [summary, ...others] = SOURCES.summary.flatMap(textsOf);
  return {
    id: best("id")[0] ?? (elements.at(-1)?.attributes["rdf:about"] || undefined),
    url: link?.attributes.href || link?.text,
    title: best("title")[0],
    summary,
    content: best("content")[0] ?? others.find((other) => !summary.includes(other)),
    published: best("published")[0],
    updated: best("updated")[0],
    authors: best("authors").map((author) => /^[^\s@]+@\S+ \((.+)\)$/.exec(author)?.[1] ?? author),
    categories: best("categories"),
  };
}
