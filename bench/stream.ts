// What the pipeline costs around the tagger: reading a file, the window, and writing
// events. The tagger is replaced by its own answers, recorded in a first pass.
//
//   deno run -A bench/stream.ts FILE [ROUNDS]
import { Buffer } from "node:buffer";
import process from "node:process";
import { type DocumentTagger, loadTagger, runPipeline, type TaggedPart } from "../mod.ts";
import { tokenise } from "../src/text/tokenisers.ts";
import { readingTransport } from "../src/transports/file.ts";
import { machine, percentile, whole } from "./support.ts";

const [path = "fixtures/news.jsonl", rounds = "9"] = Deno.args;

async function run(tagger: DocumentTagger): Promise<void> {
  const transport = readingTransport(path, ({ outputs }) => {
    Buffer.concat(outputs.map(({ bytes }) => bytes));
    return Promise.resolve();
  });
  await runPipeline({ transport, tagger });
}

function standIn(tagPart: DocumentTagger["tagPart"]): DocumentTagger {
  return { model: "recorded", concurrency: 8, tagPart };
}

const answers: Promise<TaggedPart>[] = [];
let tokens = 0;
{
  await using tagger = await loadTagger({ workers: 1 });
  await run(standIn((document) => {
    for (const { text } of document.passages) tokens += tokenise(text, "news").flat().length;
    answers.push(tagger.tagPart(document));
    return answers.at(-1)!;
  }));
}

const costs: number[] = [];
for (let round = 0; round < Number(rounds); round++) {
  let next = 0;
  const start = process.cpuUsage();
  await run(standIn(() => answers[next++]));
  const { user, system } = process.cpuUsage(start);
  costs.push((user + system) / tokens);
}
console.log(`${whole(answers.length)} documents, ${whole(tokens)} tokens, on ${machine()}`);
console.log(
  `µs of CPU a token: first ${costs[0].toFixed(2)}, median ${percentile(costs, 0.5).toFixed(2)}`,
);
