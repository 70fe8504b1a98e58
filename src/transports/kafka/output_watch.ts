import type { Cluster } from "../../deps/kafkajs.ts";
import type { Logger } from "../../log.ts";
import { sleep } from "../../stream/waiting.ts";
import { createCluster } from "./client/connection.ts";
import type { KafkaSettings } from "./options.ts";
import { openTransaction, type Place, REPORTS, Stall, type StallContext } from "./stall.ts";

const ISOLATION = { uncommitted: 0, committed: 1 };
const LATEST = -1;
const SETTLE_POLL_MS = 500;

interface OpenTransaction {
  place: Required<Place>;
  logEnd: number;
}

/**
 * Reports transactions that stay open on the topics of events and dead letters, until `signal`
 * aborts. They hold up the consumers, while the pipeline would write on and notice nothing.
 */
export async function watchOutput(
  settings: KafkaSettings,
  context: StallContext,
  signal: AbortSignal,
): Promise<void> {
  const cluster = await createCluster(settings, context.logger);
  const stalls = new Map<string, Stall>();
  while (await sleep(REPORTS.firstMs / 2, signal), !signal.aborted) {
    try {
      const found = await openOnOutput(cluster, settings);
      const places = new Map(found.map(({ place }) => [JSON.stringify(place), place]));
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

/** Resolves once the transactions that are now open on those topics have ended. */
export async function outputSettled(
  settings: KafkaSettings,
  { logger, stall, signal }: { logger: Logger; stall: Stall; signal: AbortSignal },
): Promise<void> {
  const cluster = await createCluster(settings, logger);
  try {
    const first = await openOnOutput(cluster, settings);
    const isOld = ({ place: { topic, partition, offset } }: OpenTransaction) =>
      first.some(({ place, logEnd }) =>
        place.topic === topic && place.partition === partition && offset < logEnd
      );
    for (let open = first; open.length > 0;) {
      stall.set(openTransaction(open[0].place, settings));
      await sleep(SETTLE_POLL_MS, signal);
      signal.throwIfAborted();
      open = (await openOnOutput(cluster, settings)).filter(isOld);
    }
    stall.clear();
  } finally {
    await cluster.disconnect();
  }
}

async function openOnOutput(cluster: Cluster, settings: KafkaSettings): Promise<OpenTransaction[]> {
  const topics = [settings.to, settings.deadLetter];
  await cluster.connect();
  await cluster.addMultipleTargetTopics(topics);
  await cluster.refreshMetadataIfNecessary();
  return (await Promise.all(topics.map((topic) => openTransactions(cluster, topic)))).flat();
}

/** Where the oldest open transaction starts, in each partition that has one. */
async function openTransactions(cluster: Cluster, topic: string): Promise<OpenTransaction[]> {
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
      .map(([partition, offset]) => ({
        place: { topic, partition, offset },
        logEnd: logEnds.get(partition)!,
      }))
      .filter(({ place, logEnd }) => place.offset < logEnd);
  }));
  return found.flat();
}

interface OffsetLister {
  listOffsets(request: object): Promise<{
    responses: { partitions: { partition: number; offset: string }[] }[];
  }>;
}
