import type { Transport } from "../../stream/transport.ts";
import { type KafkaOptions, kafkaSettings } from "./options.ts";

/** What {@linkcode kafka} gives. Its options stay out of sight, so logging it shows no password. */
export interface KafkaTransport extends Transport {
  /** A transport like this one, with the options that are not `undefined` laid over its own. */
  withOptions(overrides: Partial<KafkaOptions>): KafkaTransport;
}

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
export function kafka(options: KafkaOptions): KafkaTransport {
  const settings = kafkaSettings(options);
  return {
    run: async (context) => new (await import("./group_run.ts")).GroupRun(settings, context).run(),
    withOptions(overrides) {
      const given = Object.entries(overrides).filter(([, value]) => value !== undefined);
      return kafka({ ...options, ...Object.fromEntries(given) });
    },
  };
}

export function isKafkaTransport(transport?: Transport): transport is KafkaTransport {
  return transport !== undefined && "withOptions" in transport;
}
