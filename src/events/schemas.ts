import { z } from "../deps/zod.ts";
import { OFFSET_UNITS } from "../text/offsets.ts";
import { CLOSING_REASONS, DEAD_LETTER_CODES } from "./events.ts";
import type { DeadLetter, DocumentEvent, EntityEvent } from "./events.ts";
import { messageSchema } from "./message.ts";

const natural = z.int().min(0);
const flag = (description: string) => z.literal(true).optional().describe(description);

/** A string and not an enumeration, so that a later version's values pass a consumer's check. */
function openSet<T extends string>(values: readonly T[], description: string): z.ZodType<T> {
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
  type: z.string().describe("PER, ORG, LOC or MISC in the bundled model."),
  ...span,
  confidence: z.number().min(0).max(1).describe("The probability that span and type are right."),
  uncertainty: z.number().min(0).describe("The largest entropy of its tokens' drafts, in nats."),
  stage: openSet(["draft", "refined"], "Whether stage 2 decided any of its tokens."),
  draftType: z.string().optional().describe("The draft's type, or O, where stage 2 changed it."),
  tier: openSet(["fast", "accurate"], "In a cascade, the model that decided it.").optional(),
  source: openSet(["names"], "Set when it does not come from the model.").optional(),
  evidence: z.array(z.object({ ...span, draftType: z.string(), weight: z.number() })).optional()
    .describe("The other occurrences that the memory read, when they were asked for."),
  textOmitted: flag("The entity alone was too large for the broker, so its text is empty."),
});

const header = {
  schema: z.literal(1),
  id: z.string().describe("A hash of the docId, the part's messages and their positions."),
  docId: z.string(),
  part: natural.describe("Which of the document's parts this is."),
  closedBy: openSet(CLOSING_REASONS, "Why the part was published."),
  missing: z.array(natural).describe("Each seq below the document's highest that has not come."),
  model: z.string().describe("The model's name and a hash of its weights."),
  offsets: z.enum(OFFSET_UNITS).describe("The unit of start and end."),
  chunk: z.object({ index: natural, count: natural }).optional()
    .describe("Set when the event was too large for the broker, and went out in pieces."),
};

const meta = {
  meta: z.unknown().optional().describe("What the message had under meta."),
  metaOmitted: flag("The meta was too large for the broker, or to repeat for each entity."),
};

export const documentEventSchema = z.object({
  ...header,
  kind: z.literal("document"),
  messages: z.array(z.object({
    seq: natural,
    text: z.string().optional().describe("Absent only with textOmitted."),
    textOmitted: flag("The text was too large for the broker."),
    ...meta,
  })),
  entities: z.array(entity).describe("In reading order."),
  groups: z.array(z.object({
    name: z.string().describe("The fullest name among its mentions."),
    type: z.string(),
    count: natural,
    first: natural.describe("The index in entities of its first mention."),
    mentions: z.array(natural).describe("The indices in entities of all its mentions."),
  })).describe("Which entities name the same thing."),
}) satisfies z.ZodType<DocumentEvent>;

export const entityEventSchema = z.object({
  ...header,
  kind: z.literal("entity"),
  missingCount: natural.optional().describe(
    "How many gaps there are, when missing lists only the first 100.",
  ),
  entity,
  ...meta,
}) satisfies z.ZodType<EntityEvent>;

export const deadLetterSchema = z.object({
  schema: z.literal(1),
  kind: z.literal("dead-letter"),
  code: openSet(DEAD_LETTER_CODES, "What was wrong, for programs."),
  reason: z.string().describe("What was wrong, for people."),
  position: z.object({
    topic: z.string(),
    partition: natural,
    offset: natural,
    file: z.string(),
    line: natural,
    index: natural,
  }).partial().describe("Where the message is: in Kafka, in a file, or in an iterable."),
  docId: z.string().optional(),
  key: z.string().optional().describe("The record's key in base64."),
  bytes: z.string().describe("The message in base64."),
  truncated: flag("Only the start of bytes or key is here."),
}) satisfies z.ZodType<DeadLetter>;

/** The JSON Schema of each format, by file name. All of them allow fields that they do not list. */
export function jsonSchemas(): Record<string, object> {
  const convert = (title: string, schema: z.ZodType, more = {}) => ({
    title: `docl ${title}`,
    ...z.toJSONSchema(schema, { io: "input" }),
    ...more,
  });
  const has = (field: string, type: string) => ({
    required: [field],
    properties: { [field]: { type } },
  });
  return {
    "message.json": convert("message", messageSchema, {
      anyOf: [has("text", "string"), has("tokens", "array")],
    }),
    "document-event.json": convert("document event", documentEventSchema),
    "entity-event.json": convert("entity event", entityEventSchema),
    "dead-letter.json": convert("dead letter", deadLetterSchema),
  };
}
