// A part's way to a Worker and back. Its text goes there once, and its events come back as bytes.

import type { DocumentInput, TaggedDocument } from "../document/document.ts";
import type { OffsetUnit } from "../text/offsets.ts";
import { idAfter } from "./archived.ts";
import { asText, type Bytes } from "./codec.ts";
import { documentEvent, entityEvents, type Part } from "./document_event.ts";
import type { DocumentEvent, PipelineEvent, PublishedEvent } from "./events.ts";
import { parseJson } from "./json.ts";
import { type Omission, omitting } from "./omit.ts";

/** Which events a part gives. */
export interface EventView {
  /** The unit of entities' offsets. */
  offsets: OffsetUnit;
  /** One event for the part, or for each of its entities. */
  emit: "document" | "entity";
  /** Only those that have a watched group. */
  onlyWatched: boolean;
  /** The parts that they leave out. */
  omit?: Omission[];
}

/** A part of a document, as a tagger is given it. */
export interface PartInput extends DocumentInput, EventView {
  /** All else that its events say, as JSON: a structured clone has no exact 64-bit numbers. */
  header: string;
}

/** What a tagger makes of a part. */
export interface TaggedPart {
  /** The JSON of each event to publish, in UTF-8. */
  events: Uint8Array<ArrayBuffer>[];
  /** ISO 639-1, where the text tells. */
  language?: string;
  /** How many entities it has. */
  entities: number;
  /** How many of them stage 2 decided. */
  refined: number;
}

/** What a pipeline needs of a tagger. */
export interface DocumentTagger {
  /** The model's name and a hash of all that decides its results, such as `news-en@1f3a9c`. */
  readonly model: string;
  /** How many documents to have in flight to keep the tagger busy. */
  readonly concurrency: number;
  /**
   * The result depends on the input alone. Rejects with a `DocumentError` when this part is at
   * fault; any other rejection means that the tagger cannot go on.
   */
  tagPart(part: PartInput): Promise<TaggedPart>;
}

export function partInput(
  { messages, earlier, ...rest }: Part,
  { offsets, emit, onlyWatched, omit, language, languages }:
    & EventView
    & Pick<DocumentInput, "language" | "languages">,
): PartInput {
  const passages = messages.map(({ seq, text, tokens, field }) =>
    tokens ? { seq, text, tokens } : field ? { seq, text, field } : { seq, text }
  );
  const written = messages
    .map(({ meta, record: { position, timestamp } }) => ({
      meta,
      record: { position, timestamp },
    }));
  const header = JSON.stringify({ ...rest, messages: written });
  return { passages, earlier, language, languages, header, offsets, emit, onlyWatched, omit };
}

export function serialiseEvents(
  input: PartInput,
  found: TaggedDocument,
  model: string,
): TaggedPart {
  const { passages, earlier = [], offsets, omit = [] } = input;
  const part = parseJson(input.header) as Part;
  part.messages = part.messages.map((written, i) => Object.assign(written, passages[i]));
  part.earlier = earlier;
  const { language, entities } = found;
  const event = omitting(documentEvent(part, found, { model, offsets }), omit);
  if (part.archived) event.id = idAfter(part.archived, event);
  return {
    events: emitted(event, input).map(encodeEvent),
    language,
    entities: entities.length,
    refined: entities.reduce((sum, { stage }) => sum + Number(stage === "refined"), 0),
  };
}

const encoder = new TextEncoder();

export function encodeEvent(event: PipelineEvent): Uint8Array<ArrayBuffer> {
  return encoder.encode(JSON.stringify(event));
}

export function decodeEvent(bytes: Bytes): PublishedEvent {
  return parseJson(asText(bytes)) as PublishedEvent;
}

function emitted(event: DocumentEvent, { emit, onlyWatched }: EventView): PipelineEvent[] {
  if (onlyWatched && !event.groups.some(({ watched }) => watched !== undefined)) return [];
  if (emit === "document") return [event];
  return entityEvents(event).filter(({ group }) => !onlyWatched || group?.watched !== undefined);
}
