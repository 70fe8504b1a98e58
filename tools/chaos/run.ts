import { Buffer } from "node:buffer";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { Random } from "../../src/random.ts";
import { ensureTopic } from "../../src/transports/kafka/client/topics.ts";
import type { KeyedRecord } from "../../src/transports/kafka/client/writer.ts";
import { startCluster } from "../kafka/cluster.ts";
import { type FaultName, inject, planFaults } from "./faults.ts";
import { Feeder } from "./feeder.ts";
import { markEnd, readWithJava } from "./java_consumer.ts";
import type { Outcome, Scenario } from "./scenario.ts";
import { PARTITIONS, Stage, TOPICS } from "./stage.ts";

export interface ChaosOptions {
  scenario: Scenario;
  faults: number;
  seed: number;
  delivery: string;
  /** For the logs and the checker's evidence. */
  folder: string;
  /** Once it aborts, no further fault is injected, and the run goes on to its check. */
  enough: AbortSignal;
  say(line: string): void;
}

export interface ChaosReport extends Outcome {
  faults: FaultName[];
  events: number;
  deadLetters: number;
  /** Events that were written and then rolled back: the sign that faults hit transactions. */
  abortedEvents: number;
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
  const { scenario, folder, delivery, say } = options;
  say("Starting three brokers and two pipelines");
  await using cluster = await startCluster({ size: 3, settings: BROKER_SETTINGS });
  const flags = ["--delivery", delivery, ...scenario.flags];
  await using stage = new Stage(cluster, { folder, flags });
  for (const name of Object.values(TOPICS)) {
    await stage.ask((admin) => ensureTopic(admin, name, { partitions: PARTITIONS }));
  }

  const { faults, inputs } = await feedThroughFaults(stage, options);
  say("Waiting for the last documents");
  await stage.drained();
  await Promise.all(stage.pipelines.map((pipeline) => pipeline.stop()));

  say("Reading the topics with Kafka's Java consumer");
  const topic = (name: string) => ({
    brokers: cluster.brokers,
    name,
    partitions: name === TOPICS.input ? stage.inputPartitions : PARTITIONS,
  });
  await Promise.all(Object.values(TOPICS).map((name) => markEnd(topic(name))));
  const [written, committed, letters, allEvents] = await Promise.all([
    readWithJava(topic(TOPICS.input), "read_committed"),
    readWithJava(topic(TOPICS.events), "read_committed"),
    readWithJava(topic(TOPICS.deadLetters), "read_committed"),
    readWithJava(topic(TOPICS.events), "read_uncommitted"),
  ]);
  const events = committed.map((value) => scenario.decode(value!));
  const eventLines = events.map((event) => JSON.stringify(event));
  await Deno.writeTextFile(join(folder, "events.jsonl"), eventLines.join("\n"));
  await Deno.writeTextFile(join(folder, "dead-letters.jsonl"), letters.join("\n"));
  const sorted = (values: KeyedRecord["value"][]) =>
    values.map((value) => value && Buffer.from(value).toString("latin1")).sort();
  if (!isDeepStrictEqual(sorted(written), sorted(inputs.map(({ value }) => value)))) {
    throw new Error("The input topic does not hold exactly what was sent to it");
  }

  const deadLetters = letters.map((value) => JSON.parse(`${value}`));
  return {
    faults,
    events: events.length,
    deadLetters: deadLetters.length,
    abortedEvents: allEvents.length - events.length,
    ...await scenario.judge({ inputs, events, deadLetters }),
  };
}

async function feedThroughFaults(
  stage: Stage,
  { scenario: { source }, faults: count, seed, enough, say }: ChaosOptions,
): Promise<{ faults: FaultName[]; inputs: KeyedRecord[] }> {
  stage.startPipeline();
  stage.startPipeline();
  await Promise.all(stage.pipelines.map((pipeline) => pipeline.ready()));
  await using feeder = new Feeder(source, stage.cluster.brokers);
  await feeder.start(PARTITIONS);
  const scene = { stage, feeder, decoy: source.decoy, random: new Random(seed + 2) };
  await stage.progress();

  const faults: FaultName[] = [];
  for (const fault of planFaults(count, new Random(seed))) {
    if (enough.aborted) break;
    say(`Fault ${faults.push(fault)} of ${count}: ${fault}`);
    await inject(fault, scene);
    if (scene.random.next() < BACK_TO_BACK) await sleep(scene.random.below(500));
    else await Promise.race([stage.progress(), feeder.failure]);
  }
  await Promise.all(stage.pipelines.map((pipeline) => pipeline.ready()));
  await feeder.finish();
  return { faults, inputs: feeder.sent };
}
