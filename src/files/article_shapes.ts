// Where news APIs, scrapers and standards keep the parts of an article. Every reader of records
// and tables looks its field names up here.

/** `items` is where a response keeps its list of articles. */
export type FieldRole =
  | "id"
  | "title"
  | "summary"
  | "body"
  | "url"
  | "published"
  | "source"
  | "items";

/** Dotted paths, the preferred first. `*` stands for each element of a list. */
type Shape = { name: string; marker?: string } & Partial<Record<FieldRole, string[]>>;

/** The names that the docs and `schemas/article.json` give, and that feeds' items get. */
export const USUAL_SHAPE = {
  name: "usual",
  id: ["docId", "id", "guid", "url", "link"],
  title: ["title", "headline"],
  summary: ["description", "summary"],
  body: ["content", "body", "text"],
  url: ["url", "link"],
  published: ["published"],
  source: ["source"],
} satisfies Shape;

/**
 * A record is not matched to one shape: for each role, the paths of all are tried in this order,
 * so a shape lists only what those above it lack. One with a `marker` applies only to records that
 * have that field, since its names mean something else elsewhere.
 */
const SHAPES: Shape[] = [
  USUAL_SHAPE,
  {
    name: "databases and exports",
    id: ["documentId", "articleId", "storyId", "uuid", "_id", "_id.$oid"],
    summary: ["lead", "standfirst", "teaser", "subtitle", "subheadline"],
    body: [
      "fullText",
      "fullContent",
      "articleText",
      "plainText",
      "article",
      "story",
      "paragraphs",
      "paragraphs.*.text",
      "html",
    ],
    published: ["publishedAt", "publishDate", "publicationDate"],
    source: ["source.name", "sourceName", "publisher", "publisher.name", "feed"],
    items: ["articles", "results", "data", "items", "news", "docs", "posts", "stories", "value"],
  },
  {
    name: "RSS and JSON Feed",
    summary: ["contentSnippet"],
    body: ["content_text", "content_html", "content:encoded"],
    published: ["pubDate", "date_published"],
  },
  { name: "schema.org", body: ["articleBody"] },
  {
    name: "IPTC ninjs 1",
    id: ["uri"],
    summary: ["description_text", "description_html"],
    body: ["body_text", "body_html", "body_xhtml"],
    published: ["firstCreated", "versionCreated"],
    source: ["copyrightHolder"],
  },
  {
    name: "IPTC ninjs 2 and 3",
    title: ["headlines.*.value"],
    summary: ["descriptions.*.value"],
    body: ["bodies.*.value"],
  },
  {
    name: "The Guardian",
    title: ["fields.headline", "webTitle"],
    summary: ["fields.standfirst", "fields.trailText"],
    body: ["fields.bodyText", "fields.body"],
    url: ["webUrl"],
    published: ["webPublicationDate"],
    source: ["fields.publication"],
    items: ["response.results"],
  },
  {
    name: "The New York Times",
    title: ["headline.main"],
    summary: ["abstract", "snippet"],
    body: ["lead_paragraph"],
    url: ["web_url"],
    published: ["published_date"],
    items: ["response.docs"],
  },
  {
    name: "Event Registry",
    published: ["dateTimePub", "dateTime"],
    source: ["source.title"],
    items: ["articles.results"],
  },
  { name: "Miniflux", source: ["feed.title"], items: ["entries"] },
  {
    name: "news-please",
    body: ["maintext"],
    published: ["date_publish"],
    source: ["source_domain"],
  },
  {
    name: "WordPress",
    id: ["guid.rendered"],
    title: ["title.rendered"],
    summary: ["excerpt.rendered", "excerpt"],
    body: ["content.rendered"],
    published: ["date_gmt"],
  },
  {
    name: "trafilatura",
    marker: "source-hostname",
    id: ["source"],
    body: ["raw_text"],
    url: ["source"],
    source: ["source-hostname", "hostname"],
  },
  { name: "Elasticsearch", items: ["hits.hits"] },
  {
    name: "last resorts",
    body: ["paragraph", "sentence", "message"],
    published: ["date"],
  },
];

const cache = new Map<string, string[]>();

/** The paths at which a record may keep `role`, the preferred first. */
export function pathsOf(role: FieldRole, record: object = {}): readonly string[] {
  const marked = SHAPES.filter(({ marker }) => marker && marker in record);
  const key = `${role} ${marked.map(({ name }) => name)}`;
  let paths = cache.get(key);
  if (!paths) {
    const shapes = SHAPES.filter((shape) => !shape.marker || marked.includes(shape));
    cache.set(key, paths = shapes.flatMap((shape) => shape[role] ?? []));
  }
  return paths;
}

/** Those of them that can be a table's column. */
export function namesOf(role: FieldRole): string[] {
  return pathsOf(role).filter((path) => !path.includes("."));
}
