import type { z } from "../deps/zod.ts";
import type { Doc } from "./doc.ts";
import * as stages from "./fields/mod.ts";

type Schemas = {
  -readonly [Field in keyof typeof stages]: z.ZodOptional<typeof stages[Field]["schema"]>;
};

const STAGES = Object.entries(stages);

/** Optional, since the events of an earlier release lack a later stage's field. */
export const fieldSchemas = Object.fromEntries(
  STAGES.map(([field, { schema }]) => [field, schema.optional()]),
) as Schemas;

export function fieldsOf(doc: Doc): Partial<z.infer<z.ZodObject<Schemas>>> {
  return Object.fromEntries(STAGES.map(([field, stage]) => [field, stage.of(doc)]));
}
