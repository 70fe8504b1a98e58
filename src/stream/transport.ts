import type { Logger } from "../log.ts";
import type { Passage } from "../document/document.ts";
import type { DeadLetter, DeadLetterCode, Position, PublishedEvent } from "../events/events.ts";
import type { FieldOptions } from "./settings.ts";

/** A record's headers, by name. A header that came several times has all its values. */
export type RecordHeaders = Record<string, Uint8Array | string | (Uint8Array | string)[]>;

/** One record of a source, not yet checked. */
export interface SourceRecord {
  /** Its place in the channel. Offsets rise, and may have gaps. */
  offset: number;
  /** Where people and programs can find it. */
  position: Position;
  /** The message, as JSON or as plain text. `null` is a tombstone, which retracts a document. */
  value: Uint8Array | string | null;
  /** Names the document when the message does not. */
  key?: Uint8Array | string;
  /** When it was written, in milliseconds since 1970. The latest gives an event's `time`. */
  timestamp?: number;
  /** Those of its headers that the context's `passHeaders` names. */
  headers?: RecordHeaders;
  /** Set when the source itself could not read the record, which then becomes a dead letter. */
  problem?: { code: DeadLetterCode; reason: string };
  /** `value` holds only the record's start. */
  truncated?: boolean;
}

/** What one read of a source gave. */
export interface RecordBatch {
  /** May be empty: a quiet source yields empty batches so that time passes. */
  records: SourceRecord[];
  /** How long the source had nothing to give. This alone moves the window's clock. */
  waitedMs?: number;
  /** The offset after all that was read, where that is more than the last record's and one. */
  next?: number;
  /** How many offsets the source has beyond this batch. */
  lag?: number;
  /** One input ends here and another may follow: what is open closes, and nothing is remembered. */
  endsInput?: boolean;
}

/** How far a channel has got. Every record below `next` is published, unless it is `pending`. */
export interface Checkpoint {
  /** The first offset that has not been read. */
  next: number;
  /** The offsets of the messages in open documents, rising. */
  pending: number[];
}

/** What is remembered of a document that is published but not complete. */
export interface DocumentState {
  /** The number of its next part. */
  part: number;
  /** One more than its highest `seq`. */
  nextSeq: number;
  /** The stretches of `seq` that have not come, as `[from, to)`, rising. */
  gaps: [from: number, to: number][];
  /** The `seq` of the message that was marked `last`, if that has come. */
  lastSeq?: number;
  /** A hash of the text of each of its latest messages, to tell repeats from conflicts. */
  digests: [seq: number, digest: string][];
  /** The text that later parts' memory reads. */
  earlier: Passage[];
  /** Only where the state is stored for a record's key: the article that last had that key. */
  docId?: string;
}

/** What a channel needs to carry on where it stopped. */
export interface Progress {
  /** The place in the source. */
  checkpoint: Checkpoint;
  /** By `docId` or another key, oldest first. In a publication: only what changed, and `null` for "forget". */
  documents: Map<string, DocumentState | null>;
}

/** An event as it is written, and what a sink may need of its records. */
export interface Output {
  /** The event's. */
  docId: string;
  /** The event's JSON, in UTF-8. */
  bytes: Uint8Array;
  /** The text that was tagged, with any ready-made tokens. */
  passages: Passage[];
  /** The headers to pass on, each from the latest record that has it. */
  headers?: RecordHeaders;
}

/** What is published in one step: atomically, if the transport can. */
export interface Publication {
  /** In the channel's `order`. They are parsed on first use. */
  readonly events: PublishedEvent[];
  /** The same events as JSON, which spares a sink that writes JSON the parsing. */
  outputs: Output[];
  /** In the order in which they were found. */
  deadLetters: DeadLetter[];
  /** The state once all of this is out. Only for a channel that has `resume`. */
  progress?: Progress;
}

/** One ordered run of records and its sink: a file, or a Kafka partition. It has its own window. */
export interface Channel {
  /** Labels its metrics. */
  name: string;
  /**
   * The progress that was last published. With it, reading starts at the first pending offset, and
   * a stop leaves open documents to the next run. Without it, a stop publishes them as `end`.
   */
  resume?: Progress;
  /**
   * Events come as their parts close, or with `input` in the order of their first records. That
   * holds events back, so it is not for a channel that has `resume`.
   */
  order?: "closing" | "input";
  /** Its place among channels that share a source, over which records with no key are spread. */
  partition?: { index: number; count: number };
  /** The least time from one publication to the next, where each has a cost. */
  publishIntervalMs?: number;
  /** The share of a full round, up to 1, that its sink can now take in one publication. */
  readonly roundShare?: number;
  /** Yields batches as they are asked for. Ends with the input, or soon after `signal` aborts. */
  read(signal: AbortSignal): AsyncIterable<RecordBatch>;
  /** Never called again before it has resolved, nor after it has rejected. */
  publish(publication: Publication): Promise<void>;
}

/** Something that has long held a partition up. */
export interface Wait {
  /** What is waited for, as a metric's label. */
  reason: string;
  /** The topic that is held up. */
  topic: string;
  /** Its partition. */
  partition: number;
  /** When the wait began, by `performance.now()`. */
  since: number;
}

/** What a pipeline lends to its transport. */
export interface TransportContext {
  /**
   * Runs a channel through the pipeline until its input ends or the pipeline stops. Aborting
   * `abandon` drops whatever is not yet published. Rejects if the channel or the tagger fails.
   */
  process(channel: Channel, options?: { abandon?: AbortSignal }): Promise<void>;
  /** Says whether input is being taken, for `/readyz`. */
  setReady(ready: boolean): void;
  /** Aborts when the pipeline is asked to stop. */
  signal: AbortSignal;
  /** Where messages keep their fields, for a source that makes messages of its own. */
  fields: Required<Omit<FieldOptions, "texts">> & FieldOptions;
  /** Whether every record is a whole article, or none is. Absent where each one's fields tell. */
  articles?: boolean;
  /** The headers that a source should put in its records. */
  passHeaders: string[];
  /**
   * How events' JSON becomes bytes, for a sink that takes bytes. It waits out a schema registry's outage,
   * and rejects if `signal` aborts meanwhile.
   */
  encoderFor(
    topic: string,
    signal: AbortSignal,
  ): Promise<(json: Uint8Array | string) => Uint8Array | string>;
  /** What is being waited for, which `/metrics` shows. The transport adds and removes entries. */
  waits?: Set<Wait>;
  /** The pipeline's logger. */
  logger: Logger;
}

/** A source joined to a sink, since only the pair can commit atomically. */
export interface Transport {
  /** Hands each of its channels to `context.process`, and resolves once all are done. */
  run(context: TransportContext): Promise<void>;
}
