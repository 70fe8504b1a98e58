import type { Entity, Passage, Span } from "../document/document.ts";
import { groupMentions } from "../entities/groups.ts";
import { offsetConverter, type OffsetUnit } from "../text/offsets.ts";
import type { ClosingReason, DocumentEvent, EntityEvent, Position } from "./events.ts";
import { hashOf } from "./hash.ts";

/** A tagged part. What is left out is as for a whole document that came in one piece. */
export interface TaggedPart {
  docId: string;
  /** By `seq`. */
  messages: (Passage & { meta?: unknown; position?: Position })[];
  /** With UTF-16 offsets. */
  entities: Entity[];
  /** The passages that entities' evidence may also point into. */
  earlier?: Passage[];
  part?: number;
  closedBy?: ClosingReason;
  missing?: number[];
}

export function documentEvent(
  { docId, messages, entities, earlier = [], part = 0, closedBy = "last", missing = [] }:
    TaggedPart,
  { model, offsets = "utf16" }: { model: string; offsets?: OffsetUnit },
): DocumentEvent {
  return {
    schema: 1,
    kind: "document",
    id: hashOf([docId, messages.map(({ seq, text, position }) => [seq, text, placeOf(position)])]),
    docId,
    part,
    closedBy,
    missing,
    model,
    offsets,
    messages: messages.map(({ seq, text, meta }) =>
      meta === undefined ? { seq, text } : { seq, text, meta }
    ),
    entities: inUnit(entities, [...earlier, ...messages], offsets),
    groups: groupMentions(entities),
  };
}

/** A file's path is left out, so that its events have the same ids wherever it lies. */
function placeOf({ topic, partition, offset, line, index }: Position = {}): unknown {
  return topic === undefined ? index ?? line : [topic, partition, offset];
}

export function inUnit(entities: Entity[], passages: Passage[], unit: OffsetUnit): Entity[] {
  if (unit === "utf16") return entities;
  const texts = new Map(passages.map(({ seq, text }) => [seq, text]));
  const converters = new Map<number, (offset: number) => number>();
  function convert<T extends Span>(span: T): T {
    let at = converters.get(span.seq);
    if (!at) converters.set(span.seq, at = offsetConverter(texts.get(span.seq)!, unit));
    return { ...span, start: at(span.start), end: at(span.end) };
  }
  return entities.map((entity) => ({
    ...convert(entity),
    ...(entity.evidence && { evidence: entity.evidence.map(convert) }),
  }));
}

/** Each entity's event repeats these, so without bounds a small message could fill a topic. */
const MOST_GAPS_REPEATED = 100;
const MOST_META_REPEATED = 16 * 2 ** 20;

/** The events that stand for `event` with `emit: "entity"`. */
export function entityEvents(event: DocumentEvent): EntityEvent[] {
  const { messages, entities, groups: _, ...whole } = event;
  const header = event.missing.length <= MOST_GAPS_REPEATED ? whole : {
    ...whole,
    missing: event.missing.slice(0, MOST_GAPS_REPEATED),
    missingCount: event.missing.length,
  };
  const bySeq = Map.groupBy(entities, ({ seq }) => seq);
  const metas = new Map(
    messages.filter(({ meta }) => meta !== undefined).map(({ seq, meta }) => {
      const repeated = JSON.stringify(meta).length * (bySeq.get(seq)?.length ?? 0);
      return [seq, repeated > MOST_META_REPEATED ? { metaOmitted: true as const } : { meta }];
    }),
  );
  return entities.map((entity, index) => {
    const id = hashOf([event.id, "entity", index]);
    return { ...header, kind: "entity", id, entity, ...metas.get(entity.seq) };
  });
}
