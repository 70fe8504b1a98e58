import type { DeadLetterCode } from "./events.ts";

/** A record's key or value. A string stands for its UTF-8. */
export type Bytes = Uint8Array | string;

const utf8 = new TextDecoder();

/** For what docl itself has encoded. */
export function asText(bytes: Bytes): string {
  return typeof bytes === "string" ? bytes : utf8.decode(bytes);
}

/** Turns an event's JSON into a record's value. */
export type Encoder = (json: Bytes) => Bytes;

/**
 * Turns records' bytes into values, and events into bytes. A record that is at fault gives a
 * `Refusal`, and becomes a dead letter. A call that rejects with an `Outage` is made again until
 * it passes. Any other error ends the pipeline.
 */
export interface Codec {
  /**
   * Gives what `JSON.parse` might, with a `bigint` for a whole number above 2^53. A string is plain
   * text, which only a record with a key can be. Gives no promise when it need not wait.
   */
  decodeValue(bytes: Bytes, record: { hasKey: boolean; topic?: string }): unknown;
  /** The same for a key, which may be an object too. */
  decodeKey(bytes: Bytes, record?: { topic?: string }): unknown;
  /** Prepares to write to a topic. An event may be encoded many times while it is fitted. */
  encoderFor(topic: string): Promise<Encoder>;
}

/** Why a record cannot be used. It is returned, not thrown: a flood of them has to stay cheap. */
export class Refusal {
  constructor(readonly code: DeadLetterCode, readonly reason: string, readonly docId?: string) {}
}

/** A service that a codec needs is away. The message names it and the cause. */
export class Outage extends Error {
  override name = "Outage";
}
