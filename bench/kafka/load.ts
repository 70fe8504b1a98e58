import { KeyedWriter } from "../../src/transports/kafka/client/writer.ts";
import type { Random } from "../../src/random.ts";
import { documentsIn } from "../support.ts";

const INTERLEAVED_DOCUMENTS = 24;

export interface LoadMessage {
  key: string;
  value: string;
  last: boolean;
}

export interface Article {
  texts: string[];
  /** Whether its final message says `last`. */
  isComplete: boolean;
}

/** Endless messages of interleaved documents, each with an id that has not been used before. */
export function* interleave(nextArticle: () => Article, random: Random): Generator<LoadMessage> {
  const open: LoadMessage[][] = [];
  for (let documents = 0;;) {
    const slot = random.below(INTERLEAVED_DOCUMENTS);
    if (!open[slot]?.length) {
      const docId = `doc-${documents++}`;
      const { texts, isComplete } = nextArticle();
      open[slot] = texts.map((text, seq) => {
        const last = isComplete && seq === texts.length - 1;
        return { key: docId, value: JSON.stringify({ docId, seq, text, last }), last };
      });
    }
    yield open[slot].shift()!;
  }
}

/** A file's documents, round and round. */
export async function cycleFile(path: string): Promise<() => string[]> {
  const documents = await documentsIn(path);
  let served = 0;
  return () => documents[served++ % documents.length];
}

export async function fillTopic(
  messages: IteratorObject<LoadMessage>,
  { brokers, topic, partitions }: { brokers: string[]; topic: string; partitions: number },
): Promise<void> {
  await using writer = await KeyedWriter.open({ brokers }, { topic, partitions });
  for (let batch; (batch = nextOf(messages, 1000)).length > 0;) await writer.write(batch);
}

/** Unlike `take`, it leaves the iterator open. */
export function nextOf<T>(items: Iterator<T>, count: number): T[] {
  const taken: T[] = [];
  for (let step; taken.length < count && !(step = items.next()).done;) taken.push(step.value);
  return taken;
}
