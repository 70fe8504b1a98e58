import { type Logger, silentLogger } from "../log.ts";
import type { DocumentTagger } from "../document/document.ts";
import { ChannelRun } from "./channel_run.ts";
import { Metrics, type Totals } from "./metrics.ts";
import type { EventSettings } from "./settings.ts";
import type { Transport } from "./transport.ts";
import { Slots } from "./waiting.ts";

export interface RunOptions {
  tagger: DocumentTagger;
  settings: EventSettings;
  signal?: AbortSignal;
  logger?: Logger;
  metrics?: Metrics;
}

/** Runs all of a transport's channels on one tagger. */
export async function runTransport(transport: Transport, options: RunOptions): Promise<Totals> {
  const { tagger, settings, logger = silentLogger, metrics = new Metrics() } = options;
  const { signal = new AbortController().signal } = options;
  const stages = { tagger, slots: new Slots(tagger.concurrency), settings, metrics, signal };
  await transport.run({
    process: (channel, { abandon } = {}) => new ChannelRun(channel, stages).run(abandon),
    setReady: (ready) => void (metrics.ready = ready),
    signal,
    fields: settings.fields,
    logger,
  });
  return metrics.totals;
}
