// One timed run. Its argument is a JSON file of { warmUp, texts, options }, since a long watchlist
// does not fit on a command line.

import { cpuUsage } from "node:process";
import { loadTagger } from "../../mod.ts";

const { warmUp, texts, options } = JSON.parse(await Deno.readTextFile(Deno.args[0]));

function cpuSeconds(): number {
  const { user, system } = cpuUsage();
  return (user + system) / 1e6;
}

const start = cpuSeconds();
await using tagger = await loadTagger({ ...options, workers: 1 });
await tagger.tag(warmUp[0]);
const startUp = cpuSeconds() - start;

async function tagAll(texts: string[]): Promise<number> {
  const messages = texts.map((text, i) => ({ docId: String(i), text, last: true }));
  const start = cpuSeconds();
  for await (const event of ReadableStream.from(messages).pipeThrough(tagger.stream())) {
    JSON.stringify(event);
  }
  return cpuSeconds() - start;
}

await tagAll(warmUp);
console.log(JSON.stringify({ startUp, tagging: await tagAll(texts) }));
