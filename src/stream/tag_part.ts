import { DocumentError, type DocumentTagger, type Entity } from "../document/document.ts";
import { groupMentions } from "../entities/groups.ts";
import { Refusal } from "../events/codec.ts";
import { documentEvent, entityEvents } from "../events/document_event.ts";
import type { DocumentEvent, PipelineEvent } from "../events/events.ts";
import { listMissing } from "./seq_set.ts";
import type { EventSettings } from "./settings.ts";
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
  const entities = await findEntities(part, tagger);
  if (entities instanceof DocumentError) {
    const reason = `the model failed on this part of the document: ${entities.message}`;
    return new Refusal("model-failed", reason, part.docId);
  }
  const findings = { missing: listMissing(part.gaps), entities, groups: groupMentions(entities) };
  return documentEvent(part, findings, { model: tagger.model, offsets: settings.offsets });
}

/** What is published of a part's event. */
export function emitted(event: DocumentEvent, { emit }: EventSettings): PipelineEvent[] {
  return emit === "entity" ? entityEvents(event) : [event];
}

async function findEntities(
  part: Pick<ClosedPart, "messages" | "earlier">,
  tagger: DocumentTagger,
): Promise<Entity[] | DocumentError> {
  const { messages, earlier } = part;
  const passages = messages
    .map(({ seq, text, tokens }) => (tokens ? { seq, text, tokens } : { seq, text }));
  try {
    return await tagger.tagDocument(earlier.length > 0 ? { passages, earlier } : { passages });
  } catch (error) {
    if (!(error instanceof DocumentError)) throw error;
    // The fault may lie in an earlier part, which would otherwise take all later ones with it.
    return earlier.length > 0 ? await findEntities({ messages, earlier: [] }, tagger) : error;
  }
}
