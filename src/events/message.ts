import { z } from "../deps/zod.ts";
import type { Passage } from "../document/document.ts";
import { checkText } from "./check_text.ts";
import { Refusal } from "./codec.ts";
import { type JsonObject, shown, valueAt, withoutBigInts } from "./json.ts";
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
  /** A field that has text too, and is not tagged. */
  unread?: string;
}

/** Where a message keeps its fields: names or dotted paths. */
export type FieldPaths = Record<"id" | "text" | "seq" | "last" | "meta", string>;

export const USUAL_FIELDS: FieldPaths = {
  id: "docId",
  text: "text",
  seq: "seq",
  last: "last",
  meta: "meta",
};

const ID = `a string of 1 to ${MAX_ID_LENGTH} characters with no NUL, or a whole number below 2^53`;
const SEQ = `a whole number from 0 to ${MAX_SEQ}`;
const TOKENS = "an array of strings, none of them empty";

/** Each error's text completes the sentence "This field must be …". */
export const messageSchema = z.object({
  docId: z.union([z.string().min(1, ID).max(MAX_ID_LENGTH, ID).refine(hasNoNul, ID), z.int(ID)], ID)
    .nullish()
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

function hasNoNul(id: string): boolean {
  return !id.includes("\0");
}

function areTokens(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((token) => typeof token === "string" && token !== "");
}

/** Reads an object as a message of the document `id`, which is not yet checked. */
export function readMessage(
  json: JsonObject,
  id: unknown,
  fields: FieldPaths,
): CheckedMessage | Refusal {
  const found = {
    docId: id,
    text: valueAt(json, fields.text),
    tokens: json.tokens,
    seq: valueAt(json, fields.seq),
    last: valueAt(json, fields.last),
  };
  if (found.docId instanceof Refusal) {
    return new Refusal("encoding", `there is no "${fields.id}", and ${found.docId.reason}`);
  }
  // A schema vouches for its 64-bit number. One in JSON has often been rounded by its sender.
  if (typeof found.docId === "bigint") found.docId = String(found.docId);
  // Feeds made from XML or CSV give every number as text.
  if (typeof found.seq === "string" && /^\d{1,9}$/.test(found.seq)) found.seq = Number(found.seq);
  // Beside a text, `tokens` may be anything of the sender's own, such as a count.
  if (found.text != null && !(areTokens(found.tokens) && found.tokens.join(" ") === found.text)) {
    found.tokens = undefined;
  }

  const result = messageSchema.safeParse(found);
  if (!result.success) {
    const { path, message } = result.error.issues[0];
    const field = path[0] as keyof typeof found;
    const name = { ...fields, docId: fields.id, tokens: "tokens" }[field];
    return new Refusal(
      "invalid-message",
      `"${name}" must be ${message}, not ${shown(found[field])}`,
      field === "docId" || found.docId == null ? undefined : String(found.docId),
    );
  }
  const { docId, text, seq, last } = result.data;
  const tokens = (result.data.tokens ?? undefined) as string[] | undefined;
  if (docId == null) {
    return new Refusal("invalid-message", `there is no "${fields.id}" to name the document`);
  }
  if (text == null && !tokens) {
    const reason = `there is neither "${fields.text}" nor "tokens"`;
    return new Refusal("invalid-message", reason, String(docId));
  }
  return (text && checkText(text, fields.text, String(docId))) || {
    docId: String(docId),
    text: text ?? tokens!.join(" "),
    tokens,
    seq: seq ?? undefined,
    last: last ?? false,
    meta: withoutBigInts(valueAt(json, fields.meta)) ?? undefined,
  };
}
