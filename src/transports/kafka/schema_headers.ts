// Serialisers that name a record's schema in a header, and leave its bytes unframed.

import { Buffer } from "node:buffer";
import type { SourceRecord } from "../../stream/transport.ts";
import type { LogRecord } from "./client/record_batches.ts";

const CONFLUENT = { key: "__key_schema_id", value: "__value_schema_id" };
const APICURIO = /^apicurio\.(key|value)\.(?:globalId|contentId|contentHash|artifactId)$/;

/**
 * The key or the value, with the frame from its header put back. Confluent's header holds the very
 * bytes that would have come first, so a dead letter can be sent again without it.
 */
export function framed(record: LogRecord, part: "key" | "value"): Buffer | null {
  const frame = record.headers.findLast(([name]) => name === CONFLUENT[part])?.[1];
  return frame && record[part] ? Buffer.concat([frame, record[part]]) : record[part];
}

/** Apicurio's own ids are not those of its Confluent-compatible API. Its JSON needs no schema. */
export function headerProblem({ key, value, headers }: LogRecord): SourceRecord["problem"] {
  if (headers.length === 0) return undefined;
  const [part, bytes] = value ? ["value", value] : ["key", key];
  const name = headers.find(([name]) => APICURIO.exec(name)?.[1] === part)?.[0];
  if (!name || !bytes || /^\s*(?:\{|"[^]*"$)/.test(bytes.toString("latin1"))) return undefined;
  return {
    code: "encoding",
    reason: `the ${part}'s schema is named in the header ${name}, which only Apicurio's clients ` +
      "read; have the producer use Confluent's framing",
  };
}
