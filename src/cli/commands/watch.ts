import { basename } from "node:path";
import { UsageError } from "../../errors.ts";
import { loadCodec } from "../../pipeline.ts";
import { startServer } from "../../server/server.ts";
import { readEvents } from "../../live/file_source.ts";
import { Intake } from "../../live/intake.ts";
import { followEvents } from "../../live/kafka_source.ts";
import { watchRoutes } from "../../live/routes.ts";
import { playSample } from "../../live/sample_source.ts";
import { ArticleStore, DEFAULT_LIMITS, type StoreLimits } from "../../live/store.ts";
import { type Arguments, type Command, under } from "../command.ts";
import { connectionOptions, KAFKA_FLAGS } from "../kafka_flags.ts";
import { userPath } from "../paths.ts";
import { REGISTRY_FLAGS, registryOptions } from "../pipeline/registry_flags.ts";
import { serverFlags, serverOptions } from "../server_flags.ts";
import { LOG_FLAGS, loggerOf, stopOnSignals } from "../service.ts";

const PORT = 8081;
const MIB = 2 ** 20;
/** The page has nothing in hand that is worth a wait. */
const GRACE_MS = 1000;

export default {
  usage: "[FILE] [options]",
  description: "Serves a live page of articles, trends and places, from the events in a Kafka " +
    "topic, in a file, or on standard input.",
  flags: {
    from: { value: "TOPIC", help: "The topic of events" },
    sample: { help: "Tag and play the bundled sample news, which needs no broker" },
    ...serverFlags(PORT),
    "max-articles": {
      value: "N",
      help: `The most articles to hold (default: ${DEFAULT_LIMITS.maxArticles})`,
    },
    "max-memory": {
      value: "MIB",
      help: `About the most memory for them (default: ${DEFAULT_LIMITS.maxBytes / MIB})`,
    },
    ...LOG_FLAGS,
    ...under("Connecting to Kafka", KAFKA_FLAGS),
    ...under(
      "Events in Avro",
      Object.fromEntries(
        Object.entries(REGISTRY_FLAGS).filter(([name]) => name !== "output-format"),
      ),
    ),
  },
  examples: [
    { command: "docl watch --sample", does: "See the page on sample news" },
    { command: "docl watch --brokers localhost:9092 --from entities", does: "Watch a topic" },
    { command: "docl tag articles/ | docl watch", does: "Tag a folder, and explore it" },
  ],
  run,
} satisfies Command;

interface Source {
  name: string;
  read(intake: Intake, signal: AbortSignal): Promise<void>;
}

async function run(args: Arguments): Promise<number> {
  const logger = loggerOf(args);
  const serving = await serverOptions(args, { port: PORT, logger });
  const memory = args.number("max-memory", { min: 1, max: 2048 });
  const limits = {
    maxArticles: args.number("max-articles", { integer: true, min: 1, max: 1_000_000 }) ??
      DEFAULT_LIMITS.maxArticles,
    maxBytes: memory === undefined ? DEFAULT_LIMITS.maxBytes : memory * MIB,
  };
  const source = await sourceOf(args, limits);
  const store = new ArticleStore(limits);
  const intake = new Intake(store, source.name, logger);

  using cleanup = new DisposableStack();
  const stop = stopOnSignals(logger, cleanup);
  const ended = Promise.withResolvers();
  stop.onabort = ended.resolve;
  const routes = watchRoutes(store, intake.status);
  await using server = await startServer(routes, { ...serving, graceMs: GRACE_MS });
  logger.info("serving the live page", { url: server.url, from: source.name });
  source.read(intake, stop).catch(ended.reject);
  await ended.promise;
  return 0;
}

async function sourceOf(args: Arguments, { maxArticles }: StoreLimits): Promise<Source> {
  const [file, extra] = args.positionals;
  if (extra !== undefined) throw new UsageError("watch reads one file; join several with cat");
  // These two come first, since DOCL_FROM may be set for another command.
  if (args.switch("sample")) {
    if (file !== undefined) throw new UsageError("give a file or --sample, not both");
    return { name: "the sample news", read: playSample };
  }
  if (file !== undefined) return fileSource(file);

  const topic = args.string("from");
  const { brokers, ...connection } = await connectionOptions(args);
  if (topic !== undefined && brokers) {
    const { schemaRegistry } = await registryOptions(args, {});
    const codec = await loadCodec(schemaRegistry, "json");
    // Each transaction's marker takes an offset too.
    const source = { connection: { ...connection, brokers }, topic, history: 2 * maxArticles };
    return {
      name: topic,
      read: (intake, signal) => followEvents({ ...source, codec, signal }, intake),
    };
  }
  if (topic !== undefined || brokers) {
    throw new UsageError("a topic needs both --brokers and --from; for standard input, give -");
  }
  if (!Deno.stdin.isTerminal()) return fileSource("-");
  throw new UsageError(
    "nothing to watch; give --brokers and --from, a file of events, or --sample",
  );
}

function fileSource(file: string): Source {
  return {
    name: file === "-" ? "standard input" : basename(file),
    read: (intake) => readEvents(userPath(file), intake),
  };
}
