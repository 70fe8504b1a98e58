// Events in Avro. The schema is derived from the zod schemas, and committed as schemas/event.avsc.

import { z } from "../../deps/zod.ts";
import {
  documentEventSchema,
  entityEventSchema,
  type PublishedEvent,
  retractionEventSchema,
} from "../events.ts";
import { AvroOutput } from "./avro_output.ts";
import type { AvroField, AvroSchema } from "./avro_schema.ts";

type JsonSchema = z.core.JSONSchema.JSONSchema;

/** A value's type, and how a value of it is written. */
interface Mapping {
  type: AvroSchema;
  write(output: AvroOutput, value: never): void;
}

/** A record is named after its field, except for these. Readers' generated classes have the names. */
const RECORD_NAMES: Record<string, string> = {
  messages: "Message",
  entities: "Entity",
  groups: "Group",
  group: "EntityGroup",
};

const SCALARS: Record<string, Mapping> = {
  string: { type: "string", write: (output, value) => output.string(value) },
  integer: { type: "long", write: (output, value) => output.long(value) },
  number: { type: "double", write: (output, value) => output.double(value) },
  boolean: { type: "boolean", write: (output, value) => output.boolean(value) },
};

/** Avro has no type for any JSON, which `meta` is. */
const JSON_TEXT: Mapping = {
  type: "string",
  write: (output, value) => output.string(JSON.stringify(value)),
};

/** `defined` has the records that are in the schema already, which Avro wants by name. */
function mappingOf(schema: JsonSchema, field: string, defined: Set<string>): Mapping {
  if (schema.type === "object") return recordOf(schema, field, defined);
  if (schema.type === "array") {
    const item = mappingOf(schema.items as JsonSchema, field, defined);
    return {
      type: { type: "array", items: item.type },
      write(output, values: never[]) {
        if (values.length > 0) output.long(values.length);
        for (const value of values) item.write(output, value);
        output.long(0);
      },
    };
  }
  if (Number.isInteger(schema.const)) return SCALARS.integer;
  return SCALARS[String(schema.type)] ?? JSON_TEXT;
}

function recordOf(schema: JsonSchema, field: string, defined: Set<string>): Mapping {
  const name = RECORD_NAMES[field] ?? field[0].toUpperCase() + field.slice(1);
  const isNew = !defined.has(name);
  defined.add(name);
  const members = Object.entries(schema.properties as Record<string, JsonSchema>).map((
    [name, property],
  ) => ({
    name,
    doc: property.description,
    isOptional: !schema.required?.includes(name),
    ...mappingOf(property, name, defined),
  }));
  const fields = members.map(({ name, doc, isOptional, type, write }): AvroField => ({
    name,
    doc: write === JSON_TEXT.write ? `${doc ?? ""} As JSON text.`.trim() : doc,
    ...isOptional ? { type: ["null", type], default: null } : { type },
  }));
  return {
    type: isNew ? { type: "record", name, fields } : name,
    write(output, record: Record<string, never>) {
      for (const { name, isOptional, write } of members) {
        const value = record[name];
        if (isOptional) output.long(value === undefined ? 0 : 1);
        if (!isOptional || value !== undefined) write(output, value);
      }
    },
  };
}

/** One record serves all kinds, since sinks that make tables take no union at the top. */
function eventMapping(): Mapping {
  const kinds = [documentEventSchema, entityEventSchema, retractionEventSchema]
    .map((kind) => z.toJSONSchema(kind) as JsonSchema);
  const properties = Object.assign({}, ...kinds.map((kind) => kind.properties).toReversed());
  properties.kind = { type: "string", description: "document, entity or retraction." };
  const required = kinds[0].required!.filter((name) =>
    kinds.every((kind) => kind.required!.includes(name))
  );
  return recordOf({ properties, required }, "event", new Set());
}

const EVENT = eventMapping();

export const EVENT_SCHEMA: object = { namespace: "docl", ...EVENT.type as object };

/** The event's bytes, after `prefix`. */
export function writeEvent(prefix: Uint8Array, event: PublishedEvent): Uint8Array {
  const output = new AvroOutput();
  output.raw(prefix);
  EVENT.write(output, event as never);
  return output.bytes;
}
