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
  type DocumentTagger,
  type Entity,
  type Evidence,
  type Passage,
  type Span,
} from "./src/document/document.ts";
export type { MentionGroup } from "./src/entities/groups.ts";
export type { Name, NameList } from "./src/entities/gazetteer.ts";
export * from "./src/stream/mod.ts";
export { loadTagger, type Tagger, type TagResult } from "./src/tagger/tagger.ts";
export type { TaggerOptions, TagOptions } from "./src/tagger/options.ts";
export type { OffsetUnit } from "./src/text/offsets.ts";
