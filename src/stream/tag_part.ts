import { DocumentError, type DocumentTagger, type TaggedDocument } from "../document/document.ts";
import { Refusal } from "../events/codec.ts";
import { documentEvent, entityEvents } from "../events/document_event.ts";
import type { DocumentEvent, PipelineEvent } from "../events/events.ts";
import { languageOf } from "./language.ts";
import { listMissing } from "./seq_set.ts";
import type { EventSettings } from "./settings.ts";
import { analyseAnyLength } from "./slices.ts";
import type { ClosedPart } from "./window.ts";

export interface Tagging {
  tagger: DocumentTagger;
  settings: EventSettings;
}

/** A part's event, or a refusal if it makes the model fail. */
export async function tagPart(
  part: ClosedPart,
  { tagger, settings }: Tagging,
): Promise<DocumentEvent | Refusal> {
  const { languages, offsets } = settings;
  const pending = languageOf([...part.earlier, ...part.messages]);
  const language = pending instanceof Promise ? await pending : pending;
  const skipped = language && languages && !languages.includes(language) ? "language" : undefined;
  const found = skipped ? { entities: [], groups: [] } : await analyse(part, tagger);
  if (found instanceof DocumentError) {
    const reason = `the model failed on this part of the document: ${found.message}`;
    return new Refusal("model-failed", reason, part.docId);
  }
  const findings = { missing: listMissing(part.gaps), language, skipped, ...found } as const;
  return documentEvent(part, findings, { model: tagger.model, offsets });
}

/** What is published of a part's event. */
export function emitted(
  event: DocumentEvent,
  { emit, onlyWatched }: EventSettings,
): PipelineEvent[] {
  if (onlyWatched && !event.groups.some(({ watched }) => watched !== undefined)) return [];
  if (emit === "document") return [event];
  return entityEvents(event).filter(({ group }) => !onlyWatched || group?.watched !== undefined);
}

async function analyse(
  { messages, earlier }: Pick<ClosedPart, "messages" | "earlier">,
  tagger: DocumentTagger,
): Promise<TaggedDocument | DocumentError> {
  const passages = messages.map(({ seq, text, tokens, field }) =>
    tokens ? { seq, text, tokens } : field ? { seq, text, field } : { seq, text }
  );
  try {
    return await analyseAnyLength(
      tagger,
      earlier.length > 0 ? { passages, earlier } : { passages },
    );
  } catch (error) {
    if (!(error instanceof DocumentError)) throw error;
    // The fault may lie in an earlier part, which would otherwise take all later ones with it.
    return earlier.length > 0 ? await analyse({ messages, earlier: [] }, tagger) : error;
  }
}
