import { keyId } from "../events/article.ts";
import { type Codec, Refusal } from "../events/codec.ts";
import { checkSize, type Content, readValue } from "../events/parse_record.ts";
import type { Logger } from "../log.ts";
import { FieldAdvice } from "./field_advice.ts";
import { outlast } from "./outage.ts";
import type { EventSettings } from "./settings.ts";
import type { RecordBatch, SourceRecord } from "./transport.ts";

/**
 * A record with what it holds; `null` is a tombstone that retracts nothing. A source whose records
 * are not bytes, such as a table, reads them itself. Its `value` is then only got for a dead letter.
 */
export interface ReadRecord extends SourceRecord {
  content: Content | { retracted: string } | null;
  /** Stands in for the length of `value`. */
  size?: number;
}

export interface ReadBatch extends RecordBatch {
  records: ReadRecord[];
}

export function sizeOf(record: SourceRecord & { size?: number }): number {
  return record.size ?? record.value?.length ?? 0;
}

/** Decodes and checks records. All waiting for a codec is done here, before the window sees them. */
export class RecordReader {
  #codec: Codec;
  #settings: EventSettings;
  #logger: Logger;
  #advice: FieldAdvice;

  constructor(
    { codec, settings, logger }: { codec: Codec; settings: EventSettings; logger: Logger },
  ) {
    this.#codec = codec;
    this.#settings = settings;
    this.#logger = logger;
    this.#advice = new FieldAdvice(settings, (advice) => logger.warn(advice));
  }

  /** Throws an `Outage` only if `signal` aborts during one. */
  async read(batch: RecordBatch, signal: AbortSignal): Promise<ReadBatch> {
    const records: ReadRecord[] = [];
    for (const record of batch.records) {
      if ("content" in record) {
        records.push(record as ReadRecord);
        continue;
      }
      const { problem, value, key, position } = record;
      const refusal = problem ? new Refusal(problem.code, problem.reason) : checkSize(value ?? "");
      if (refusal) {
        records.push({ ...record, content: refusal });
        continue;
      }
      const hasKey = Boolean(key?.length);
      const decode = (): unknown[] => [
        value === null ? null : this.#codec.decodeValue(value, { hasKey }),
        hasKey ? this.#codec.decodeKey(key!) : undefined,
      ];
      let decoded = decode();
      if (decoded.some((each) => each instanceof Promise)) {
        const attempt = (tries: number) => Promise.all(tries === 0 ? decoded : decode());
        decoded = await outlast(attempt, { logger: this.#logger, signal, fields: position });
      }
      const content = value === null ? this.#tombstone(decoded[1]) : this.#content(decoded);
      records.push({ ...record, content });
    }
    return { ...batch, records };
  }

  /** Gives the advice that a short input was too short for. */
  end(): void {
    this.#advice.end();
  }

  #content([value, key]: unknown[]): Content {
    const content = readValue(value, key, this.#settings);
    this.#advice.see(value, key, content);
    return content;
  }

  #tombstone(key: unknown): ReadRecord["content"] {
    if (!this.#settings.articles || key === undefined) return null;
    const docId = keyId(key);
    return docId instanceof Refusal ? docId : { retracted: docId };
  }
}
