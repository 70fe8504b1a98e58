import manifest from "../../deno.json" with { type: "json" };
import { z } from "../deps/zod.ts";
import { jsonSchemas } from "../events/schemas.ts";
import { ERROR_STATUSES } from "../server/http_error.ts";
import { errorSchema, FALLBACK_ID, MAX_ITEMS, tagQuerySchema } from "./schemas.ts";

const ref = (name: string) => ({ $ref: `#/components/schemas/${name}` });

/** The API's description in OpenAPI 3.1, whose schemas are plain JSON Schema. */
export function openApi({ maxBytes, hasToken }: { maxBytes: number; hasToken: boolean }): object {
  const formats = jsonSchemas();
  const schemas = {
    Message: formats["message.json"],
    Article: formats["article.json"],
    Event: formats["document-event.json"],
    Error: z.toJSONSchema(errorSchema, { io: "input" }),
  };
  const query = z.toJSONSchema(tagQuerySchema).properties!;
  const input = { anyOf: [ref("Message"), ref("Article")] };
  const open = { security: [] };
  return {
    openapi: "3.1.0",
    info: {
      title: "docl",
      version: manifest.version,
      description: "Finds the people, organisations and places in news.",
    },
    security: hasToken ? [{ token: [] }] : [],
    paths: {
      "/v1/tag": {
        post: {
          operationId: "tag",
          summary: "Tag a message or an article, or an array of them",
          description: `Each is a whole document, named "${FALLBACK_ID}" if it has no id. ` +
            `The body may have up to ${maxBytes} bytes. If one item is wrong, none is tagged.`,
          parameters: Object.entries(query).map(([name, schema]) => ({
            name,
            in: "query",
            schema,
          })),
          requestBody: {
            required: true,
            content: {
              "application/json": {
                schema: {
                  anyOf: [...input.anyOf, { type: "array", items: input, maxItems: MAX_ITEMS }],
                },
                example: { text: "Mara Okafor flew to Lisbon." },
              },
            },
          },
          responses: {
            200: json("Its event, or for an array, their events in the same order.", {
              oneOf: [ref("Event"), { type: "array", items: ref("Event") }],
            }),
            ...errorResponses(),
          },
        },
      },
      "/healthz": textPage("health", "Whether the process is alive", open),
      "/readyz": textPage("ready", "Whether it takes requests", open),
      "/metrics": textPage("metrics", "Metrics in Prometheus's text format"),
    },
    components: {
      schemas: Object.fromEntries(
        Object.entries(schemas).map(([name, schema]) => [name, { ...schema, $schema: undefined }]),
      ),
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
    },
  };
}

function json(description: string, schema: object): object {
  return { description, content: { "application/json": { schema } } };
}

function errorResponses(): Record<number, object> {
  const codes = Map.groupBy(Object.entries(ERROR_STATUSES), ([, status]) => status);
  const retryAfter = { description: "Seconds to wait.", schema: { type: "integer" } };
  return Object.fromEntries(Array.from(codes, ([status, group]) => [status, {
    ...json(`An error, with the code ${group.map(([code]) => code).join(", ")}.`, ref("Error")),
    ...status === ERROR_STATUSES.busy && { headers: { "Retry-After": retryAfter } },
  }]));
}

function textPage(operationId: string, summary: string, more: object = {}): object {
  const content = { "text/plain": { schema: { type: "string" } } };
  return {
    get: { operationId, summary, responses: { 200: { description: "OK", content } }, ...more },
  };
}
