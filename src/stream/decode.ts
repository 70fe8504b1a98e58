import { type Codec, Refusal } from "../events/codec.ts";
import { checkSize, readTombstone, readValue } from "../events/parse_record.ts";
import type { Logger } from "../log.ts";
import type { Advice } from "./advice.ts";
import { retryOutages } from "./outage.ts";
import type { ReadBatch, ReadRecord } from "./read_record.ts";
import type { EventSettings } from "./settings.ts";
import type { RecordBatch, SourceRecord, Wait } from "./transport.ts";

export interface Reading {
  codec: Codec;
  settings: EventSettings;
  advice: Advice;
  logger: Logger;
  waits: Set<Wait>;
}

/**
 * Decodes and checks records. All waiting for a codec is done here, before the window sees them.
 * Throws an `Outage` only if `signal` aborts during one.
 */
export async function readBatch(
  batch: RecordBatch,
  { codec, settings, advice, logger, waits }: Reading,
  signal: AbortSignal,
): Promise<ReadBatch> {
  const records: ReadRecord[] = [];
  for (const record of batch.records as (SourceRecord | ReadRecord)[]) {
    if ("content" in record) {
      advice.seeRecord(record, record.parsed);
      record.parsed = undefined;
      records.push(record);
      continue;
    }
    const { problem, value, key, position } = record;
    const refusal = problem ? new Refusal(problem.code, problem.reason) : checkSize(value ?? "");
    if (refusal) {
      records.push({ ...record, content: refusal });
      continue;
    }
    const hasKey = Boolean(key?.length);
    const decode = () => [
      value === null ? null : codec.decodeValue(value, { hasKey, topic: position.topic }),
      hasKey ? codec.decodeKey(key!, { topic: position.topic }) : undefined,
    ];
    let decoded = decode();
    if (decoded.some((each) => each instanceof Promise)) {
      const attempt = (tries: number) => Promise.all(tries === 0 ? decoded : decode());
      decoded = await retryOutages(attempt, { logger, signal, waits, position });
    }
    const [parsed, id] = decoded;
    const options = { fields: settings.fields, articles: settings.articles, key: id };
    const content = value === null ? readTombstone(options) : readValue(parsed, options);
    records.push({ ...record, content });
    advice.seeRecord(records.at(-1)!, parsed);
  }
  return { ...batch, records };
}
