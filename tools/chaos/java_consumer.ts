import { Buffer } from "node:buffer";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { createClient } from "../../src/transports/kafka/client/connection.ts";
import { kafkaCommand } from "../kafka/java.ts";

const END_MARK = "end of the run";
const PATIENCE_MS = 180_000;

export interface Topic {
  brokers: string[];
  name: string;
  partitions: number;
}

/** Appends a record to each partition, so that a reader knows when it has seen everything. */
export async function markEnd({ brokers, name, partitions }: Topic): Promise<void> {
  const producer = (await createClient({ brokers })).producer({ idempotent: true });
  await producer.connect();
  try {
    for (let partition = 0; partition < partitions; partition++) {
      await producer.send({ topic: name, messages: [{ partition, value: END_MARK }] });
    }
  } finally {
    await producer.disconnect();
  }
}

/** A topic's values up to its end marks, read by Kafka's own consumer and none of docl's code. */
export async function readWithJava(
  { brokers, name, partitions }: Topic,
  isolation: "read_committed" | "read_uncommitted",
): Promise<(Buffer | null)[]> {
  const command = await kafkaCommand("org.apache.kafka.tools.consumer.ConsoleConsumer", {
    args: [
      ...["--bootstrap-server", brokers.join(), "--topic", name, "--from-beginning"],
      ...["--isolation-level", isolation, "--timeout-ms", `${PATIENCE_MS}`],
      ...["--value-deserializer", "org.apache.kafka.common.serialization.BytesDeserializer"],
    ],
    stdin: "null",
    stdout: "piped",
    stderr: "null",
  });
  await using consumer = command.spawn();
  const values: (Buffer | null)[] = [];
  let marks = 0;
  for await (const line of createInterface({ input: Readable.from(consumer.stdout) })) {
    if (line !== END_MARK) values.push(line === "null" ? null : unescape(line));
    else if (++marks === partitions) return values;
  }
  throw new Error(
    `Java's consumer reached the end of only ${marks} of the ${partitions} partitions of ${name}. ` +
      "A transaction may have been left open.",
  );
}

/** Java prints a backslash, and each byte that is not printable ASCII, as `\xNN`. */
function unescape(line: string): Buffer {
  const byte = (_: string, hex: string) => String.fromCharCode(parseInt(hex, 16));
  return Buffer.from(line.replace(/\\x(..)/g, byte), "latin1");
}
