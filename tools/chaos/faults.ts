import { Buffer } from "node:buffer";
import { setTimeout as sleep } from "node:timers/promises";
import type { Random } from "../../src/random.ts";
import { createClient } from "../../src/transports/kafka/client/connection.ts";
import { hasErrorType } from "../../src/transports/kafka/client/diagnose.ts";
import type { KeyedRecord } from "../../src/transports/kafka/client/writer.ts";
import type { LocalBroker } from "../kafka/broker.ts";
import { type PipelineProcess, waitFor } from "../kafka/pipeline_process.ts";
import { setProduceQuota } from "../kafka/quota.ts";
import type { Feeder } from "./feeder.ts";
import { CLIENT_ID, SESSION_TIMEOUT_MS, type Stage, TOPICS } from "./stage.ts";

/** Roughly how long a commit takes on three brokers that share a small machine. */
const COMMIT_MS = 100;

/** For each broker. It is less than the events of the trickle. */
const QUOTA_BYTES_PER_SECOND = 4000;

export interface Scene {
  stage: Stage;
  feeder: Feeder;
  decoy: KeyedRecord;
  random: Random;
}

/** A fault, with whatever undoes it. Two or three pipelines and three brokers run afterwards. */
const FAULTS = {
  async "kill -9"(scene: Scene) {
    const victim = await aim(scene);
    await scene.stage.release(victim)[Symbol.asyncDispose]();
    await sleep(scene.random.below(1000));
    scene.stage.startPipeline();
  },

  /** It wakes as a zombie: its partitions have new owners, and it may be mid-transaction. */
  async "SIGSTOP"(scene: Scene) {
    const victim = await aim(scene);
    victim.signal("SIGSTOP");
    await sleep(SESSION_TIMEOUT_MS + 1000 + scene.random.below(3000));
    victim.signal("SIGCONT");
  },

  async "join"(scene: Scene) {
    scene.stage.startPipeline();
    await scene.stage.pipelines.at(-1)!.ready();
  },

  async "leave"(scene: Scene) {
    const victim = await aim(scene);
    await scene.stage.release(victim).stop();
  },

  "broker restart": (scene: Scene) => restartBroker(scene, "SIGTERM"),

  "broker kill -9": (scene: Scene) => restartBroker(scene, "SIGKILL"),

  /** Past its session timeout, so it wakes to find that it leads nothing. */
  async "broker SIGSTOP"(scene: Scene) {
    const broker = await aimAtBroker(scene);
    await broker.freeze(4000 + scene.random.below(3000));
  },

  /** Partitions then have no leader at all, which is when Kafka 4.3 and 4.4 drop markers. */
  async "all brokers kill -9"(scene: Scene) {
    const { cluster: { nodes }, pipelines } = scene.stage;
    // One that finds no broker at its start exits, as it should.
    await Promise.all(pipelines.map((pipeline) => pipeline.ready()));
    await aimAtBroker(scene);
    await Promise.all(nodes.map((broker) => broker.stop("SIGKILL")));
    await Promise.all(nodes.map((broker) => broker.start()));
  },

  /** Records reach the new partition before any pipeline knows of it. */
  async "added partition"({ stage, feeder }: Scene) {
    await stage.replicated();
    const count = ++stage.inputPartitions;
    await stage.ask(async (admin) => {
      await admin.createPartitions({ topicPartitions: [{ topic: TOPICS.input, count }] })
        .catch((error) => {
          // An earlier try has worked.
          if (!hasErrorType(error, "INVALID_PARTITIONS")) throw error;
        });
      await feeder.spreadOver(count);
    });
    await feeder.burst();
  },

  async "quota"({ stage, feeder, random }: Scene) {
    const limit = (bytesPerSecond?: number) =>
      stage.ask(() =>
        setProduceQuota(stage.cluster.brokers, { clientId: CLIENT_ID, bytesPerSecond })
      );
    await limit(QUOTA_BYTES_PER_SECOND);
    let isThrottled = false;
    for (const pipeline of stage.pipelines) {
      pipeline.logs("Throttled").then(() => isThrottled = true);
    }
    await waitFor("a pipeline to be throttled", async () => (await feeder.burst(), isThrottled), {
      everyMs: 1000,
    });
    await sleep(random.below(3000));
    await limit(undefined);
  },

  /** Another producer holds up every partition of the input, with records that must not come out. */
  async "aborted input"({ stage, feeder, decoy, random }: Scene) {
    const [key, value] = [decoy.key, Buffer.from(decoy.value!)];
    await stage.ask(async () => {
      const producer = (await createClient({ brokers: stage.cluster.brokers })).producer({
        transactionalId: "chaos-decoys",
        createPartitioner: () => ({ message }) => message.partition!,
      });
      try {
        await producer.connect();
        const transaction = await producer.transaction();
        for (let partition = 0; partition < stage.inputPartitions; partition++) {
          await transaction.send({ topic: TOPICS.input, messages: [{ partition, key, value }] });
        }
        await feeder.burst();
        await sleep(random.below(2000));
        await transaction.abort();
      } finally {
        await producer.disconnect();
      }
    });
  },

  /** Of every topic, Kafka's own too, so that the coordinators move as well. */
  async "leader move"({ stage, random }: Scene) {
    await stage.replicated();
    const step = 1 + random.below(2);
    const leaders = async () => (await stage.ask((admin) => admin.fetchTopicMetadata())).topics;
    // The brokers are set to hand each partition to its first replica within a second.
    const topics = (await leaders()).map(({ name, partitions }) => ({
      topic: name,
      partitionAssignment: partitions.map(({ partitionId, leader }) => ({
        partition: partitionId,
        replicas: [0, 1, 2].map((place) => 1 + (leader - 1 + step + place) % 3),
      })),
    }));
    await stage.ask((admin) => admin.alterPartitionReassignments({ topics }));
    await waitFor("the leaders to move", async () => {
      const now = new Map((await leaders()).map(({ name, partitions }) => [name, partitions]));
      return topics.every(({ topic, partitionAssignment }) =>
        partitionAssignment.every(({ partition, replicas }) =>
          now.get(topic)?.find(({ partitionId }) => partitionId === partition)?.leader ===
            replicas[0]
        )
      );
    }, { everyMs: 300 });
  },
};

