import type { DocumentEvent } from "../events/events.ts";
import { RecordFields } from "../events/record_fields.ts";
import type { FieldRole } from "../files/article_shapes.ts";

/** What an event says of where and when its article was published. */
export interface Byline {
  /** In ISO 8601: a time in UTC, or a date alone. */
  published?: string;
  source?: string;
  url?: string;
}

const MAX_LENGTH = { source: 80, url: 2048 };

type Described = Pick<DocumentEvent, "docId" | "meta"> & {
  published?: string;
  messages: { seq: number; meta?: unknown }[];
};

export function bylineOf({ docId, published, meta, messages }: Described): Byline {
  const fields = new RecordFields(Object(meta ?? messages[0]?.meta));
  const first = (role: FieldRole, read: (value: unknown) => string | undefined) =>
    fields.find(role).map(({ value }) => read(value)).find(Boolean);
  const url = first("url", webAddress) ?? webAddress(docId);
  return {
    // Events of earlier releases have it only in their `meta`.
    published: isoDate(published) ?? first("published", isoDate),
    source: first("source", nameOf) ?? (url && new URL(url).hostname.replace(/^www\./, "")),
    url,
  };
}

/** From a date as text, or Unix time in seconds or milliseconds. */
function isoDate(value: unknown): string | undefined {
  if (typeof value === "number") {
    return value > 0 && new Date(value * (value < 1e11 ? 1000 : 1)).toJSON() || undefined;
  }
  if (typeof value !== "string" || !/\d{4}\D|\D\d{4}/.test(value)) return undefined;
  const isDay = !/\d:\d\d/.test(value);
  const iso: string | null = new Date(isDay ? `${value} UTC` : value).toJSON();
  return isDay ? iso?.split("T")[0] : iso ?? undefined;
}

function nameOf(value: unknown): string | undefined {
  const isName = typeof value === "string" && value.length <= MAX_LENGTH.source;
  return isName && !webAddress(value) ? value : undefined;
}

/** Only these two schemes, since a `javascript:` link would run in the page. */
function webAddress(value: unknown): string | undefined {
  const url = typeof value === "string" ? URL.parse(value) : null;
  return url && /^https?:$/.test(url.protocol) && url.href.length <= MAX_LENGTH.url
    ? url.href
    : undefined;
}
