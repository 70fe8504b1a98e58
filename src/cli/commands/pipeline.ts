import { messageOf, UsageError } from "../../errors.ts";
import { isTagger, type PipelineOptions, runPipeline } from "../../pipeline.ts";
import { dropWorkerAhead } from "../../tagger/early_worker.ts";
import { type Arguments, type Command, under } from "../command.ts";
import { FILE_FLAGS } from "../file_flags.ts";
import { KAFKA_FLAGS } from "../kafka_flags.ts";
import { OutputClosedError } from "../output.ts";
import { type Definition, loadDefinition } from "../pipeline/definition.ts";
import {
  EVENT_FLAGS,
  eventOptions,
  MONITOR_FLAGS,
  SOURCE_FLAGS,
  TOPIC_FLAGS,
} from "../pipeline/flags.ts";
import { REGISTRY_FLAGS, registryOptions } from "../pipeline/registry_flags.ts";
import { openSource } from "../pipeline/source.ts";
import { listReloader } from "../reload.ts";
import { loggerOf, stopOnSignals } from "../service.ts";
import { TAGGER_FLAGS, taggerOptions } from "../tagger_flags.ts";

const command: Command = {
  usage: "[DEFINITION.ts] [options]",
  description: "Gathers messages into documents, tags each, and publishes an event for it. Reads " +
    "Kafka, a file or standard input. With no arguments, it tags the bundled sample news.",
  flags: {
    ...SOURCE_FLAGS,
    ...FILE_FLAGS,
    ...under("Connecting to Kafka", KAFKA_FLAGS),
    ...under("Topics and delivery", TOPIC_FLAGS),
    ...under("Avro and Protobuf", REGISTRY_FLAGS),
    ...under("Messages, events and the window", EVENT_FLAGS),
    ...under("Tagging", TAGGER_FLAGS),
    ...under("Monitoring", MONITOR_FLAGS),
  },
  examples: [
    { command: "docl pipeline", does: "Tag the sample news" },
    { command: "docl pipeline --input news.jsonl > events.jsonl", does: "Tag a file of messages" },
    {
      command: "docl pipeline --brokers localhost:9092 --from news --to entities --listen 9464",
      does: "Tag a topic exactly once, and serve metrics",
    },
    {
      command: "docl pipeline --input - --id-field article.id --text-field article.body",
      does: "Tag messages of your own shape from standard input",
    },
    {
      command: "docl pipeline --brokers localhost:9092 --from articles --to entities --articles",
      does: "Tag a topic that has one whole article a record",
    },
    { command: "docl pipeline pipelines/kafka.ts", does: "Run a definition" },
  ],
  run,
};

export default command;

async function run(args: Arguments): Promise<number> {
  const [name, extra] = args.positionals;
  if (extra !== undefined) throw new UsageError(`expected one definition, but got ${extra} too`);
  const definition: Definition = name === undefined ? {} : await loadDefinition(name);
  if (isTagger(definition.tagger)) dropWorkerAhead();
  const options = eventOptions(args, definition);
  const { flags } = command;
  using cleanup = new DisposableStack();
  const { kind, transport } = await openSource(args, { definition, options, cleanup, flags });

  const registry = await registryOptions(args, definition);
  if (registry.outputFormat === "avro" && kind !== "kafka" && kind !== "defined") {
    throw new UsageError("--output-format avro is for events that go to Kafka");
  }

  const isService = kind === "kafka" && !Deno.stderr.isTerminal();
  const format = args.string("log-format") ?? (isService ? "json" : "text");
  const isLogChosen = (args.string("log-format") ?? args.string("log-level")) !== undefined;
  const logger = (!isLogChosen && definition.logger) || loggerOf(args, format);
  const stop = stopOnSignals(logger, cleanup);
  await using reloader = await listReloader(args, logger);
  try {
    const totals = await runPipeline({
      ...options,
      ...registry,
      transport,
      tagger: await chooseTagger(args, definition),
      onTagger(tagger) {
        definition.onTagger?.(tagger);
        reloader.follow(tagger);
      },
      listen: args.string("listen") ?? definition.listen,
      signal: definition.signal ? AbortSignal.any([stop, definition.signal]) : stop,
      logger,
    });
    if (kind !== "sample") logger.info(stop.aborted ? "stopped" : "done", { ...totals });
    if (kind === "kafka") return 0;
    // A file that was interrupted is not done, and no later run carries it on.
    return totals.deadLetters > 0 || (kind === "file" && stop.aborted) ? 1 : 0;
  } catch (error) {
    if (format === "text" || error instanceof OutputClosedError) throw error;
    logger.error(messageOf(error));
    return error instanceof UsageError ? 2 : 1;
  }
}

async function chooseTagger(
  args: Arguments,
  { tagger }: Definition,
): Promise<PipelineOptions["tagger"]> {
  const given = await taggerOptions(args);
  if (!isTagger(tagger)) return { ...tagger, ...given };
  const [setting] = Object.keys(given);
  if (setting === undefined) return tagger;
  throw new UsageError(
    `cannot set the tagger's ${setting}: the definition loads its own tagger. ` +
      "Give it options instead, such as tagger: { workers: 2 }",
  );
}
