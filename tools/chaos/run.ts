import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { ensureTopic } from "../../src/transports/kafka/client/topics.ts";
import { KeyedWriter } from "../../src/transports/kafka/client/writer.ts";
import { Random } from "../../src/random.ts";
import type { DocumentEvent } from "../../src/events/events.ts";
import { startCluster } from "../kafka/cluster.ts";
import { doclCommand } from "../kafka/pipeline_process.ts";
import { judge, type Verdict } from "./check.ts";
import { type FaultName, inject, planFaults } from "./faults.ts";
import { Feeder } from "./feeder.ts";
import { markEnd, readWithJava } from "./java_consumer.ts";
import { PART_FLAGS, PARTITIONS, Stage, TOPICS } from "./stage.ts";
import { type Input, Workload } from "./workload.ts";

export interface ChaosOptions {
  faults: number;
  seed: number;
  delivery: string;
  /** For the logs and the checker's evidence. */
  folder: string;
  say(line: string): void;
}

export interface ChaosReport {
  faults: FaultName[];
  events: number;
  deadLetters: number;
  /** Events that were written and then rolled back: the sign that faults hit transactions. */
  abortedEvents: number;
  verdict: Verdict;
}

/** The share of faults that the next one follows without waiting for the pipelines to recover. */
const BACK_TO_BACK = 0.3;

/** A dead broker is noticed in seconds, and leaders return to their first replica as quickly. */
const BROKER_SETTINGS = {
  "broker.heartbeat.interval.ms": 500,
  "broker.session.timeout.ms": 3000,
  "leader.imbalance.check.interval.seconds": 1,
};

export async function runChaos(options: ChaosOptions): Promise<ChaosReport> {
  const { folder, seed, say } = options;
  say("Starting three brokers and two pipelines");
  await using cluster = await startCluster({ size: 3, settings: BROKER_SETTINGS });
  await using stage = new Stage(cluster, options);
  for (const name of Object.values(TOPICS)) {
    await stage.ask((admin) => ensureTopic(admin, name, { partitions: PARTITIONS }));
  }

  const faults = planFaults(options.faults, new Random(seed));
  const inputs = await feedThroughFaults(stage, faults, options);
  say("Waiting for the last documents");
  await stage.drained();
  await Promise.all(stage.pipelines.map((pipeline) => pipeline.stop()));

  say("Reading the topics with Kafka's Java consumer");
  const topic = (name: string) => ({ brokers: cluster.brokers, name, partitions: PARTITIONS });
  await Promise.all(Object.values(TOPICS).map((name) => markEnd(topic(name))));
  const [written, events, deadLetters, allEvents, reference] = await Promise.all([
    readWithJava(topic(TOPICS.input), "read_committed"),
    readWithJava(topic(TOPICS.events), "read_committed"),
    readWithJava(topic(TOPICS.deadLetters), "read_committed"),
    readWithJava(topic(TOPICS.events), "read_uncommitted"),
    runWithoutFaults(inputs, folder),
  ]);
  await Deno.writeTextFile(join(folder, "events.jsonl"), events.join("\n"));
  await Deno.writeTextFile(join(folder, "dead-letters.jsonl"), deadLetters.join("\n"));
  if (!isDeepStrictEqual(written.sort(), inputs.map(({ value }) => value).sort())) {
    throw new Error("The input topic does not hold exactly what was sent to it");
  }

  const parse = (line: string) => JSON.parse(line);
  return {
    faults,
    events: events.length,
    deadLetters: deadLetters.length,
    abortedEvents: allEvents.length - events.length,
    verdict: judge({
      inputs,
      events: events.map(parse),
      deadLetters: deadLetters.map(parse),
      reference,
    }),
  };
}

async function feedThroughFaults(
  stage: Stage,
  faults: FaultName[],
  { seed, say }: ChaosOptions,
): Promise<Input[]> {
  await using writer = await KeyedWriter.open({ brokers: stage.cluster.brokers }, {
    topic: TOPICS.input,
    patienceMs: 120_000,
  });
  stage.startPipeline();
  stage.startPipeline();
  using feeder = new Feeder(new Workload(new Random(seed + 1)), writer);
  const scene = { stage, feeder, random: new Random(seed + 2) };
  await stage.progress();

  for (const [index, fault] of faults.entries()) {
    say(`Fault ${index + 1} of ${faults.length}: ${fault}`);
    await inject(fault, scene);
    if (scene.random.next() < BACK_TO_BACK) await sleep(scene.random.below(500));
    else await stage.progress();
  }
  await Promise.all(stage.pipelines.map((pipeline) => pipeline.ready()));
  await feeder.finish();
  return feeder.sent;
}

/** The same messages through one undisturbed pipeline, from a file. */
async function runWithoutFaults(inputs: Input[], folder: string): Promise<DocumentEvent[]> {
  const file = join(folder, "input.jsonl");
  await Deno.writeTextFile(file, inputs.map(({ value }) => `${value}\n`).join(""));
  const { stdout, stderr } = await doclCommand(["pipeline", "--input", file, ...PART_FLAGS])
    .output();
  await Deno.writeFile(join(folder, "reference.jsonl"), stdout);
  const decoder = new TextDecoder();
  // Its exit code says nothing: the dead letters make it 1.
  if (stdout.length === 0) {
    throw new Error(`The run with no faults failed: ${decoder.decode(stderr)}`);
  }
  return decoder.decode(stdout).trimEnd().split("\n").map((line) => JSON.parse(line));
}
