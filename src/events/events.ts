import type { Entity } from "../document/document.ts";
import type { MentionGroup } from "../entities/groups.ts";
import type { OffsetUnit } from "../text/offsets.ts";

/** Why a part was published. Later versions may add reasons. */
export type ClosingReason = "last" | "idle" | "size" | "age" | "capacity" | "end";

export const CLOSING_REASONS: readonly ClosingReason[] = [
  "last",
  "idle",
  "size",
  "age",
  "capacity",
  "end",
];

/** The fields that document and entity events share. */
export interface EventHeader {
  /** The version of the event's format. */
  schema: 1;
  /** A hash of the `docId`, the part's messages and their positions in the source. */
  id: string;
  /** The document. */
  docId: string;
  /** Which of the document's parts this is, from 0. */
  part: number;
  /** Why the part was published. */
  closedBy: ClosingReason;
  /** Each `seq` below the document's highest that has not come, in this part or an earlier one. */
  missing: number[];
  /** The model's name and a hash of its weights. */
  model: string;
  /** The unit of `start` and `end`. */
  offsets: OffsetUnit;
  /** Set when the event was too large for the broker, and went out as `count` pieces. */
  chunk?: { index: number; count: number };
}

/** A message, as its event carries it. */
export interface EventMessage {
  /** Its place in the document. */
  seq: number;
  /** Its text, untouched. Absent only with `textOmitted`. */
  text?: string;
  /** Whatever the message had under `meta`. */
  meta?: unknown;
  /** The text alone was too large for the broker. */
  textOmitted?: true;
  /** The `meta` alone was too large for the broker. */
  metaOmitted?: true;
}

/** An entity, with offsets in its event's unit. */
export interface EventEntity extends Entity {
  /** The entity alone was too large for the broker, so its `text` is empty. */
  textOmitted?: true;
}

/** One part of a document, with its entities. */
export interface DocumentEvent extends EventHeader {
  /** Tells the kinds of event apart. */
  kind: "document";
  /** The part's messages, by `seq`. */
  messages: EventMessage[];
  /** Its entities, in reading order. */
  entities: EventEntity[];
  /** Which of `entities` name the same thing. */
  groups: MentionGroup[];
}

/** One entity, published in place of document events with `emit: "entity"`. */
export interface EntityEvent extends EventHeader {
  /** Tells the kinds of event apart. */
  kind: "entity";
  /** The entity. */
  entity: EventEntity;
  /** The `meta` of the message that it is in. */
  meta?: unknown;
  /** The `meta` was too large for the broker, or to repeat for each entity. */
  metaOmitted?: true;
  /** How many gaps there are, when `missing` lists only the first 100. */
  missingCount?: number;
}

/** What a pipeline publishes. */
export type PipelineEvent = DocumentEvent | EntityEvent;

/** Where a record is in its source: in Kafka, in a file, or in an iterable. */
export interface Position {
  /** The Kafka topic. */
  topic?: string;
  /** The Kafka partition. */
  partition?: number;
  /** The offset in that partition. */
  offset?: number;
  /** The file's path, or `-` for standard input. */
  file?: string;
  /** The line in that file, from 1. */
  line?: number;
  /** The place among the messages of a file, an iterable or a stream, from 0. */
  index?: number;
}

/** What was wrong with a message. Later versions may add codes. */
export type DeadLetterCode =
  | "encoding"
  | "malformed"
  | "invalid-json"
  | "invalid-message"
  | "too-large"
  | "too-deep"
  | "seq-conflict"
  | "model-failed";

export const DEAD_LETTER_CODES: readonly DeadLetterCode[] = [
  "encoding",
  "malformed",
  "invalid-json",
  "invalid-message",
  "too-large",
  "too-deep",
  "seq-conflict",
  "model-failed",
];

/** A message that could not be used. */
export interface DeadLetter {
  /** The version of the dead letter's format. */
  schema: 1;
  /** Tells it from an event. */
  kind: "dead-letter";
  /** What was wrong, for programs. */
  code: DeadLetterCode;
  /** What was wrong, for people. */
  reason: string;
  /** Where the message is in its source. */
  position: Position;
  /** Its document, where that is known. */
  docId?: string;
  /** The record's key in base64, if it had one. */
  key?: string;
  /** The message's bytes in base64. */
  bytes: string;
  /** `bytes` or `key` holds only the start, since the whole was too large. */
  truncated?: true;
}
