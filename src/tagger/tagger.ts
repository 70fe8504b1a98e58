import { z } from "../deps/zod.ts";
import { logChoice } from "../engines/choice.ts";
import type { EngineName } from "../engines/engine_name.ts";
import { earlyWorker } from "./early_worker.ts";
import { WorkerPool } from "./pool.ts";
import { logDownloads, readTiers } from "./tiers.ts";

import { createLogger } from "../log.ts";
import { checkDocument, checkPassages } from "../document/check_document.ts";
import type { DocumentInput, Entity, TaggedDocument } from "../document/document.ts";
import { givenFeatureDims } from "../model/manifest.ts";
import { taggerId } from "../model/id.ts";
import { UsageError } from "../errors.ts";
import { readKnowledge } from "../knowledge/folder.ts";
import { typesFor } from "../entities/watchlist.ts";
import type { Tokeniser } from "../text/tokenisers.ts";
import { matchTypes } from "../entities/match_types.ts";
import { labelSettings } from "../labelling/settings.ts";
import { inUnit } from "../events/document_event.ts";
import type { PipelineEvent } from "../events/events.ts";
import type { DocumentTagger, TaggedPart } from "../events/serialise.ts";
import type { MessageInput } from "../stream/iterable.ts";
import { checkSettings } from "../stream/settings.ts";
import { createTaggerStream, type StreamOptions } from "../stream/tagger_stream.ts";
import { type TaggerOptions, taggerSchema, type TagOptions } from "./options.ts";
import { OFFSET_UNITS } from "../text/offsets.ts";

export type { TaggerOptions, TagOptions };

const DEFAULT_MAX_WORKERS = 4;

const tagSchema = z.strictObject({
  text: z.union([z.string(), z.array(z.string())], "expected a string or an array of strings"),
  offsets: z.enum(OFFSET_UNITS).default("utf16"),
});

/** A loaded model and its Workers, which keep the program running until it is disposed of. */
export interface Tagger extends DocumentTagger, AsyncDisposable {
  /** The model's entity types. */
  readonly types: readonly string[];
  /** How the model splits text. */
  readonly tokeniser: Tokeniser;
  /** The engine that runs it. */
  readonly engine: EngineName;
  /** The entities that {@linkcode Tagger.analyse} finds. */
  tagDocument(document: DocumentInput): Promise<Entity[]>;
  /** Tags passages, with UTF-16 offsets. Rejects with a `DocumentError` if they are at fault. */
  analyse(document: DocumentInput): Promise<TaggedDocument>;
  /**
   * Tags one document: a text, or its paragraphs. An entity's `seq` is its paragraph's index.
   *
   * @example
   * ```ts
   * import { loadTagger } from "../../mod.ts";
   *
   * await using tagger = await loadTagger();
   * const { groups } = await tagger.tag(["Mara Okafor flew to Lisbon.", "Okafor spoke there."]);
   * for (const { name, count } of groups) console.log(name, count);
   * ```
   */
  tag(text: string | string[], options?: TagOptions): Promise<TaggedDocument>;
  /**
   * A stream from messages to events, with the pipeline's window in between.
   *
   * @example
   * ```ts
   * import { loadTagger } from "../../mod.ts";
   *
   * await using tagger = await loadTagger();
   * const messages = ReadableStream.from([{ docId: "a17", text: "Rain hit Lisbon.", last: true }]);
   * for await (const event of messages.pipeThrough(tagger.stream())) console.log(event);
   * ```
   */
  stream(options?: StreamOptions): TransformStream<MessageInput, PipelineEvent>;
}

/**
 * Loads a model, by default the bundled one, and starts its Workers.
 *
 * @example
 * ```ts
 * import { loadTagger } from "../../mod.ts";
 *
 * await using tagger = await loadTagger({ types: ["PER", "LOC"] });
 * const { entities } = await tagger.tag("Mara Okafor flew to Lisbon.");
 * for (const { text, type } of entities) console.log(type, text);
 * ```
 */
export async function loadTagger(options: TaggerOptions = {}): Promise<Tagger> {
  const {
    model: location,
    escalateTo,
    onDownload,
    signal,
    workers,
    kb,
    link,
    logger = createLogger({ level: "warn" }),
    ...given
  } = checkSettings(taggerSchema, options, "tagger");
  if (kb && !link) throw new UsageError("a knowledge base was given, but linking is turned off");
  using early = earlyWorker();
  const checks: (() => void)[] = [];
  const tiers = {
    ...given,
    model: location,
    escalateTo,
    signal,
    logger,
    onDownload: onDownload ?? logDownloads(logger),
    postpone: (check: () => void) => void checks.push(check),
  };
  const [model, knowledge] = await Promise.all([
    readTiers(tiers),
    link ? readKnowledge(kb) : undefined,
  ]);
  const { types, roles, tokeniser, calibration } = model.manifest;
  const knownTypes = [...new Set([...types, ...(given.names.names ?? []).map(({ type }) => type)])];
  for (const type of new Set(given.watch?.map(({ type }) => type))) {
    if (type) typesFor(type, knownTypes, roles);
  }

  const settings = {
    ...given,
    types: matchTypes(given.types, knownTypes),
    knownTypes,
    knowledge,
    roles,
    ...labelSettings(model, given),
    tokeniser,
    calibration,
  };
  const pool = await WorkerPool.start({ model, settings }, {
    size: workers ?? Math.min(navigator.hardwareConcurrency, DEFAULT_MAX_WORKERS),
    eager: workers !== undefined,
    early,
    idFor: ({ name: engine }) =>
      taggerId(model, {
        ...settings,
        engine,
        knowledge: knowledge?.manifest.checksum,
        encoderDir: undefined,
      }),
    meanwhile: () => checks.splice(0).forEach((check) => check()),
    onDeath: (reason) => logger.warn("a Worker died", { reason }),
  });
  const engine = pool.engine.name;
  logChoice(logger, pool.engine);

  const featureDims = givenFeatureDims(model.manifest);
  const tagger: Tagger = {
    model: pool.id,
    types,
    tokeniser,
    engine,
    concurrency: pool.concurrency,
    tagDocument: async (document) => (await tagger.analyse(document)).entities,
    analyse: async (document) =>
      JSON.parse(await pool.run(checkDocument(document, featureDims)) as string),
    async tagPart(part) {
      checkPassages(part.passages, featureDims);
      return await pool.run(part) as TaggedPart;
    },
    async tag(text, options = {}) {
      const { offsets } = checkSettings(tagSchema, { ...options, text }, "tag");
      const passages = [text].flat().map((text, seq) => ({ seq, text }));
      const found = await tagger.analyse({ passages });
      return { ...found, entities: inUnit(found.entities, passages, offsets) };
    },
    stream: (options) => createTaggerStream(tagger, options),
    [Symbol.asyncDispose]: () => pool[Symbol.asyncDispose](),
  };
  return tagger;
}
