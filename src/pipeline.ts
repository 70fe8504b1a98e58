import { z } from "./deps/zod.ts";
import { createLogger, type Logger } from "./log.ts";
import type { DocumentTagger } from "./events/serialise.ts";
import { UsageError } from "./errors.ts";
import type { Codec } from "./events/codec.ts";
import {
  OUTPUT_FORMATS,
  type OutputFormat,
  registrySchema,
  type SchemaRegistryOptions,
} from "./events/registry_options.ts";
import { loadTagger, type Tagger, type TaggerOptions } from "./tagger/tagger.ts";
import { Metrics, type Totals } from "./stream/metrics.ts";
import { serveMonitor } from "./server/monitor.ts";
import { runTransport } from "./stream/run_transport.ts";
import {
  checkFilters,
  checkSettings,
  type EventOptions,
  eventSettingsSchema,
} from "./stream/settings.ts";
import type { Transport } from "./stream/transport.ts";

/** Options of {@linkcode runPipeline}, and what a definition file exports as its default. */
export interface PipelineOptions extends EventOptions {
  /** Where messages come from and events go. */
  transport: Transport;
  /** A tagger, or the options to load one with for this run. The bundled model by default. */
  tagger?: DocumentTagger | TaggerOptions;
  /** Reads Avro, Protobuf and JSON Schema keys and values in Confluent's framing. */
  schemaRegistry?: SchemaRegistryOptions;
  /** How events are written to Kafka: `json` (the default), or `avro` through the registry. */
  outputFormat?: OutputFormat;
  /** Stops the pipeline cleanly: the work in hand is published, and the promise resolves. */
  signal?: AbortSignal;
  /** Serves `/healthz`, `/readyz` and `/metrics` on `PORT` (of 127.0.0.1) or `HOST:PORT`. */
  listen?: string | number;
  /** Is given the tagger that this run loaded, so that its lists can be updated while it runs. */
  onTagger?: (tagger: Tagger) => void;
  /** By default, warnings and errors go to standard error. */
  logger?: Logger;
}

function has(method: string): (value: unknown) => boolean {
  return (value) => typeof (value as Record<string, unknown> | null)?.[method] === "function";
}

export function isTagger(value: unknown): value is DocumentTagger {
  return has("tagPart")(value);
}

export const pipelineSchema = eventSettingsSchema.extend({
  transport: z.custom<Transport>(has("run"), "expected a transport, such as kafka({ … })"),
  tagger: z.custom<DocumentTagger | TaggerOptions>(
    (value) => typeof value === "object" && value !== null && !has("then")(value),
    "expected a loaded tagger, or the options of loadTagger",
  ).optional(),
  schemaRegistry: registrySchema.optional(),
  outputFormat: z.enum(OUTPUT_FORMATS).default("json"),
  signal: z.instanceof(AbortSignal).optional(),
  onTagger: z.custom<PipelineOptions["onTagger"]>((value) => typeof value === "function")
    .optional(),
  listen: z.union([z.string(), z.int()]).optional(),
  logger: z.custom<Logger>(has("warn"), "expected a logger, such as console").optional(),
});

/**
 * Tags a transport's messages until its input ends or `signal` aborts. Every message ends in one
 * event or one dead letter, except an exact repeat, which is only counted.
 *
 * @example
 * ```ts
 * import { iterableTransport, runPipeline } from "../mod.ts";
 *
 * const messages = [
 *   { docId: "a17", seq: 1, text: "Okafor spoke at noon.", last: true },
 *   { docId: "a17", seq: 0, text: "Mara Okafor flew to Lisbon." },
 * ];
 * const totals = await runPipeline({
 *   transport: iterableTransport(messages, { onEvent: console.log }),
 *   window: { idleMs: 2000 },
 * });
 * console.log(totals.events); // 1
 * ```
 */
export async function runPipeline(options: PipelineOptions): Promise<Totals> {
  const {
    transport,
    tagger: given,
    schemaRegistry,
    outputFormat,
    signal,
    listen,
    onTagger,
    logger = createLogger({ level: "warn" }),
    ...settings
  } = checkSettings(pipelineSchema, options, "pipeline");
  if (!isTagger(given)) checkFilters(settings, given);
  const codec = await loadCodec(schemaRegistry, outputFormat);
  const metrics = new Metrics();
  // Started first, so that a liveness probe is answered while a model loads.
  await using _monitor = listen === undefined
    ? undefined
    : await serveMonitor(listen, { metrics, logger });
  await using loaded = isTagger(given) ? undefined : await loadTagger({ logger, signal, ...given });
  const tagger = loaded ?? given as DocumentTagger;
  metrics.tagger = tagger;
  if (loaded) onTagger?.(loaded);
  logger.debug("the tagger is ready", { model: tagger.model, engine: loaded?.engine });
  return await runTransport(transport, { tagger, settings, codec, signal, logger, metrics });
}

export async function loadCodec(
  registry: SchemaRegistryOptions | undefined,
  outputFormat: OutputFormat,
): Promise<Codec | undefined> {
  if (!registry) {
    if (outputFormat === "json") return undefined;
    throw new UsageError(`events in ${outputFormat} need a schema registry: --schema-registry URL`);
  }
  // Computed, so that Deno fetches the registry's packages only for those who use them.
  const url = new URL("events/registry/codec.ts", import.meta.url);
  return await (await import(url.href)).registryCodec(registry, { outputFormat });
}
