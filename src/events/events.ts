// What a pipeline publishes. The types, the JSON Schemas and the API's description all come from here.
import { z } from "../deps/zod.ts";
import type { Entity } from "../document/document.ts";
import type { Link, MentionGroup, WatchMatch } from "../document/group.ts";
import { ROLES } from "../document/roles.ts";
import { fieldSchemas } from "../entities/event_fields.ts";
import { OFFSET_UNITS } from "../text/offsets.ts";
import { CLOSING_REASONS, DEAD_LETTER_CODES } from "./codes.ts";

const natural = z.int().min(0);
const share = z.number().min(0).max(1);
const flag = (description: string) => z.literal(true).optional().describe(description);

/** A string and not an enumeration, so that a later version's values pass a consumer's check. */
function openSet<const T extends string>(values: readonly T[], description: string): z.ZodType<T> {
  const schema = z.string().meta({
    description: `${description} Expect new values.`,
    examples: values,
  });
  return schema as z.ZodType<string> as z.ZodType<T>;
}

const span = {
  seq: natural.describe("The message that the offsets point into."),
  start: natural.describe("Where the stretch starts, in the unit that offsets names."),
  end: natural.describe("Where it ends, exclusive."),
};

const entity = z.object({
  text: z.string().describe("The message's text from start to end."),
  type: z.string().describe("PER, ORG, LOC or MISC in the default model."),
  ...span,
  confidence: share.describe("The probability that span and type are right."),
  uncertainty: z.number().min(0).describe("The largest entropy of its tokens' drafts, in nats."),
  stage: openSet(["draft", "refined"], "Whether stage 2 decided any of its tokens."),
  draftType: z.string().optional().describe("The draft's type, or O, where stage 2 changed it."),
  tier: openSet(["fast", "accurate"], "In a cascade, the model that decided it.").optional(),
  source: openSet(["names", "watchlist", "rule"], "Set when it does not come from the model.")
    .optional(),
  evidence: z.array(z.object({ ...span, draftType: z.string(), weight: z.number() })).optional()
    .describe("The other occurrences that the memory read, when they were asked for."),
  textOmitted: flag("The entity alone was too large for the broker, so its text is empty."),
}) satisfies z.ZodType<Entity>;

const link = z.object({
  name: z.string().describe("Its name in the knowledge base."),
  kind: z.string().describe("What it is, such as country or company. Expect new values."),
  wikidata: z.string().optional(),
  geonames: natural.optional(),
  country: z.string().optional().describe("ISO 3166-1 alpha-2."),
  lat: z.number().optional(),
  lon: z.number().optional(),
  ticker: z.string().optional(),
  cik: natural.optional().describe("The company's number at the SEC."),
  confidence: share.describe("How likely the match is."),
  wikipedia: z.string().optional().describe("The title of its article in English Wikipedia."),
  description: z.string().optional().describe("Who or what it is, in a few words of English."),
}) satisfies z.ZodType<Link>;

/** `id` and `salience` are optional only because events of release 0.1 have neither. */
const thing = z.object({
  name: z.string().describe("The fullest name among its mentions."),
  type: z.string(),
  count: natural.describe("How many mentions it has."),
  id: z.string().optional().describe("The same in every document that names the same thing."),
  salience: share.optional().describe("How much the document is about it."),
  via: openSet(["nationality", "compound"], "Set where its mentions only refer to the thing.")
    .optional(),
  watched: z.string().optional().describe("The id of the first of its matches."),
  link: link.optional().describe("What the knowledge base has on it."),
});

const watchMatch = z.object({
  id: z.string().describe("The entry's id in the watchlist."),
  score: share.describe("How sure the match is."),
  by: z.string().describe("The reason, such as name, spelling or link. Expect new values."),
}) satisfies z.ZodType<WatchMatch>;

/** Avro wants later fields last, in a document's groups as in an entity's. */
const laterFields = {
  role: openSet(ROLES, "What the type stands for, whatever the model calls it.").optional(),
  nameId: z.string().optional().describe("The name: id of its name, linked or not."),
  matches: z.array(watchMatch).optional().describe("The watchlist's entries, the best first."),
};

const group = thing.extend({
  first: natural.describe("The index in entities of its first mention."),
  mentions: z.array(natural).describe("The indices in entities of all its mentions."),
  ...laterFields,
});

