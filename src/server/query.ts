import type { z } from "../deps/zod.ts";
import { HttpError } from "./http_error.ts";

/** A URL's query parameters, checked. A refusal names the one at fault. */
export function parseQuery<T>(schema: z.ZodType<T>, url: URL): T {
  const result = schema.safeParse(Object.fromEntries(url.searchParams));
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const field = issue.code === "unrecognized_keys" ? issue.keys[0] : String(issue.path[0]);
  throw new HttpError("invalid-query", `the parameter "${field}" is wrong: ${issue.message}`, {
    field,
  });
}
