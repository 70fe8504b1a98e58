// Writes schemas/*.json from the zod schemas.
import { jsonSchemas } from "../src/events/schemas.ts";

for (const [name, schema] of Object.entries(jsonSchemas())) {
  const file = new URL(`../schemas/${name}`, import.meta.url);
  await Deno.writeTextFile(file, `${JSON.stringify(schema, null, 2)}\n`);
}
