export { createLogger, type LogFields, type Logger, type LoggerOptions } from "../log.ts";
export { DeadLetterError } from "../events/dead_letter.ts";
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
} from "../events/events.ts";
export { fileTransport, type FileTransportOptions } from "../transports/file.ts";
export { type Handlers, iterableTransport, type MessageInput } from "../transports/iterable.ts";
export type { Message } from "../events/message.ts";
export type { Totals } from "./metrics.ts";
export { type PipelineOptions, runPipeline } from "../pipeline.ts";
export type { EventOptions, FieldOptions, WindowOptions } from "./settings.ts";
export type { StreamOptions } from "../transports/transform_stream.ts";
export type {
  Channel,
  Checkpoint,
  DocumentState,
  Progress,
  Publication,
  RecordBatch,
  SourceRecord,
  Transport,
  TransportContext,
} from "./transport.ts";
