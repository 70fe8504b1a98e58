import { setTimeout as sleep } from "node:timers/promises";
import { createClient } from "../../src/transports/kafka/client/connection.ts";
import { KeyedWriter } from "../../src/transports/kafka/client/writer.ts";
import { waitFor } from "../../tools/kafka/pipeline_process.ts";
import { type LoadMessage, nextOf } from "./load.ts";

const TICK_MS = 20;
const WARM_UP_MS = 5000;

export interface LatencyTrial {
  brokers: string[];
  from: string;
  to: string;
  messagesPerSecond: number;
  seconds: number;
}

/**
 * Milliseconds from each document's last message to its event reaching a `read_committed` consumer.
 * The clock starts when the message was due, not when it was sent, so a stall cannot hide itself.
 */
export async function measureLatency(
  messages: Iterator<LoadMessage>,
  { brokers, from, to, messagesPerSecond, seconds }: LatencyTrial,
): Promise<number[]> {
  const dueAt = new Map<string, number>();
  const latencies: number[] = [];
  const client = await createClient({ brokers });
  const consumer = client.consumer({ groupId: `${to}-reader`, maxWaitTimeInMs: 100 });
  await consumer.subscribe({ topic: to, fromBeginning: true });
  await consumer.run({
    eachBatch({ batch }) {
      const now = performance.now();
      for (const { key, value } of batch.messages) {
        const due = dueAt.get(String(key));
        if (due === undefined || !value?.includes('"closedBy":"last"')) continue;
        latencies.push(now - due);
        dueAt.delete(String(key));
      }
      return Promise.resolve();
    },
  });

  try {
    await using writer = await KeyedWriter.open({ brokers }, { topic: from });
    const start = performance.now();
    const gapMs = 1000 / messagesPerSecond;
    for (let sent = 0; sent * gapMs < WARM_UP_MS + seconds * 1000;) {
      const tick = sleep(TICK_MS);
      const batch = nextOf(messages, Math.floor((performance.now() - start) / gapMs) - sent);
      for (const { key, last } of batch) {
        const due = ++sent * gapMs;
        if (last && due >= WARM_UP_MS) dueAt.set(key, start + due);
      }
      await Promise.all([writer.write(batch), tick]);
    }
    await waitFor("the last events", () => dueAt.size === 0);
  } finally {
    await consumer.disconnect();
  }
  return latencies;
}
