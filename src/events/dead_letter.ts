import { Buffer } from "node:buffer";
import { asJsonEscapes } from "../log.ts";
import type { DeadLetter, Position } from "./events.ts";
import type { Bytes, Refusal } from "./codec.ts";

interface RefusedRecord {
  position: Position;
  value: Bytes | null;
  key?: Bytes;
  truncated?: boolean;
}

export function deadLetter(record: RefusedRecord, why: Refusal): DeadLetter {
  const letter: DeadLetter = {
    schema: 1,
    kind: "dead-letter",
    code: why.code,
    reason: why.reason.slice(0, 500).toWellFormed(),
    position: record.position,
    ...(why.docId !== undefined && { docId: why.docId }),
    ...(record.key?.length && { key: base64(record.key) }),
    bytes: base64(record.value ?? ""),
  };
  if (record.truncated) letter.truncated = true;
  return letter;
}

function base64(bytes: Uint8Array | string): string {
  return Buffer.from(bytes).toString("base64");
}

/** A line for standard error: the place and the reason for a person, or else JSON. */
export function describeDeadLetter(letter: DeadLetter, isForPerson: boolean): string {
  return asJsonEscapes(
    isForPerson
      ? `docl: ${describePosition(letter.position)}: ${letter.reason}`
      : JSON.stringify(letter),
  );
}

export function describePosition(
  { topic, partition, offset, file, line, index }: Position,
): string {
  if (topic !== undefined) return `${topic}, partition ${partition}, offset ${offset}`;
  if (file !== undefined) return `${file === "-" ? "standard input" : file}:${line}`;
  return `message ${index}`;
}

/**
 * A message could not be used, and there was no `onDeadLetter` to hand it to.
 *
 * @example
 * ```ts
 * import { DeadLetterError, iterableTransport, runPipeline } from "../../mod.ts";
 *
 * const transport = iterableTransport([{ text: "No id." }], { onEvent: console.log });
 * await runPipeline({ transport }).catch((error) => {
 *   if (!(error instanceof DeadLetterError)) throw error;
 *   console.log(error.deadLetter.code); // invalid-message
 * });
 * ```
 */
export class DeadLetterError extends Error {
  /** The class's name, for logs. */
  override name = "DeadLetterError";
  /** The message, and what was wrong with it. */
  readonly deadLetter: DeadLetter;

  /** Words the error from the dead letter's position and reason. */
  constructor(letter: DeadLetter) {
    super(`cannot use ${describePosition(letter.position)}: ${letter.reason}`);
    this.deadLetter = letter;
  }
}
