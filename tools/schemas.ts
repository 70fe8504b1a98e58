// Writes schemas/ from the zod schemas.
import { EVENT_SCHEMA } from "../src/events/registry/avro_events.ts";
import { jsonSchemas } from "../src/events/schemas.ts";

for (const [name, schema] of Object.entries({ ...jsonSchemas(), "event.avsc": EVENT_SCHEMA })) {
  const file = new URL(`../schemas/${name}`, import.meta.url);
  await Deno.writeTextFile(file, `${JSON.stringify(schema, null, 2)}\n`);
}
