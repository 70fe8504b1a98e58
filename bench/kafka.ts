import { join } from "node:path";
import type { Arguments } from "../src/cli/command.ts";
import { Random } from "../src/random.ts";
import { startCluster } from "../tools/kafka/cluster.ts";
import { inventArticle } from "../tools/kafka/news.ts";
import { PipelineProcess } from "../tools/kafka/pipeline_process.ts";
import { runTask } from "../tools/task.ts";
import { measureLatency } from "./kafka/latency.ts";
import { cycleFile, fillTopic, interleave, nextOf } from "./kafka/load.ts";
import { machine, percentile, whole } from "./support.ts";
import { measureThroughput, type Throughput } from "./kafka/throughput.ts";

const MIN_SHARE = 0.7;
const MAX_P99_MS = 500;
/**
 * The shares of the throughput at which latency is tried, until one is held. A live load costs more
 * than a backlog: its producer and consumer share the cores, and its commits are small.
 */
const LOADS = [1 / 2, 1 / 4, 1 / 8];

await runTask("bench:kafka", {
  usage: "[options]",
  description:
    "Measures exactly-once throughput beside the file pipeline's, and then the latency " +
    "from a document's last message to its readable event, at the highest of a half, a quarter " +
    "and an eighth of that throughput that the machine holds.",
  flags: {
    input: { value: "FILE", help: "Messages to take the text from (default: invented news)" },
    messages: {
      value: "N",
      help: "The backlog; a round ends early if it runs out (default: 600,000)",
    },
    rounds: { value: "N", help: "Rounds of each pipeline, which take turns (default: 3)" },
    seconds: { value: "N", help: "The length of a round; latency takes two (default: 15)" },
    rate: { value: "N", help: "Messages a second for the latency (default: see above)" },
    partitions: { value: "N", help: "Of the topics (default: 3)" },
    workers: { value: "N", help: "Passed to the pipelines" },
  },
  examples: [{
    command: "deno task bench:kafka",
    does: "Three to four minutes, on an idle machine",
  }],
  run,
});

async function run(args: Arguments): Promise<number> {
  const count = (flag: string) => args.number(flag, { min: 1, integer: true });
  const [backlog, seconds] = [count("messages") ?? 600_000, count("seconds") ?? 15];
  const partitions = count("partitions") ?? 3;
  const workers = count("workers") ? ["--workers", `${count("workers")}`] : [];
  const input = args.string("input");
  const random = new Random(1);
  const nextTexts = input
    ? await cycleFile(input)
    : () => inventArticle(random, { sentences: 4 + random.below(17) });
  const newLoad = () => interleave(() => ({ texts: nextTexts(), isComplete: true }), random);

  await using cluster = await startCluster();
  const { brokers, folder } = cluster;
  const file = join(folder, "backlog.jsonl");
  const waiting = nextOf(newLoad(), backlog);
  await Deno.writeTextFile(file, waiting.map(({ value }) => `${value}\n`).join(""));
  await fillTopic(waiting.splice(0).values(), { brokers, topic: "backlog", partitions });
  const start = (flags: string[]) =>
    new PipelineProcess([...flags, ...workers], { logFile: join(folder, "pipeline.log") });
  function onKafka(from: string, to: string): string[] {
    return ["--brokers", brokers.join(), "--from", from, "--to", to];
  }

  const rounds = { file: [] as Throughput[], kafka: [] as Throughput[] };
  const brokerPid = cluster.nodes[0].pid!;
  for (let round = 1; round <= (count("rounds") ?? 3); round++) {
    const sources = { file: ["--input", file], kafka: onKafka("backlog", `events-${round}`) };
    for (const name of ["file", "kafka"] as const) {
      await using pipeline = start(sources[name]);
      const measured = await measureThroughput(pipeline, { seconds, backlog, brokerPid });
      rounds[name].push(measured);
      console.error(
        `Round ${round}, ${name}: ${whole(measured.messagesPerSecond)} messages a second`,
      );
    }
  }
  const [fromFile, fromKafka] = [rounds.file, rounds.kafka]
    .map((all) => percentile(all.map(({ messagesPerSecond }) => messagesPerSecond), 0.5));
  const cores = (all: Throughput[], of: keyof Throughput) =>
    (all.reduce((sum, one) => sum + one[of], 0) / all.length).toFixed(2);

  await fillTopic([].values(), { brokers, topic: "live", partitions });
  await using pipeline = start(onKafka("live", "live-events"));
  await pipeline.ready();
  const load = newLoad(), trials: string[] = [];
  let isHeld = false;
  for (const rate of count("rate") ? [count("rate")!] : LOADS.map((share) => share * fromKafka)) {
    const latencies = await measureLatency(load, {
      brokers,
      from: "live",
      to: "live-events",
      messagesPerSecond: rate,
      seconds: 2 * seconds,
    });
    const [p50, p99, max] = [0.5, 0.99, 1].map((share) => percentile(latencies, share));
    isHeld = p99 <= MAX_P99_MS;
    trials.push(
      `${(isHeld ? "Latency" : "Not held").padEnd(17)}at ${whole(rate)} a second, ` +
        `p50 ${whole(p50)} ms, p99 ${whole(p99)} ms (target: ${MAX_P99_MS}), ` +
        `longest ${whole(max)} ms, over ${whole(latencies.length)} documents`,
    );
    if (isHeld) break;
  }
  const metrics = await pipeline.metrics();
  const characters = metrics.docl_characters_total / metrics.docl_messages_total;

  console.log(
    `${machine()}; ${partitions} partitions; ${whole(characters)} characters a message`,
  );
  console.log(`File             ${whole(fromFile)} messages a second`);
  console.log(
    `Exactly once     ${whole(fromKafka)} messages a second, ` +
      `${whole(100 * fromKafka / fromFile)}% of the file's (target: ${100 * MIN_SHARE}%)`,
  );
  console.log(
    `Cores in use     file: ${cores(rounds.file, "pipelineCores")}; exactly once: ` +
      `${cores(rounds.kafka, "pipelineCores")}, and the broker ${
        cores(rounds.kafka, "brokerCores")
      }`,
  );
  console.log(trials.join("\n"));
  return fromKafka >= MIN_SHARE * fromFile && isHeld ? 0 : 1;
}
