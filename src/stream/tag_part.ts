import { DocumentError, type DocumentTagger, type Entity } from "../document/document.ts";
import { deadLetter } from "../events/dead_letter.ts";
import { documentEvent, entityEvents } from "../events/document_event.ts";
import type { DeadLetter, PipelineEvent } from "../events/events.ts";
import { Refusal } from "../events/parse_record.ts";
import { listMissing } from "./seq_set.ts";
import type { EventSettings } from "./settings.ts";
import type { ClosedPart } from "./window.ts";

export interface TaggedResult {
  events: PipelineEvent[];
  deadLetters: DeadLetter[];
  /** Absent when the model failed. */
  entities?: Entity[];
}

/** Tags a part. If it makes the model fail, each of its messages becomes a dead letter. */
export async function tagPart(
  part: ClosedPart,
  { tagger, settings }: { tagger: DocumentTagger; settings: EventSettings },
): Promise<TaggedResult> {
  const entities = await findEntities(part, tagger);
  if (entities instanceof DocumentError) {
    const reason = `the model failed on this part of the document: ${entities.message}`;
    const why = new Refusal("model-failed", reason, part.docId);
    const deadLetters = part.messages
      .map(({ record }) => deadLetter(record, why));
    return { events: [], deadLetters };
  }
  const event = documentEvent({
    ...part,
    messages: part.messages.map((held) => ({ ...held, position: held.record.position })),
    missing: listMissing(part.gaps),
    entities,
  }, { model: tagger.model, offsets: settings.offsets });
  const events = settings.emit === "entity" ? entityEvents(event) : [event];
  return { events, deadLetters: [], entities };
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
