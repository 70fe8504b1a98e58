import type { Entity, Passage, Span, TaggedDocument } from "../document/document.ts";
import { offsetConverter, type OffsetUnit } from "../text/offsets.ts";
import type { Provenance } from "./archived.ts";
import type {
  ClosingReason,
  DocumentEvent,
  EntityEvent,
  EventHeader,
  Position,
  RetractionEvent,
} from "./events.ts";
import { hashOf } from "./hash.ts";
import { publishedOf } from "./published.ts";

/** Where and when a message or a tombstone was written. */
interface Written {
  position: Position;
  timestamp?: number;
}

/** A part of a document, or a version of an article. */
export interface Part {
  docId: string;
  part: number;
  closedBy: ClosingReason;
  missing: number[];
  /** Set when `missing` lists only the first gaps. */
  missingCount?: number;
  /** By `seq`. */
  messages: (Passage & { meta?: unknown; record: Written })[];
  /** An article's other fields. */
  meta?: unknown;
  /** The passages that entities' evidence may also point into. */
  earlier: Passage[];
  /** Set where it was read from an event of an earlier run. */
  archived?: Provenance;
}

type Options = { model: string; offsets: OffsetUnit };

export function documentEvent(
  { docId, part, closedBy, missing, missingCount, messages, meta, earlier, archived }: Part,
  { entities, groups, ...about }: TaggedDocument,
  { model, offsets }: Options,
): DocumentEvent {
  const places = messages.map(({ seq, text, record }) => [seq, text, placeOf(record.position)]);
  const published = publishedOf({ meta, messages }) ?? archived?.published;
  return {
    schema: 1,
    kind: "document",
    id: hashOf([docId, places]),
    docId,
    part,
    closedBy,
    missing,
    ...missingCount !== undefined && { missingCount },
    model,
    offsets,
    ...about,
    ...archived ? takenOver(archived) : timeOf(messages.map(({ record }) => record)),
    ...published && { published },
    ...meta !== undefined && { meta },
    ...archived?.metaOmitted && { metaOmitted: true },
    messages: messages.map(({ seq, field, text, meta }) =>
      field ? { seq, field, text } : meta === undefined ? { seq, text } : { seq, text, meta }
    ),
    entities: inUnit(entities, [...earlier, ...messages], offsets),
    groups,
  };
}

/** `archived` is a retraction of an earlier run, or a correction that is no longer watched. */
export function retractionEvent(
  { docId, record, archived }: { docId: string; record: Written; archived?: Provenance },
  { model, offsets }: Options,
): RetractionEvent {
  const place = archived?.origin ?? placeOf(record.position);
  const id = archived?.kind === "retraction" ? archived.id : hashOf([docId, "retraction", place]);
  const whole = { part: 0, closedBy: "last" as const, missing: [] };
  return {
    schema: 1,
    kind: "retraction",
    id,
    docId,
    ...whole,
    model,
    offsets,
    ...archived ? takenOver(archived) : timeOf([record]),
  };
}

/** The time stays that of the source's record, which is what orders a document's versions. */
function takenOver(
  { time, origin, retaggedAt }: Provenance,
): Pick<EventHeader, "time" | "origin" | "retaggedAt"> {
  return { ...time && { time }, origin, retaggedAt };
}

function timeOf(records: Written[]): { time: string } | undefined {
  const latest = records.reduce(
    (most, { timestamp }) => typeof timestamp === "number" ? Math.max(most, timestamp) : most,
    -1,
  );
  // Kafka has -1 for none, and a producer that sends nanoseconds gives no date at all.
  const time = latest >= 0 && new Date(latest).toJSON();
  return time ? { time } : undefined;
}

/** A file's path is left out, so that its events have the same ids wherever it lies. */
function placeOf({ topic, partition, offset, line, index }: Position): unknown {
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

/** Each entity's event repeats the meta, so without a bound a small message could fill a topic. */
const MAX_META_REPEATED = 16 * 2 ** 20;

/** The events that stand for `event` with `emit: "entity"`. */
export function entityEvents(event: DocumentEvent): EntityEvent[] {
  const { messages, entities, groups, meta: shared, ...header } = event;
  const repeated = (meta: unknown, times: number) => {
    if (meta === undefined) return undefined;
    const isTooMuch = JSON.stringify(meta).length * times > MAX_META_REPEATED;
    return isTooMuch ? { metaOmitted: true as const } : { meta };
  };
  const bySeq = Map.groupBy(entities, ({ seq }) => seq);
  const ofArticle = repeated(shared, entities.length);
  const ofMessage = new Map(messages.map(({ seq, field, meta, metaOmitted }) => [
    seq,
    {
      ...field && { field },
      ...metaOmitted && { metaOmitted },
      ...ofArticle ?? repeated(meta, bySeq.get(seq)?.length ?? 0),
    },
  ]));
  const groupOf: EntityEvent["group"][] = [];
  for (const { first: _, mentions, ...group } of groups) {
    for (const index of mentions) groupOf[index] = group;
  }
  return entities.map((entity, index) => ({
    ...header,
    kind: "entity",
    id: hashOf([event.id, "entity", index]),
    entity,
    group: groupOf[index],
    ...ofMessage.get(entity.seq),
  }));
}
