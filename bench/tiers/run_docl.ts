// One timed run. Arguments: a JSON file of { warmUp, documents }, and the model's name.

import { loadTagger } from "../../mod.ts";
import type { Mention } from "../../src/network/labels.ts";

type Document = string[][];

const { warmUp, documents }: Record<string, Document[]> = JSON.parse(
  await Deno.readTextFile(Deno.args[0]),
);
await using tagger = await loadTagger({ model: Deno.args[1], workers: 1 });

async function mentionsIn(sentences: Document): Promise<Mention[][]> {
  const passages = sentences.map((tokens, seq) => ({ seq, tokens, text: tokens.join(" ") }));
  const mentions: Mention[][] = sentences.map(() => []);
  for (const { seq, start, end, type } of await tagger.tagDocument({ passages })) {
    const tokensBefore = (offset: number) => passages[seq].text.slice(0, offset).split(" ").length;
    mentions[seq].push({ start: tokensBefore(start) - 1, end: tokensBefore(end), type });
  }
  return mentions;
}

await Promise.all(warmUp.map(mentionsIn));
const started = performance.now();
const mentions = (await Promise.all(documents.map(mentionsIn))).flat();
console.log(JSON.stringify({ seconds: (performance.now() - started) / 1000, mentions }));
