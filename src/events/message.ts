import { z } from "../deps/zod.ts";
import type { Passage } from "../document/document.ts";
import { MAX_ID_LENGTH, MAX_SEQ } from "./limits.ts";

/** A piece of a document, as it is sent. Unknown fields are ignored, and `null` means absent. */
export interface Message {
  /** The document. A safe integer is taken as its digits. On Kafka, the key serves without it. */
  docId?: string | number;
  /** A sentence, a paragraph or a whole article. */
  text?: string;
  /** In place of `text`: one sentence, taken exactly as split. */
  tokens?: string[];
  /** Its place in the document, from 0. By default, the next after the highest so far. */
  seq?: number;
  /** Closes the document as soon as all earlier messages are in. */
  last?: boolean;
  /** Any JSON, passed through to the event. */
  meta?: unknown;
}

/** A message that has passed every check. */
export interface CheckedMessage extends Omit<Passage, "seq"> {
  docId: string;
  seq?: number;
  last: boolean;
  meta?: unknown;
}

const ID = `a string of 1 to ${MAX_ID_LENGTH} characters, or a whole number below 2^53`;
const SEQ = `a whole number from 0 to ${MAX_SEQ}`;
const TOKENS = "an array of strings, none of them empty";

/** Each error's text completes the sentence "This field must be …". */
export const messageSchema = z.object({
  docId: z.union([z.string().min(1, ID).max(MAX_ID_LENGTH, ID), z.int(ID)], ID).nullish()
    .describe("The document. On Kafka, the record's key serves when this is absent."),
  text: z.string("a string").nullish()
    .describe("A sentence, a paragraph or a whole article."),
  // One check for the whole array, so that a million wrong tokens make one issue.
  tokens: z.array(z.unknown(), TOKENS).refine(areTokens, TOKENS)
    .meta({ items: { type: "string", minLength: 1 } }).nullish()
    .describe("In place of text: one sentence, taken exactly as split."),
  seq: z.int(SEQ).min(0, SEQ).max(MAX_SEQ, SEQ).nullish()
    .describe("The place in the document. By default, the next after the highest so far."),
  last: z.boolean("true or false").nullish()
    .describe("Closes the document as soon as all earlier messages are in."),
  meta: z.unknown().optional().describe("Passed through to the event."),
});

export function areTokens(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((token) => typeof token === "string" && token !== "");
}
