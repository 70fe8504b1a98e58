import { z } from "../deps/zod.ts";
import { OMISSIONS } from "../events/omit.ts";
import { OFFSET_UNITS } from "../text/offsets.ts";
import { ERROR_STATUSES } from "../server/http_error.ts";

/** The most messages or articles in one request. */
export const MAX_ITEMS = 1000;

/** The `docId` of a message or article that has none. */
export const FALLBACK_ID = "text";

export const tagQuerySchema = z.strictObject({
  offsets: z.enum(OFFSET_UNITS).optional().describe(
    "The unit of start and end, if not the server's: codepoint for Python, utf8 for Go and Rust.",
  ),
  omit: z.string().regex(new RegExp(`^(?:(?:${OMISSIONS.join("|")})(?:,|$))*$`), {
    error: `expected some of ${OMISSIONS}`,
  }).optional().describe(`The parts to leave out beside the server's, such as ${OMISSIONS}.`),
});

export const errorSchema = z.object({
  error: z.object({
    code: z.string().meta({
      description: "What was wrong, for programs. Expect new values.",
      examples: Object.keys(ERROR_STATUSES),
    }),
    message: z.string().describe("What was wrong, for people."),
    field: z.string().optional()
      .describe("The field or parameter at fault, such as text, or [2].text in an array."),
  }),
});
