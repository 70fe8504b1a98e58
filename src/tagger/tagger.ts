import { z } from "../deps/zod.ts";
import { logChoice } from "../engines/choice.ts";
import type { EngineName } from "../engines/engine_name.ts";
import { earlyWorker } from "./early_worker.ts";
import { WorkerPool } from "./pool.ts";
import { prepare, routesFor } from "./routes.ts";
import { logDownloads, readTiers, type Tiers } from "./tiers.ts";

import { createLogger } from "../log.ts";
import { checkDocument, checkPassages } from "../document/check_document.ts";
import type { DocumentInput, Entity, TaggedDocument } from "../document/document.ts";
import { givenFeatureDims } from "../model/manifest.ts";
import { idOnEngine } from "../model/id.ts";
import { UsageError } from "../errors.ts";
import { readKnowledge } from "../knowledge/folder.ts";
import type { Tokeniser } from "../text/tokenisers.ts";
import { defaultModels, MODEL_NAMES } from "../model/catalogue.ts";
import { readManifest } from "../model/folder.ts";
import { inUnit } from "../events/document_event.ts";
import type { PipelineEvent } from "../events/events.ts";
import type { DocumentTagger, TaggedPart } from "../events/serialise.ts";
import type { MessageInput } from "../stream/iterable.ts";
import { checkSettings } from "../stream/settings.ts";
import { createTaggerStream, type StreamOptions } from "../stream/tagger_stream.ts";
import { type TaggerLists, type TaggerOptions, taggerSchema, type TagOptions } from "./options.ts";
import { OFFSET_UNITS } from "../text/offsets.ts";

export type { TaggerLists, TaggerOptions, TagOptions };

const DEFAULT_MAX_WORKERS = 4;

const KB_WITHOUT_LINKS = "a knowledge base was given, but linking is turned off";

const listsSchema = taggerSchema.pick({ watch: true, names: true, kb: true });

const tagSchema = z.strictObject({
  text: z.union([z.string(), z.array(z.string())], "expected a string or an array of strings"),
  offsets: z.enum(OFFSET_UNITS).default("utf16"),
  language: z.string().regex(/^[a-z]{2}$/, "expected a code such as en").optional(),
});

/** A loaded model and its Workers, which keep the program running until it is disposed of. */
export interface Tagger extends DocumentTagger, AsyncDisposable {
  /** The entity types of its models. */
  readonly types: readonly string[];
  /** How its first model splits text. */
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
  /**
   * Puts other lists, or another knowledge base, in force for the documents that follow. What is
   * left out stays as it is, and so does everything if it rejects.
   */
  update(lists: TaggerLists): Promise<void>;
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
  if (kb && !link) throw new UsageError(KB_WITHOUT_LINKS);
  using early = earlyWorker();
  const checks: (() => void)[] = [];
  const [first, ...others] = await locationsOf(location);
  const reading = { ...given, signal, logger, onDownload: onDownload ?? logDownloads(logger) };
  const [model, knowledge, ...otherManifests] = await Promise.all([
    readTiers({ ...reading, model: first, escalateTo, postpone: (check) => checks.push(check) }),
    link ? readKnowledge(kb) : undefined,
    ...others.map(readManifest),
  ]);
  const manifests = [model.manifest, ...otherManifests], models: Tiers[] = [model];
  let prepared = await prepare(manifests, given, knowledge), updating: Promise<void> | undefined;
  let routes = routesFor(manifests, models, prepared);

  const pool: WorkerPool = await WorkerPool.start(routes, {
    size: workers ?? Math.min(navigator.hardwareConcurrency, DEFAULT_MAX_WORKERS),
    eager: workers !== undefined,
    early,
    async load(index) {
      models[index] = await readTiers({
        ...reading,
        model: others[index - 1],
        escalation: undefined,
      });
      logger.debug("loaded a model", { model: models[index].id });
      routes = routesFor(manifests, models, prepared);
      pool.update(routes.map((route, i) => i === index ? route : undefined));
    },
    meanwhile: () => checks.splice(0).forEach((check) => check()),
    onDeath: (reason) => logger.warn("a Worker died", { reason }),
  });
  const engine = pool.engine.name;
  logChoice(logger, pool.engine);

  async function update(lists: TaggerLists): Promise<void> {
    const { kb, ...changed } = checkSettings(
      listsSchema,
      { names: prepared.given.names, ...lists },
      "tagger",
    );
    if (kb && !link) throw new UsageError(KB_WITHOUT_LINKS);
    const base = kb ? await readKnowledge(kb) : prepared.knowledge;
    const next = await prepare(manifests, { ...prepared.given, ...changed }, base);
    pool.update(routes = routesFor(manifests, models, next));
    prepared = next;
  }

  const featureDims = givenFeatureDims(model.manifest);
  const tagger: Tagger = {
    get model() {
      return idOnEngine(routes[0].loaded!.id, engine);
    },
    types: [...new Set(manifests.flatMap(({ types }) => types))],
    tokeniser: model.manifest.tokeniser,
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
      const { offsets, language } = checkSettings(tagSchema, { ...options, text }, "tag");
      const passages = [text].flat().map((text, seq) => ({ seq, text }));
      const found = await tagger.analyse({ passages, language });
      return { ...found, entities: inUnit(found.entities, passages, offsets) };
    },
    // One at a time, so that each builds on the one before.
    update: (lists) => updating = Promise.allSettled([updating]).then(() => update(lists)),
    stream: (options) => createTaggerStream(tagger, options),
    [Symbol.asyncDispose]: () => pool[Symbol.asyncDispose](),
  };
  return tagger;
}

/** Bundled models may also be listed as the flag lists them: `open,world`. */
async function locationsOf(model: TaggerOptions["model"]): Promise<(string | URL)[]> {
  if (model === undefined) return await defaultModels();
  const names = typeof model === "string" ? model.split(",") : [];
  return names.length > 1 && names.every((name) => MODEL_NAMES.includes(name))
    ? names
    : [model].flat();
}
