import { Buffer } from "node:buffer";
import { fitDeadLetter, fitEvent } from "../../events/fit.ts";
import type { Publication } from "../../stream/transport.ts";
import type { StateRecord } from "./checkpoint.ts";
import type { Layout, OutputTopic } from "./layout.ts";

/** What one `send` carries. KafkaJS can lose or repeat records when a send spans partitions. */
export interface Batch {
  topic: string;
  messages: { partition: number; key: string; value: string | null }[];
}

/** Upper bounds on what Kafka's format adds to keys and values. */
const BATCH_OVERHEAD = 96;
const RECORD_OVERHEAD = 32;

/** Events and dead letters as batches within their topics' limits: a list for each partition. */
export function outputBatches({ events, deadLetters }: Publication, layout: Layout): Batch[][] {
  const roomIn = ({ maxBytes }: OutputTopic, key: string) =>
    maxBytes - BATCH_OVERHEAD - RECORD_OVERHEAD - Buffer.byteLength(key);
  const eventRecords = events.flatMap((event) => {
    const key = event.docId;
    return fitEvent(event, roomIn(layout.events, key)).map((value) => ({ key, value }));
  });
  const letterRecords = deadLetters.map((letter) => {
    const { topic, partition, offset } = letter.position;
    const key = `${topic}/${partition}/${offset}`;
    return { key, value: fitDeadLetter(letter, roomIn(layout.deadLetters, key)) };
  });
  return [...byKey(eventRecords, layout.events), ...byKey(letterRecords, layout.deadLetters)];
}

function byKey(records: StateRecord[], topic: OutputTopic): Batch[][] {
  const partitions = Map.groupBy(records, ({ key }) => topic.partitionOf(key));
  return Array.from(partitions, ([partition, records]) => batchesOf(records, topic, partition));
}

export function batchesOf(records: StateRecord[], topic: OutputTopic, partition: number): Batch[] {
  const batches: Batch[] = [];
  let bytes = Infinity;
  for (const { key, value } of records) {
    const size = RECORD_OVERHEAD + Buffer.byteLength(key) + Buffer.byteLength(value ?? "");
    if (bytes + size > topic.maxBytes) {
      batches.push({ topic: topic.name, messages: [] });
      bytes = BATCH_OVERHEAD;
    }
    batches.at(-1)!.messages.push({ partition, key, value });
    bytes += size;
  }
  return batches;
}
