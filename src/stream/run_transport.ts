import { type Logger, silentLogger } from "../log.ts";
import type { DocumentTagger } from "../events/serialise.ts";
import type { Codec } from "../events/codec.ts";
import { jsonCodec } from "../events/json_codec.ts";
import { Advice } from "./advice.ts";
import { ChannelRun } from "./channel_run.ts";
import { Metrics, type Totals } from "./metrics.ts";
import { retryOutages } from "./outage.ts";
import type { EventSettings } from "./settings.ts";
import type { Channel, Transport } from "./transport.ts";
import { Slots } from "./waiting.ts";

export interface RunOptions {
  tagger: DocumentTagger;
  settings: EventSettings;
  /** JSON by default. */
  codec?: Codec;
  signal?: AbortSignal;
  logger?: Logger;
  metrics?: Metrics;
}

/** Runs all of a transport's channels on one tagger. */
export async function runTransport(transport: Transport, options: RunOptions): Promise<Totals> {
  const { tagger, settings, logger = silentLogger, metrics = new Metrics() } = options;
  const { codec = jsonCodec, signal = new AbortController().signal } = options;
  const advice = new Advice(settings, logger);
  const { waits } = metrics;
  const slots = new Slots(tagger.concurrency), busy = new Set<Channel>();
  const stages = { codec, tagger, slots, busy, settings, metrics, advice, logger, waits, signal };
  await transport.run({
    process: (channel, { abandon } = {}) => new ChannelRun(channel, stages).run(abandon),
    setReady: (ready) => void (metrics.ready = ready),
    signal,
    fields: settings.fields,
    articles: settings.articles,
    passHeaders: settings.passHeaders,
    encoderFor: (topic, signal) =>
      retryOutages(() => codec.encoderFor(topic), { logger, signal, waits, position: { topic } }),
    waits,
    logger,
  });
  advice.end();
  return metrics.totals;
}
