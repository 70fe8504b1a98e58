import { messageOf } from "../errors.ts";
import { DeadLetterError } from "../events/dead_letter.ts";
import type { DeadLetter, PipelineEvent } from "../events/events.ts";
import { liveBatches, timelessBatches } from "./batches.ts";
import type { Message } from "../events/message.ts";
import type { Channel, Publication, SourceRecord, Transport } from "./transport.ts";

/** A message, an object of the shape that `fields` describes, or either as JSON text or bytes. */
export type MessageInput = Message | object | string | Uint8Array;

/** Where events and dead letters go. A promise that either returns is waited for. */
export interface Handlers {
  /** Takes each event, in order. */
  onEvent(event: PipelineEvent): unknown;
  /** Takes each message that cannot be used. Without it, such a message ends the run. */
  onDeadLetter?(letter: DeadLetter): unknown;
}

/**
 * A transport for messages that a program has at hand. They are read as fast as they are tagged.
 * A document is never closed by time when `messages` is an array or another synchronous iterable.
 *
 * @example
 * ```ts
 * import { iterableTransport, runPipeline } from "../../mod.ts";
 *
 * const messages = [{ docId: "a17", text: "Mara Okafor flew to Lisbon.", last: true }];
 * await runPipeline({ transport: iterableTransport(messages, { onEvent: console.log }) });
 * ```
 */
export function iterableTransport(
  messages: Iterable<MessageInput> | AsyncIterable<MessageInput>,
  handlers: Handlers,
): Transport {
  return listTransport(messages, (publication) => deliver(publication, handlers));
}

/** {@linkcode iterableTransport} with any sink. */
export function listTransport(
  messages: Iterable<MessageInput> | AsyncIterable<MessageInput>,
  publish: Channel["publish"],
): Transport {
  async function* records(): AsyncGenerator<SourceRecord[]> {
    let index = 0;
    for await (const message of messages) {
      yield [{ offset: index, position: { index: index++ }, ...contentOf(message) }];
    }
  }
  return {
    run({ process, setReady }) {
      setReady(true);
      return process({
        name: "iterable",
        read: (signal) =>
          Symbol.asyncIterator in messages
            ? liveBatches(records(), signal)
            : timelessBatches(records()),
        publish,
      });
    },
  };
}

export async function deliver(publication: Publication, handlers: Handlers): Promise<void> {
  for (const event of publication.events) await handlers.onEvent(event);
  for (const letter of publication.deadLetters) {
    if (!handlers.onDeadLetter) throw new DeadLetterError(letter);
    await handlers.onDeadLetter(letter);
  }
}

/** Objects go through JSON too: the same limits then hold, and the caller may reuse them. */
function contentOf(message: MessageInput): Pick<SourceRecord, "value" | "problem"> {
  if (typeof message === "string") return { value: message };
  if (message instanceof Uint8Array) return { value: new Uint8Array(message) };
  try {
    return { value: JSON.stringify(message) ?? "null" };
  } catch (error) {
    const reason = `the message cannot be written as JSON (${messageOf(error).split("\n")[0]})`;
    return { value: "", problem: { code: "invalid-message", reason } };
  }
}
