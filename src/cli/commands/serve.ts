import { UsageError } from "../../errors.ts";
import { MAX_MESSAGE_BYTES } from "../../events/limits.ts";
import { API_DEFAULTS, serveApi } from "../../api/api.ts";
import { checkSettings, eventSettingsSchema } from "../../stream/settings.ts";
import { loadTagger } from "../../tagger/tagger.ts";
import { type Arguments, type Command, under } from "../command.ts";
import { ENCODING_FLAG } from "../file_flags.ts";
import { EVENT_FLAGS, eventOptions } from "../pipeline/flags.ts";
import { listReloader } from "../reload.ts";
import { serverFlags, serverOptions } from "../server_flags.ts";
import { LOG_FLAGS, loggerOf, stopOnSignals } from "../service.ts";
import { TAGGER_FLAGS, taggerOptions } from "../tagger_flags.ts";

const PORT = 8080;

/** The others are about the window, or about which events are published. */
const FLAGS_WITHOUT_A_WINDOW = /^(?:articles|(?:id|text|meta)-fields?|offsets|omit|languages?)$/;

export default {
  usage: "[options]",
  description: "Tags text over HTTP. POST a message or an article to /v1/tag, or an array of " +
    "them, and get their events. Also serves /openapi.json, and a page to try it on.",
  flags: {
    ...serverFlags(PORT),
    "max-body-bytes": {
      value: "N",
      help: `Refuse a larger request with 413 (default: ${API_DEFAULTS.maxBodyBytes})`,
    },
    "max-queue": {
      value: "N",
      help: `With this many requests in hand, answer 429 (default: ${API_DEFAULTS.maxQueue})`,
    },
    ...LOG_FLAGS,
    ...under(
      "Messages and events",
      Object.fromEntries(
        Object.entries(EVENT_FLAGS).filter(([name]) => FLAGS_WITHOUT_A_WINDOW.test(name)),
      ),
    ),
    ...under("Tagging", { ...TAGGER_FLAGS, ...ENCODING_FLAG }),
  },
  examples: [
    { command: "docl serve", does: `Serve this machine, on port ${PORT}` },
    {
      command: `curl localhost:${PORT}/v1/tag -d '{"text": "Mara Okafor flew to Lisbon."}'`,
      does: "Call it",
    },
    {
      command:
        `docl serve --listen 0.0.0.0:${PORT} --token-file token.txt --allow-host docl.internal`,
      does: "Serve a network, with a token",
    },
  ],
  run,
} satisfies Command;

async function run(args: Arguments): Promise<number> {
  const [extra] = args.positionals;
  if (extra !== undefined) {
    throw new UsageError(`serve takes no "${extra}"; to choose a port, use --listen`);
  }
  const logger = loggerOf(args);
  const options = {
    ...await serverOptions(args, { port: PORT, logger }),
    settings: checkSettings(eventSettingsSchema, eventOptions(args, {}), "event"),
    maxBodyBytes: args.number("max-body-bytes", { integer: true, min: 1, max: MAX_MESSAGE_BYTES }),
    maxQueue: args.number("max-queue", { integer: true, min: 1 }),
  };
  await using reloader = await listReloader(args, logger);
  await using tagger = await loadTagger({ ...await taggerOptions(args), logger });
  reloader.follow(tagger);
  // The first document is slow, so it is not left to a client.
  await tagger.tag("Mara Okafor flew to Lisbon.");

  using cleanup = new DisposableStack();
  const ended = Promise.withResolvers();
  stopOnSignals(logger, cleanup).onabort = ended.resolve;
  await using server = await serveApi({ ...options, tagger, onFailure: ended.reject });
  logger.info("serving", { url: server.url, model: tagger.model });
  await ended.promise;
  return 0;
}
