import { setTimeout as sleep } from "node:timers/promises";
import type { Admin, Transaction } from "../src/deps/kafkajs.ts";
import { silentLogger } from "../src/log.ts";
import { connectAdmin, createClient } from "../src/transports/kafka/client/connection.ts";
import { diagnose } from "../src/transports/kafka/client/diagnose.ts";
import { LogReader } from "../src/transports/kafka/log_reader.ts";
import { startCluster } from "./kafka/cluster.ts";
import { KAFKA_VERSION } from "./kafka/java.ts";
import { waitFor } from "./kafka/pipeline_process.ts";
import { runTask } from "./task.ts";

/** Each has two replicas, on brokers 2 and 3. Broker 1 is the controller and the coordinator. */
const TOPICS = ["failover", "aborted", "committed"];
const COORDINATORS = "__transaction_state";

/** How long a marker is given to arrive. */
const SETTLE_MS = 15_000;

const SETTINGS = {
  "min.insync.replicas": 1,
  "transaction.state.log.min.isr": 1,
  "broker.heartbeat.interval.ms": 500,
  "broker.session.timeout.ms": 15_000,
};

await runTask("kafka:markers", {
  usage: "",
  description: "Ends transactions while their partitions' brokers are down, and shows what a " +
    "read_committed consumer then gets. Fails if that is not what was committed.",
  flags: {},
  examples: [{
    command: "DOCL_KAFKA_VERSION=4.4.0 deno task kafka:markers",
    does: "See KAFKA-20734",
  }],
  run,
});

async function run(): Promise<number> {
  await using cluster = await startCluster({ size: 3, controllers: 1, settings: SETTINGS });
  const brokers = cluster.brokers.slice(0, 1);
  const [, second, third] = cluster.nodes;
  await using admin = await connectAdmin({ brokers });
  await placeTopics(admin, brokers);
  let failures = 0;

  async function show(what: string, topic: string, expected: string[]): Promise<void> {
    let found = { isOpen: true, values: [] as string[] };
    const deadline = performance.now() + SETTLE_MS;
    await waitFor("a readable partition", async () => {
      const now = await read(brokers, topic).catch(() => undefined);
      found = now ?? found;
      return now !== undefined && (!now.isOpen || performance.now() > deadline);
    });
    const isRight = !found.isOpen && `${found.values}` === `${expected}`;
    if (!isRight) failures++;
    const state = found.isOpen ? "hanging" : `reads [${found.values}]`;
    console.log(`${what}: ${state}${isRight ? "" : `, and should read [${expected}]`}`);
  }

  console.log(`Kafka ${KAFKA_VERSION}`);
  const duringFailover = await write(brokers, "failover", "committed");
  await second.stop("SIGKILL");
  await duringFailover.commit();
  await leaderIs(admin, TOPICS, 3);
  await show("A commit while a replica takes over", "failover", ["committed"]);

  const aborted = await write(brokers, "aborted", "aborted");
  const committed = await write(brokers, "committed", "committed");
  await third.stop("SIGKILL");
  await leaderIs(admin, TOPICS, -1);
  await Promise.all([aborted.abort(), committed.commit()]);
  await sleep(2000);
  await third.start();
  await leaderIs(admin, TOPICS, 3);
  await show("An abort while there is no leader", "aborted", []);
  await show("A commit while there is no leader", "committed", ["committed"]);

  await (await write(brokers, "aborted", "later")).commit();
  await show("That abort, and then its producer's next commit", "aborted", ["later"]);
  await (await write(brokers, "committed", "later")).abort();
  await show("That commit, and then its producer's next abort", "committed", ["committed"]);
  return failures === 0 ? 0 : 1;
}

async function placeTopics(admin: Admin, brokers: string[]): Promise<void> {
  const replicaAssignment = [{ partition: 0, replicas: [2, 3] }];
  const topics = TOPICS.map((topic) => ({ topic, replicaAssignment }));
  await admin.createTopics({ topics, waitForLeaders: false });
  await leaderIs(admin, TOPICS, 2);
  // The first transaction makes the coordinators' topic.
  await (await write(brokers, TOPICS[0], "aborted")).abort();
  const partitionAssignment = [0, 1, 2].map((partition) => ({ partition, replicas: [1] }));
  await admin.alterPartitionReassignments({
    topics: [{ topic: COORDINATORS, partitionAssignment }],
  });
  await leaderIs(admin, [COORDINATORS], 1);
}

/** KafkaJS takes a partition with no leader, which is -1 here, for an error. */
function leaderIs(admin: Admin, topics: string[], broker: number): Promise<void> {
  return waitFor(`leader ${broker}`, () =>
    admin.fetchTopicMetadata({ topics }).then(
      (found) =>
        found.topics.every(({ partitions }) => partitions.every(({ leader }) => leader === broker)),
      (error) => broker === -1 && /no leader/.test(error.message),
    ));
}

/** Leaves a transaction open. A topic's producers share an id, as a partition's owners do in docl. */
async function write(brokers: string[], topic: string, value: string): Promise<Transaction> {
  const client = await createClient({ brokers });
  for (let attempt = 1;; attempt++) {
    const producer = client.producer({ transactionalId: topic, transactionTimeout: 900_000 });
    try {
      await producer.connect();
      const transaction = await producer.transaction();
      await transaction.send({ topic, messages: [{ value }] });
      return transaction;
    } catch (error) {
      // A coordinator that is new, or has just moved, is not ready at once.
      if (attempt === 20 || !diagnose(error).transient) throw error;
      await sleep(1000);
    }
  }
}

async function read(brokers: string[], topic: string) {
  const reader = await LogReader.create({ brokers }, { partition: 0, logger: silentLogger });
  try {
    await reader.connect([topic]);
    const { records, stableEnd, end } = await reader.fetch(topic, 0);
    return { isOpen: stableEnd < end, values: records.map(({ value }) => `${value}`) };
  } finally {
    await reader.disconnect();
  }
}
