import type { Codec } from "../events/codec.ts";
import { isContainer, isObject } from "../events/json.ts";
import { jsonCodec } from "../events/json_codec.ts";
import { retryOutages } from "../stream/outage.ts";
import type { ConnectionOptions } from "../transports/kafka/client/options.ts";
import { followTopic } from "../transports/kafka/follow.ts";
import type { Intake } from "./intake.ts";

export interface TopicSource {
  connection: ConnectionOptions;
  topic: string;
  /** For events in Avro. */
  codec?: Codec;
  /** About how many records from before the start to read. */
  history: number;
  signal: AbortSignal;
}

/** Reads a topic's committed events, with no consumer group, until `signal` aborts. */
export async function followEvents(source: TopicSource, intake: Intake): Promise<void> {
  const { connection, topic, codec = jsonCodec, history, signal } = source;
  const { status, logger } = intake;
  status.state = "waiting";
  status.endless = true;
  await followTopic(connection, {
    topic,
    history,
    signal,
    logger,
    onConnected: (isConnected) => status.state = isConnected ? "live" : "waiting",
    onTruncated: () => status.truncated = true,
    async onRecords(records, partition) {
      for (const { value, offset } of records) {
        if (value === null) continue;
        const decode = async () => await codec.decodeValue(value, { hasKey: true, topic });
        const position = { topic, partition, offset };
        const decoded = await retryOutages(decode, { logger, signal, position, waits: new Set() });
        intake.take(
          isFromAvro(decoded) ? asInJson(decoded) : decoded,
          `partition ${partition}, offset ${offset}`,
        );
      }
    },
  });
}

/** In Avro, all kinds of event are one record, with null for the fields that a kind lacks. */
function isFromAvro(event: unknown): boolean {
  return isObject(event) && (event.entity === null || event.messages === null);
}

/** Without those nulls, and with `meta` parsed, which Avro carries as JSON text. */
function asInJson(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(asInJson);
  if (!isContainer(value)) return value;
  const present = Object.entries(value).filter(([, field]) => field !== null);
  return Object.fromEntries(present.map(([name, field]) => [
    name,
    name === "meta" ? jsonCodec.decodeValue(String(field), { hasKey: false }) : asInJson(field),
  ]));
}
