import { DocumentError, TooLargeError } from "../document/document.ts";
import { Refusal } from "../events/codec.ts";
import type { DocumentEvent } from "../events/events.ts";
import {
  decodeEvent,
  type DocumentTagger,
  partInput,
  type TaggedPart,
} from "../events/serialise.ts";
import { listMissing } from "./seq_set.ts";
import type { EventSettings } from "./settings.ts";
import type { ClosedPart } from "./window.ts";

export interface Tagging {
  tagger: DocumentTagger;
  settings: EventSettings;
}

/** A part's events as JSON, or a refusal if it is too large or makes the model fail. */
export async function serialisePart(
  part: ClosedPart,
  tagging: Tagging,
): Promise<TaggedPart | Refusal> {
  const { gaps, bytes: _, ...rest } = part, { tagger, settings } = tagging;
  try {
    return await tagger.tagPart(partInput({ ...rest, ...listMissing(gaps) }, settings));
  } catch (error) {
    if (!(error instanceof DocumentError)) throw error;
    if (error instanceof TooLargeError) return new Refusal("too-large", error.message, part.docId);
    // The fault may lie in an earlier part, which would otherwise take all later ones with it.
    if (part.earlier.length > 0) return await serialisePart({ ...part, earlier: [] }, tagging);
    const reason = `the model failed on this part of the document: ${error.message}`;
    return new Refusal("model-failed", reason, part.docId);
  }
}

/** A part's one document event, whatever the settings would publish. */
export async function tagPart(
  part: ClosedPart,
  { tagger, settings }: Tagging,
): Promise<DocumentEvent | Refusal> {
  const whole = { ...settings, emit: "document", onlyWatched: false } as const;
  const tagged = await serialisePart(part, { tagger, settings: whole });
  return tagged instanceof Refusal ? tagged : decodeEvent(tagged.events[0]) as DocumentEvent;
}
