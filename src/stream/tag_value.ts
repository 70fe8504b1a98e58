import { Refusal } from "../events/codec.ts";
import type { DocumentEvent } from "../events/events.ts";
import { readValue } from "../events/parse_record.ts";
import { archivedPart, wholePart } from "./assembler.ts";
import type { Tagging } from "./tag_part.ts";
import { tagPart } from "./tag_part.ts";
import type { ClosedPart } from "./window.ts";

/**
 * Takes one message or article, as `parseJson` gives it, for a whole document. There is no window:
 * `last` has no effect. `fallbackId` names a document that has no id of its own.
 */
export function partOfValue(
  value: unknown,
  { settings, fallbackId }: { settings: Tagging["settings"]; fallbackId?: string },
): ClosedPart | Refusal {
  const content = readValue(value, {
    fields: settings.fields,
    articles: settings.articles,
    fallbackId: fallbackId === undefined ? undefined : () => fallbackId,
    isAlone: true,
  });
  if (content instanceof Refusal) return content;
  if (content === null || "retracted" in content) {
    return new Refusal("invalid-message", "the record withdraws a document, so it has no text");
  }
  const record = { offset: 0, position: { index: 0 }, value: "", content };
  if ("archived" in content) {
    if (!content.chunk) return archivedPart([{ ...record, content }]);
    return new Refusal("invalid-message", "this is a chunk of an event; docl tag joins those");
  }
  if ("passages" in content) return wholePart(content, record);
  const { docId, seq = 0, text, tokens, meta } = content;
  return wholePart({ docId, passages: [{ seq, text, tokens, meta }] }, record);
}

/** The event of one message or article, or why there is none. */
export async function tagValue(
  value: unknown,
  options: Tagging & { fallbackId?: string },
): Promise<DocumentEvent | Refusal> {
  const part = partOfValue(value, options);
  return part instanceof Refusal ? part : await tagPart(part, options);
}
