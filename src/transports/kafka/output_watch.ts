import type { Cluster } from "../../deps/kafkajs.ts";
import { sleep } from "../../stream/waiting.ts";
import { createCluster } from "./client/connection.ts";
import type { KafkaSettings } from "./options.ts";
import { openTransaction, type Place, REPORTS, Stall, type StallContext } from "./stall.ts";

const ISOLATION = { uncommitted: 0, committed: 1 };
const LATEST = -1;

/**
 * Reports transactions that stay open on the topics of events and dead letters, until `signal`
 * aborts. They hold up the consumers, while the pipeline would write on and notice nothing.
 */
export async function watchOutput(
  settings: KafkaSettings,
  context: StallContext,
  signal: AbortSignal,
): Promise<void> {
  const topics = [settings.to, settings.deadLetter];
  const cluster = await createCluster(settings, context.logger);
  const stalls = new Map<string, Stall>();
  while (await sleep(REPORTS.firstMs / 2, signal), !signal.aborted) {
    try {
      await cluster.connect();
      await cluster.addMultipleTargetTopics(topics);
      const found = await Promise.all(topics.map((topic) => openTransactions(cluster, topic)));
      const places = new Map(found.flat().map((place) => [JSON.stringify(place), place]));
      for (const [key, stall] of stalls) {
        if (places.has(key)) continue;
        stall.clear();
        stalls.delete(key);
      }
      for (const [key, place] of places) {
        if (!stalls.has(key)) stalls.set(key, new Stall(context));
        stalls.get(key)!.set(openTransaction(place, settings));
      }
    } catch (error) {
      // The partitions' own sessions report an outage.
      context.logger.debug("could not look for open transactions", { error });
      for (const stall of stalls.values()) stall[Symbol.dispose]();
      stalls.clear();
      await cluster.refreshMetadata().catch(() => {});
    }
  }
  for (const stall of stalls.values()) stall[Symbol.dispose]();
  await cluster.disconnect();
}

/** Where the oldest open transaction starts, in each partition that has one. */
async function openTransactions(cluster: Cluster, topic: string): Promise<Required<Place>[]> {
  const byLeader = Map.groupBy(cluster.findTopicPartitionMetadata(topic), ({ leader }) => leader);
  const found = await Promise.all(Array.from(byLeader, async ([leader, itsPartitions]) => {
    const broker = await cluster.findBroker({ nodeId: `${leader}` });
    const partitions = itsPartitions.map(({ partitionId }) => ({
      partition: partitionId,
      timestamp: LATEST,
    }));
    async function ends(isolationLevel: number): Promise<Map<number, number>> {
      // KafkaJS's types leave this request out.
      const { responses } = await (broker as unknown as OffsetLister)
        .listOffsets({ isolationLevel, topics: [{ topic, partitions }] });
      return new Map(responses[0].partitions.map((one) => [one.partition, Number(one.offset)]));
    }
    // In this order, or what is written in between would look like an open transaction.
    const logEnds = await ends(ISOLATION.uncommitted);
    return Array.from(await ends(ISOLATION.committed))
      .filter(([partition, offset]) => offset < logEnds.get(partition)!)
      .map(([partition, offset]) => ({ topic, partition, offset }));
  }));
  return found.flat();
}

interface OffsetLister {
  listOffsets(request: object): Promise<{
    responses: { partitions: { partition: number; offset: string }[] }[];
  }>;
}
