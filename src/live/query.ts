import { z } from "../deps/zod.ts";
import { LENGTHS, LIMIT, MAX_LENGTH, MAX_SEARCH_LENGTH } from "./browser/limits.ts";
import { REGIONS } from "./browser/regions.ts";

const number = z.coerce.number<string>();
const length = (usual: number) => number.int().min(1).max(MAX_LENGTH).default(usual);
const kind = z.string().optional();

/** What the page asks for. */
export const querySchema = z.strictObject({
  /** In minutes. */
  span: z.literal("all").or(number.positive()).optional(),
  search: z.string().max(MAX_SEARCH_LENGTH).optional(),
  language: z.string().optional(),
  watched: z.stringbool().optional(),

  /** Lists the stories that name the entry with this id, by salience. */
  entity: z.string().optional(),
  limit: length(LIMIT),
  /** Leaves later arrivals out of the list, so that it stays still while it is being read. */
  upTo: number.int().optional(),
  /** The `docId` of the article being read, which is listed even if it no longer matches. */
  reading: z.string().optional(),

  region: z.enum(Object.keys(REGIONS)).default("World"),
  /** Each narrows its category's rankings to one `link.kind`. */
  people: kind,
  organisations: kind,
  places: kind,
  top: length(LENGTHS.top),
  rising: length(LENGTHS.rising),
  starred: length(LENGTHS.starred),
  regional: length(LENGTHS.regional),
});

export type Query = z.output<typeof querySchema>;
