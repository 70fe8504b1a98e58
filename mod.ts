/**
 * Finds named entities in a text, in a stream of messages, or in a Kafka topic.
 *
 * @example
 * ```ts
 * import { loadTagger } from "./mod.ts";
 *
 * await using tagger = await loadTagger();
 * const { entities } = await tagger.tag("Mara Okafor flew to Lisbon.");
 * console.log(entities);
 * ```
 *
 * @module
 */

export type { EngineName, Precision } from "./src/engines/engine_name.ts";
export * from "./src/transports/kafka/mod.ts";
export {
  DocumentError,
  type DocumentInput,
  type Entity,
  type Evidence,
  type Passage,
  type Span,
  type TaggedDocument,
} from "./src/document/document.ts";
export type { Link, MentionGroup, WatchMatch } from "./src/document/group.ts";
export type { Role } from "./src/document/roles.ts";
export type { Conditions } from "./src/entities/lists/conditions.ts";
export type { WatchedName } from "./src/entities/watchlist.ts";
export type { ListedName as Name, NameList } from "./src/entities/gazetteer.ts";
export { createLogger, type LogFields, type Logger, type LoggerOptions } from "./src/log.ts";
export { DeadLetterError } from "./src/events/dead_letter.ts";
export type {
  ClosingReason,
  DeadLetter,
  DeadLetterCode,
  DocumentEvent,
  EntityEvent,
  EventEntity,
  EventHeader,
  EventMessage,
  PipelineEvent,
  Position,
  PublishedEvent,
  RetractionEvent,
} from "./src/events/events.ts";
export { fileTransport, type FileTransportOptions } from "./src/transports/file.ts";
export { type Handlers, iterableTransport, type MessageInput } from "./src/stream/iterable.ts";
export type { OutputFormat, SchemaRegistryOptions } from "./src/events/registry_options.ts";
export type { DocumentTagger, EventView, PartInput, TaggedPart } from "./src/events/serialise.ts";
export type { Message } from "./src/events/message.ts";
export type { Totals } from "./src/stream/metrics.ts";
export { type PipelineOptions, runPipeline } from "./src/pipeline.ts";
export type { Omission } from "./src/events/omit.ts";
export type { EventOptions, FieldOptions, WindowOptions } from "./src/stream/settings.ts";
export type { StreamOptions } from "./src/stream/tagger_stream.ts";
export type {
  Channel,
  Checkpoint,
  DocumentState,
  Output,
  Progress,
  Publication,
  RecordBatch,
  RecordHeaders,
  SourceRecord,
  Transport,
  TransportContext,
  Wait,
} from "./src/stream/transport.ts";
export { loadTagger, type Tagger } from "./src/tagger/tagger.ts";
export type { TaggerLists, TaggerOptions, TagOptions } from "./src/tagger/options.ts";
export type { Tokeniser } from "./src/text/tokenisers.ts";
export type { OffsetUnit } from "./src/text/offsets.ts";
