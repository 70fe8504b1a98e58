import type { DocumentEvent } from "../events/events.ts";
import { isoDate, publishedOf } from "../events/published.ts";
import { RecordFields } from "../events/record_fields.ts";
import type { FieldRole } from "../files/article_shapes.ts";

/** What an event says of where and when its article was published. */
export interface Byline {
  /** In ISO 8601, as an event has it. */
  published?: string;
  source?: string;
  url?: string;
}

const MAX_LENGTH = { source: 80, url: 2048 };

type Described = Pick<DocumentEvent, "docId" | "published" | "meta"> & {
  messages: { seq: number; meta?: unknown }[];
};

export function bylineOf({ docId, published, meta, messages }: Described): Byline {
  const fields = new RecordFields(Object(meta ?? messages[0]?.meta));
  const first = (role: FieldRole, read: (value: unknown) => string | undefined) =>
    fields.find(role).map(({ value }) => read(value)).find(Boolean);
  const url = first("url", webAddress) ?? webAddress(docId);
  return {
    // Events of earlier releases have it only in their `meta`.
    published: isoDate(published) ?? publishedOf({ meta, messages }),
    source: first("source", nameOf) ?? (url && new URL(url).hostname.replace(/^www\./, "")),
    url,
  };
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
