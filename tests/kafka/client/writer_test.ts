import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { connectAdmin, createClient } from "../../../src/transports/kafka/client/connection.ts";
import { keyPartitioner } from "../../../src/transports/kafka/client/topics.ts";
import { KeyedWriter } from "../../../src/transports/kafka/client/writer.ts";
import { startCluster } from "../../../tools/kafka/cluster.ts";
import { describe, it } from "../../support/bdd.ts";
import { newTopic, readUntil } from "./support.ts";

/** Gives each partition the one broker that `leaders` names, and waits until every broker knows. */
async function lead(admin, topic, leaders) {
  const partitionAssignment = leaders.map((id, partition) => ({ partition, replicas: [id] }));
  await admin.alterPartitionReassignments({ topics: [{ topic, partitionAssignment }] });
  for (let agreed = 0; agreed < 10; await sleep(20)) {
    const [{ partitions }] = (await admin.fetchTopicMetadata({ topics: [topic] })).topics;
    const isDone = partitions.every((each) =>
      `${each.replicas}` === `${leaders[each.partitionId]}`
    );
    agreed = isDone ? agreed + 1 : 0;
  }
}

describe("KeyedWriter", () => {
  it("loses nothing when a leader moves, where one send over two brokers does", async () => {
    await using cluster = await startCluster({
      size: 2,
      settings: { "default.replication.factor": 1 },
    });
    const connection = { brokers: cluster.brokers };
    await using admin = await connectAdmin(connection);
    const topic = await newTopic(connection, { partitions: 2 });
    const partitionOf = await keyPartitioner(2);
    const keys = [0, 1].map((partition) =>
      [..."abcdefgh"].find((k) => partitionOf(k) === partition)
    );
    const toBoth = (value) => keys.map((key) => ({ key, value }));

    await lead(admin, topic, [1, 2]);
    await using writer = await KeyedWriter.open(connection, { topic });
    // Its retry comes late enough for broker 1 to have answered.
    const spanning = (await createClient(connection)).producer({
      retry: { initialRetryTime: 1000 },
    });
    await spanning.connect();
    await writer.write(toBoth("before"));
    await spanning.send({ topic, messages: toBoth("before") });

    await lead(admin, topic, [1, 1]);
    await spanning.send({ topic, messages: toBoth("spanning") });
    await spanning.disconnect();
    await writer.write(toBoth("writer"));

    const isWriters = ({ value }) => value === "writer";
    const records = await readUntil(connection, topic, (all) => all.filter(isWriters).length === 2);
    const valuesIn = (n) => records.filter((r) => r.partition === n).map(({ value }) => value);
    assert.deepEqual(valuesIn(0), ["before", "before", "spanning", "writer"]);
    assert.deepEqual(valuesIn(1), ["before", "before", "writer"]);
  });
});
