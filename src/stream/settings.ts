import { z } from "../deps/zod.ts";
import { UsageError } from "../errors.ts";
import { type Omission, OMISSIONS } from "../events/omit.ts";
import { OFFSET_UNITS, type OffsetUnit } from "../text/offsets.ts";

/**
 * When documents are published, and how much is kept of them. Times count only while the pipeline
 * is waiting for input, so a backlog cuts nothing apart. On Kafka, each partition has a window.
 */
export interface WindowOptions {
  /** A document that is quiet for this long is published as `idle`. 5,000 by default. */
  idleMs?: number;
  /** A part that is open for this long is published as `age`. 60,000 by default. */
  maxAgeMs?: number;
  /** A part that reaches this many messages is published as `size`. 1,000 by default. */
  maxMessages?: number;
  /** A part that reaches this much text is published as `size`. 100,000 by default. */
  maxCharacters?: number;
  /** Past this many open documents, the quietest goes out as `capacity`. 10,000 by default. */
  maxOpen?: number;
  /** The same for the size of their messages. 64 MiB by default. */
  maxOpenBytes?: number;
  /** How long an incomplete document's text is remembered after a part. 600,000 by default. */
  rememberMs?: number;
  /** How much text of earlier parts the memory reads. 20,000 by default. */
  rememberCharacters?: number;
  /** Past this many remembered documents, the oldest one's text is forgotten. 100,000 by default. */
  maxRemembered?: number;
}

/** Where a message keeps its fields. Each is a name or a dotted path, such as `article.id`. */
export interface FieldOptions {
  /** `docId` by default. */
  id?: string;
  /** `text` by default. */
  text?: string;
  /** `seq` by default. */
  seq?: string;
  /** `last` by default. */
  last?: string;
  /** `meta` by default. Of an article, all that is not its id or text. */
  meta?: string;
  /** An article's texts, in order. By default its title, summary and body, under their usual names. */
  texts?: string[];
}

/** How messages become events, whatever carries them. */
export interface EventOptions {
  /** When documents are published. */
  window?: WindowOptions;
  /** Where messages keep their fields. */
  fields?: FieldOptions;
  /** The unit of entities' offsets. `utf16` by default. */
  offsets?: OffsetUnit;
  /** One event for each `document` part (the default), or for each `entity`. */
  emit?: "document" | "entity";
  /** The parts that events leave out: messages' `text`, the `entities`, or `meta`. */
  omit?: Omission[];
  /** Whether every record is a whole article, or none is. By default each one's fields tell. */
  articles?: boolean;
  /** The language of every text, in ISO 639-1. By default each one's is detected. */
  language?: string;
  /** The languages to tag. Others are published untagged. By default, all that a model reads. */
  languages?: string[];
  /** Publishes only the events that have a group on the tagger's watchlist. */
  onlyWatched?: boolean;
  /** The Kafka headers to copy from a record to its event's record. */
  passHeaders?: string[];
}

export const EVENT_KINDS = ["document", "entity"] as const;

const duration = z.number().positive().or(z.literal(Infinity));
const count = z.int().min(1);
const language = z.string().regex(/^[a-z]{2}$/, "expected a code such as en");
const path = z.string().min(1);

export const eventSettingsSchema = z.strictObject({
  window: z.strictObject({
    idleMs: duration.default(5_000),
    maxAgeMs: duration.default(60_000),
    maxMessages: count.max(100_000).default(1_000),
    maxCharacters: count.default(100_000),
    maxOpen: count.max(100_000).default(10_000),
    maxOpenBytes: count.default(64 * 2 ** 20),
    rememberMs: duration.default(600_000),
    // A document's state has to fit one Kafka record.
    rememberCharacters: z.int().min(0).max(100_000).default(20_000),
    maxRemembered: count.default(100_000),
  }).prefault({}),
  fields: z.strictObject({
    id: path.default("docId"),
    text: path.default("text"),
    seq: path.default("seq"),
    last: path.default("last"),
    meta: path.default("meta"),
    texts: z.array(path).min(1).optional(),
  }).prefault({}),
  offsets: z.enum(OFFSET_UNITS).default("utf16"),
  emit: z.enum(EVENT_KINDS).default("document"),
  omit: z.array(z.enum(OMISSIONS)).default([]),
  articles: z.boolean().optional(),
  language: language.optional(),
  languages: z.array(language).min(1).optional(),
  onlyWatched: z.boolean().default(false),
  passHeaders: z.array(z.string().min(1)).default([]),
});

export type EventSettings = z.output<typeof eventSettingsSchema>;
export type WindowSettings = EventSettings["window"];
export type FieldSettings = EventSettings["fields"];

/** Fills in defaults, or throws a `UsageError` that names each wrong setting of `what`. */
export function checkSettings<T>(schema: z.ZodType<T>, options: unknown, what: string): T {
  const result = schema.safeParse(options);
  if (result.success) return result.data;
  throw new UsageError(`wrong ${what} settings: ${describeIssues(result.error)}`);
}

/** Refuses settings that would drop every event. */
export function checkFilters(
  { onlyWatched, emit, omit }: EventSettings,
  tagger?: { watch?: unknown },
): void {
  if (emit === "entity" && omit.includes("entities")) {
    throw new UsageError("--emit entity and --omit entities leave nothing to publish");
  }
  if (onlyWatched && !tagger?.watch) throw new UsageError("--only-watched needs --watch FILE");
}

export function describeIssues(error: z.ZodError): string {
  return error.issues.slice(0, 5)
    .map(({ path, message }) => (path.length ? `${path.join(".")}: ${message}` : message))
    .join("; ");
}
