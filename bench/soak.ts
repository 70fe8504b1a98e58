import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Arguments } from "../src/cli/command.ts";
import { Random } from "../src/random.ts";
import { startCluster } from "../tools/kafka/cluster.ts";
import { inventArticle } from "../tools/kafka/news.ts";
import { PipelineProcess } from "../tools/kafka/pipeline_process.ts";
import { runTask } from "../tools/task.ts";
import { cycleFile, fillTopic, interleave } from "./kafka/load.ts";
import { machine, percentile, whole } from "./support.ts";

const MAX_GROWTH = 0.1;
const WARM_UP_TENTHS = 2;
const UNFINISHED_SHARE = 0.1;
/** So that both default models are loaded during the warm-up. */
const FOREIGN_SHARE = 0.001;
const STALL_MS = 60_000;

/** Low enough to be reached during the warm-up, so that eviction works for the rest of the run. */
const WINDOW_FLAGS = ["--max-messages", "16", "--max-open", "200", "--max-remembered", "200"];

await runTask("bench:soak", {
  usage: "[options]",
  description: "Runs one exactly-once pipeline through a backlog whose words and ids are always " +
    "new, and measures how its resident memory grows after the first fifth.",
  flags: {
    messages: { value: "N", help: "How many (default: 1,000,000)" },
    input: { value: "FILE", help: "Take the text from here, and add a new word to each message" },
    workers: { value: "N", help: "Passed to the pipeline" },
  },
  examples: [{ command: "deno task bench:soak", does: "A million short messages" }],
  run,
});

async function run(args: Arguments): Promise<number> {
  const total = args.number("messages", { min: 1000, integer: true }) ?? 1_000_000;
  const workers = args.string("workers");
  const input = args.string("input");
  const random = new Random(1);
  const nextTexts = input ? await cycleFile(input) : () =>
    inventArticle(random, {
      sentences: 4 + random.below(25),
      brief: true,
      language: random.next() < FOREIGN_SHARE ? "de" : "en",
    });
  let words = 0;
  const messages = interleave(() => ({
    texts: nextTexts().map((text) => text.replace(/\.?$/, ` ${wordOf(words++)}$&`)),
    isComplete: random.next() >= UNFINISHED_SHARE,
  }), random);

  await using cluster = await startCluster();
  const { brokers, folder } = cluster;
  console.error(`Writing ${whole(total)} messages`);
  await fillTopic(messages.take(total), { brokers, topic: "soak", partitions: 3 });
  await using pipeline = new PipelineProcess([
    ...["--brokers", brokers.join(), "--from", "soak", "--to", "soak-events", ...WINDOW_FLAGS],
    ...workers ? ["--workers", workers] : [],
  ], { logFile: join(folder, "pipeline.log") });
  await pipeline.ready();

  console.log(`${machine()}\nMessages   Seconds  Resident MiB (median, highest)`);
  const medians = await watchMemory(pipeline, total);
  await pipeline.stop();
  const growth = Math.max(...medians.slice(WARM_UP_TENTHS + 1)) / medians[WARM_UP_TENTHS] - 1;
  console.log(
    `Growth from the third tenth to the highest later one: ${(100 * growth).toFixed(1)}% ` +
      `(target: below ${100 * MAX_GROWTH}%)`,
  );
  return growth < MAX_GROWTH ? 0 : 1;
}

/** Prints a row for each tenth of the messages, and gives each tenth's median of resident memory. */
async function watchMemory(pipeline: PipelineProcess, total: number): Promise<number[]> {
  const startedAt = performance.now();
  const medians: number[] = [];
  let latest = { published: 0, at: startedAt };
  for (let tenth = 1; tenth <= 10; tenth++) {
    const samples: number[] = [];
    do {
      await sleep(250);
      const metrics = await pipeline.metrics();
      samples.push(metrics.docl_resident_memory_bytes / 2 ** 20);
      const [published, at] = [metrics.docl_messages_total, performance.now()];
      if (published > latest.published) latest = { published, at };
      if (at - latest.at > STALL_MS) throw new Error(`The pipeline stalled at ${published}`);
    } while (latest.published < total * tenth / 10);
    medians.push(percentile(samples, 0.5));
    const row = [
      latest.published,
      (latest.at - startedAt) / 1000,
      medians.at(-1)!,
      Math.max(...samples),
    ];
    console.log(row.map((value) => whole(value).padStart(9)).join(""));
  }
  return medians;
}

/** A word for each number, in letters: digits might all be normalised to one. */
function wordOf(number: number): string {
  return `q${number.toString(16).replace(/\d/g, (digit) => "ghiklmnopu"[Number(digit)])}`;
}