export type FaultName = keyof typeof FAULTS;

export const FAULT_KINDS = Object.keys(FAULTS).length;

/** Rounds of every kind once, shuffled. A join comes before its leave, from two pipelines to three. */
export function planFaults(count: number, random: Random): FaultName[] {
  const plan: FaultName[] = [];
  while (plan.length < count) {
    const round = random.shuffle(Object.keys(FAULTS) as FaultName[]);
    const [join, leave] = [round.indexOf("join"), round.indexOf("leave")].sort((a, b) => a - b);
    plan.push(...round.with(join, "join").with(leave, "leave"));
  }
  return plan.slice(0, count);
}

export function inject(fault: FaultName, scene: Scene): Promise<void> {
  return FAULTS[fault](scene);
}

/** Picks a pipeline, and resolves when it is likely to be somewhere in the middle of a commit. */
async function aim({ stage, feeder, random }: Scene): Promise<PipelineProcess> {
  const pipeline = random.pick(stage.pipelines);
  await pipeline.ready();
  await feeder.burst();
  await Promise.race([pipeline.logs('"committing"'), sleep(2000)]);
  await sleep(random.below(COMMIT_MS));
  return pipeline;
}

async function aimAtBroker(scene: Scene): Promise<LocalBroker> {
  const broker = scene.random.pick(scene.stage.cluster.nodes);
  await scene.stage.replicated();
  await aim(scene);
  return broker;
}

async function restartBroker(scene: Scene, signal: "SIGTERM" | "SIGKILL"): Promise<void> {
  const broker = await aimAtBroker(scene);
  await broker.stop(signal);
  await sleep(scene.random.below(1000));
  await broker.start();
}
