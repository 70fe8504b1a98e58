import { iterableTransport } from "../../src/stream/iterable.ts";
import { runTransport } from "../../src/stream/run_transport.ts";
import { eventSettingsSchema } from "../../src/stream/settings.ts";
import { silentLogger } from "../../src/log.ts";
import { fakeTagger } from "./fake_tagger.ts";

export const settingsOf = (options = {}) => eventSettingsSchema.parse(options);

/** Runs a transport on the fake tagger. What is not named here is an event option. */
export function runFake(
  transport,
  { tagger = fakeTagger(), codec, signal, logger, metrics, ...options } = {},
) {
  return runTransport(transport, {
    tagger,
    settings: settingsOf(options),
    codec,
    signal,
    logger,
    metrics,
  });
}

/** All that comes of some messages. */
export async function collect(messages, options = {}) {
  const events = [];
  const deadLetters = [];
  const transport = iterableTransport(messages, {
    onEvent: (event) => events.push(event),
    onDeadLetter: (letter) => deadLetters.push(letter),
  });
  return { events, deadLetters, totals: await runFake(transport, options) };
}

/** All that comes of records that have keys, as Kafka's do. Warnings are collected too. */
export async function collectRecords(records, { resume, ...options } = {}) {
  const result = { events: [], headers: [], deadLetters: [], warnings: [] };
  const channel = {
    name: "records",
    resume,
    async *read() {
      yield {
        records: records.map(({ value, ...record }, offset) => ({
          offset,
          position: { topic: "in", partition: 0, offset },
          value: value?.constructor === Object ? JSON.stringify(value) : value,
          ...record,
        })),
      };
    },
    publish({ events, outputs, deadLetters, progress }) {
      result.events.push(...events);
      result.headers.push(...outputs.map(({ headers }) => headers));
      result.deadLetters.push(...deadLetters);
      result.progress = progress;
    },
  };
  const logger = { ...silentLogger, warn: (warning) => result.warnings.push(warning) };
  const totals = await runFake({ run: ({ process }) => process(channel) }, { logger, ...options });
  return { ...result, totals };
}

/** Polls until `check` gives something, and returns it. */
export async function eventually(check, timeoutMs = 60_000) {
  const deadline = Date.now() + timeoutMs;
  while (true) {
    const result = await check();
    if (result) return result;
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${check}`);
    await pause(20);
  }
}

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** An event in a few words, such as `a#1 size 2,3`. */
export function outline({ docId, part, closedBy, messages }) {
  return `${docId}#${part} ${closedBy} ${messages.map(({ seq }) => seq)}`;
}
