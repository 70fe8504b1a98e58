import type { z } from "../../deps/zod.ts";
import type { Doc } from "../doc.ts";

/** A stage that adds a field to events. It runs last, also on a document that no model reads. */
export interface FieldStage<T> {
  /** The event's type, JSON Schema and Avro schema get the field from this. */
  schema: z.ZodType<T>;
  of(doc: Doc): T | undefined;
}
