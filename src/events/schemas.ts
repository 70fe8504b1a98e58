import { z } from "../deps/zod.ts";
import { USUAL_SHAPE } from "../files/article_shapes.ts";
import {
  deadLetterSchema,
  documentEventSchema,
  entityEventSchema,
  retractionEventSchema,
} from "./events.ts";
import { messageSchema } from "./message.ts";

export { deadLetterSchema, documentEventSchema, entityEventSchema, retractionEventSchema };

const ID_FIELDS = USUAL_SHAPE.id;
const TEXT_FIELDS = [USUAL_SHAPE.title, USUAL_SHAPE.summary, USUAL_SHAPE.body];

const id = z.union([z.string(), z.int()]).nullish();
const text = z.union([z.string(), z.array(z.string())]).nullish();

const articleSchema = z.looseObject({
  ...Object.fromEntries(ID_FIELDS.map((name) => [name, id])),
  ...Object.fromEntries(TEXT_FIELDS.flat().map((name) => [name, text])),
}).describe(
  `A whole article. Its id is the first there is of ${ID_FIELDS.join(", ")}. Its texts are ` +
    `${TEXT_FIELDS.map((names) => names.join(" or ")).join("; ")}. Other fields go into meta.`,
);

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
    "article.json": convert("article", articleSchema),
    "document-event.json": convert("document event", documentEventSchema),
    "entity-event.json": convert("entity event", entityEventSchema),
    "retraction-event.json": convert("retraction event", retractionEventSchema),
    "dead-letter.json": convert("dead letter", deadLetterSchema),
  };
}
