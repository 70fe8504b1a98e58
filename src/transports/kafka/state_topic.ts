import type { Logger } from "../../log.ts";
import { StateReader } from "./checkpoint.ts";
import { LogReader } from "./log_reader.ts";
import type { KafkaSettings } from "./options.ts";
import type { Stall } from "./stall.ts";

interface Reading {
  settings: KafkaSettings;
  stall: Stall;
  signal: AbortSignal;
}

/** Reads a partition of the state topic to its end, waiting for any transaction that is open. */
export async function readState(
  reader: LogReader,
  { settings: { stateTopic }, stall, signal }: Reading,
): Promise<StateReader> {
  const state = new StateReader();
  const { start, end } = await reader.range(stateTopic);
  for (let offset = start; offset < end;) {
    signal.throwIfAborted();
    const { records, next } = await reader.fetch(stateTopic, offset, stall);
    for (const { key, value } of records) {
      state.add({ key: key?.toString() ?? "", value: value && value.toString() });
    }
    offset = next;
  }
  return state;
}

/**
 * Whether a partition that has no checkpoint came after the group's first start. Partition 0 was
 * there, so its checkpoint tells. If that does not give the count, an earlier release wrote it.
 */
export async function isAddedPartition(
  partition: number,
  reading: Reading & { logger: Logger },
): Promise<boolean> {
  if (partition === 0) return false;
  const { settings, logger } = reading;
  const reader = await LogReader.create(settings, { partition: 0, logger });
  try {
    await reader.connect([settings.stateTopic]);
    const { owner } = (await readState(reader, reading)).decode();
    return owner !== undefined && partition >= (owner.firstPartitions ?? 0);
  } finally {
    await reader.disconnect();
  }
}