const header = z.object({
  schema: z.literal(1),
  id: z.string().describe("A hash of the docId, the part's messages and their positions."),
  docId: z.string(),
  part: natural.describe("Which of the document's parts this is."),
  closedBy: openSet(CLOSING_REASONS, "Why the part was published."),
  missing: z.array(natural).describe("Each seq below the document's highest that has not come."),
  missingCount: natural.optional()
    .describe("How many gaps there are, when missing lists only the first 100."),
  model: z.string().describe("The model's name and a hash of all that decides its results."),
  offsets: z.enum(OFFSET_UNITS).describe("The unit of start and end."),
  language: z.string().optional().describe("ISO 639-1. Absent when the text does not tell."),
  time: z.string().optional().describe("The timestamp of the latest Kafka record, in ISO 8601."),
  chunk: z.object({ index: natural, count: natural }).optional()
    .describe("Set when the event was too large for the broker, and went out in pieces."),
  ...fieldSchemas,
  published: z.string().optional()
    .describe("The article's own time from its meta, in ISO 8601. It may be a date alone."),
  origin: z.string().optional()
    .describe("Where an archived event was tagged again, the id that it had in the first run."),
  retaggedAt: z.string().optional().describe("When that was, in ISO 8601."),
});

const meta = (description: string) => ({
  meta: z.unknown().optional().describe(description),
  metaOmitted: flag("The meta was left out on request, or for its size."),
});
const field = z.string().optional().describe("The article's field that the text is from.");

const message = z.object({
  seq: natural,
  field,
  text: z.string().optional().describe("Untouched. Absent only with textOmitted."),
  textOmitted: flag("The text was left out on request, or for its size."),
  ...meta("What the message had under meta."),
});

export const documentEventSchema = header.extend({
  kind: z.literal("document"),
  skipped: openSet(["language"], "Why the text was not tagged.").optional(),
  ...meta("An article's other fields."),
  messages: z.array(message).describe("By seq."),
  entities: z.array(entity).describe("In reading order."),
  groups: z.array(group as z.ZodType<MentionGroup>)
    .describe("Which entities name the same thing."),
  entitiesOmitted: flag("The entities were left out on request. The groups are as with them."),
});

export const entityEventSchema = header.extend({
  kind: z.literal("entity"),
  entity,
  group: (thing.extend(laterFields) as z.ZodType<Omit<MentionGroup, "first" | "mentions">>)
    .optional()
    .describe("The entity's group, without the indices."),
  field,
  ...meta("The meta of the entity's message or article."),
});

export const retractionEventSchema = header.extend({ kind: z.literal("retraction") });

export const deadLetterSchema = z.object({
  schema: z.literal(1),
  kind: z.literal("dead-letter"),
  code: openSet(DEAD_LETTER_CODES, "What was wrong, for programs."),
  reason: z.string().describe("What was wrong, for people."),
  position: z.object({
    topic: z.string(),
    partition: natural,
    offset: natural,
    file: z.string().describe("A path, or - for standard input."),
    line: natural.describe("From 1."),
    index: natural.describe("The place among the messages of a file or an iterable, from 0."),
  }).partial().describe("Where the message is: in Kafka, in a file, or in an iterable."),
  docId: z.string().optional(),
  key: z.string().optional().describe("The record's key in base64."),
  bytes: z.string().describe("The message in base64."),
  truncated: flag("Only the start of bytes or key is here."),
});

/** @internal Keeps zod's own types out of the module's documentation. */
interface Inferred {
  header: z.infer<typeof header>;
  document: z.infer<typeof documentEventSchema>;
  entity: z.infer<typeof entityEventSchema>;
  retraction: z.infer<typeof retractionEventSchema>;
  deadLetter: z.infer<typeof deadLetterSchema>;
}

/** The fields that all kinds of event share. */
export type EventHeader = Inferred["header"];
/** One part of a document, or one version of an article, with its entities. */
export type DocumentEvent = Inferred["document"];
/** One entity, published in place of document events with `emit: "entity"`. */
export type EntityEvent = Inferred["entity"];
/** A document was withdrawn. */
export type RetractionEvent = Inferred["retraction"];
/** What a pipeline makes of a record. */
export type PipelineEvent = DocumentEvent | EntityEvent | RetractionEvent;
/** What a pipeline hands to a transport. */
export type PublishedEvent = PipelineEvent;
/** A message, as its event carries it. */
export type EventMessage = DocumentEvent["messages"][number];
/** An entity, with offsets in its event's unit. */
export type EventEntity = EntityEvent["entity"];
/** Why a part was published. Later versions may add reasons. */
export type ClosingReason = EventHeader["closedBy"];
/** A message that could not be used. */
export type DeadLetter = Inferred["deadLetter"];
/** What was wrong with a message. Later versions may add codes. */
export type DeadLetterCode = DeadLetter["code"];
/** Where a record is in its source: in Kafka, in a file, or in an iterable. */
export type Position = DeadLetter["position"];
