import { z } from "../deps/zod.ts";
import {
  deadLetterSchema,
  documentEventSchema,
  entityEventSchema,
  retractionEventSchema,
} from "./events.ts";
import { messageSchema } from "./message.ts";

export { deadLetterSchema, documentEventSchema, entityEventSchema, retractionEventSchema };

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
    "retraction-event.json": convert("retraction event", retractionEventSchema),
    "dead-letter.json": convert("dead letter", deadLetterSchema),
  };
}
