import type { Transport } from "../../stream/transport.ts";
import { GroupRun } from "./group_run.ts";
import { type KafkaOptions, kafkaSettings } from "./options.ts";

/** Kept apart from the transports, so that logging one can show no password. */
const givenOptions = new WeakMap<Transport, KafkaOptions>();

/**
 * A transport from one Kafka topic to another. Events, dead letters and the checkpoint commit in one
 * transaction, and processes that share a group share the partitions. Options are checked at once;
 * nothing is loaded or connected until the pipeline runs.
 *
 * @example
 * ```ts
 * import { kafka, runPipeline } from "../../../mod.ts";
 *
 * const transport = kafka({ brokers: ["localhost:9092"], from: "news", to: "entities" });
 *
 * export function tagNews(signal: AbortSignal) {
 *   return runPipeline({ transport, signal });
 * }
 * ```
 */
export function kafka(options: KafkaOptions): Transport {
  const settings = kafkaSettings(options);
  const transport: Transport = { run: (context) => new GroupRun(settings, context).run() };
  givenOptions.set(transport, options);
  return transport;
}

/** What a transport was made from, if `kafka` made it, for flags to be laid over. */
export function kafkaOptionsOf(transport?: Transport): KafkaOptions | undefined {
  return transport && givenOptions.get(transport);
}
