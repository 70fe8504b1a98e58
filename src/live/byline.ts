import type { DocumentEvent } from "../events/events.ts";

/** What an event's `meta` says of where and when its article was published. */
export interface Byline {
  published?: number;
  source?: string;
  url?: string;
}

/** The usual names of these fields, in news APIs and in RSS, Atom and JSON Feed. */
const TIME_FIELDS = [
  "publishedAt",
  "published_at",
  "published",
  "pubDate",
  "date_published",
  "date",
];
const SOURCE_FIELDS = ["source", "source_name", "publisher", "feed"];
const URL_FIELDS = ["url", "link"];

const MAX_LENGTH = { source: 80, url: 2048 };

export function bylineOf({ docId, meta, messages }: DocumentEvent): Byline {
  const fields = Object(meta ?? messages[0]?.meta) as Record<string, unknown>;
  const first = <T>(names: string[], read: (value: unknown) => T | undefined) =>
    names.map((name) => read(fields[name])).find((value) => value !== undefined);
  const url = first(URL_FIELDS, webAddress) ?? webAddress(docId);
  return {
    published: first(TIME_FIELDS, timeOf),
    source: first(SOURCE_FIELDS, nameOf) ?? (url && new URL(url).hostname.replace(/^www\./, "")),
    url,
  };
}

/** A date as text, or Unix time in seconds or milliseconds. */
export function timeOf(value: unknown): number | undefined {
  const time = typeof value === "number"
    ? value * (value < 1e11 ? 1000 : 1)
    : typeof value === "string" && /\d{4}\D|\D\d{4}/.test(value)
    ? Date.parse(value)
    : NaN;
  return time > 0 ? time : undefined;
}

function nameOf(value: unknown): string | undefined {
  const name = typeof value === "string" ? value : Object(value).name ?? Object(value).title;
  return typeof name === "string" && name && name.length <= MAX_LENGTH.source ? name : undefined;
}

/** Only these two schemes, since a `javascript:` link would run in the page. */
function webAddress(value: unknown): string | undefined {
  const url = typeof value === "string" ? URL.parse(value) : null;
  return url && /^https?:$/.test(url.protocol) && url.href.length <= MAX_LENGTH.url
    ? url.href
    : undefined;
}
