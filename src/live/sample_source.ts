import { fileURLToPath } from "node:url";
import { Refusal } from "../events/codec.ts";
import type { DocumentEvent } from "../events/events.ts";
import { readWatchlist } from "../files/watchlist.ts";
import { eventSettingsSchema } from "../stream/settings.ts";
import { tagValue } from "../stream/tag_value.ts";
import { sleep } from "../stream/waiting.ts";
import { loadTagger } from "../tagger/tagger.ts";
import type { Intake } from "./intake.ts";

const ARTICLES = new URL("../../fixtures/newsroom.jsonl", import.meta.url);
const WATCHLIST = new URL("../../fixtures/watchlist.csv", import.meta.url);

/** This many of the sample's last articles come one by one. The others are there from the start. */
const ARRIVING = 14;
const ARRIVAL_MS = 4000;
const EARLIER_GAP_MS = 9 * 60_000;

/** Tags the bundled sample of model-written articles, and plays it as a morning's news. */
export async function playSample(
  intake: Intake,
  signal: AbortSignal,
  arriving: number = ARRIVING,
): Promise<void> {
  intake.status.endless = true;
  const events = await tagSample();
  const firstLive = events.length - arriving;
  for (const [index, event] of events.entries()) {
    if (index >= firstLive) await sleep(ARRIVAL_MS, signal);
    if (signal.aborted) return;
    const time = new Date(Date.now() - Math.max(0, firstLive - 1 - index) * EARLIER_GAP_MS);
    intake.take({ ...event, time: time.toISOString() }, `article ${index + 1}`);
  }
}

async function tagSample(): Promise<DocumentEvent[]> {
  const lines = (await Deno.readTextFile(ARTICLES)).trim().split("\n");
  await using tagger = await loadTagger({
    workers: 1,
    watch: await readWatchlist(fileURLToPath(WATCHLIST)),
  });
  const settings = eventSettingsSchema.parse({ articles: true });
  return await Promise.all(lines.map(async (line) => {
    const event = await tagValue(JSON.parse(line), { tagger, settings });
    if (event instanceof Refusal) throw new Error(`cannot tag the sample: ${event.reason}`);
    return event;
  }));
}
