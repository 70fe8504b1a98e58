import type { DocumentTagger } from "../events/serialise.ts";
import type { DeadLetter, PipelineEvent } from "../events/events.ts";
import { createLogger } from "../log.ts";
import { iterableTransport, type MessageInput } from "./iterable.ts";
import { runTransport } from "./run_transport.ts";
import { checkSettings, type EventOptions, eventSettingsSchema } from "./settings.ts";

/** Options of a tagger's `stream`. */
export interface StreamOptions extends EventOptions {
  /** Takes each message that cannot be used. Without it, such a message errors the stream. */
  onDeadLetter?(letter: DeadLetter): unknown;
}

/**
 * Messages in, events out, with back-pressure in both directions. Closing the writable side
 * publishes what is open as `end`. An error or a cancellation on either side reaches the other.
 */
export function createTaggerStream(
  tagger: DocumentTagger,
  { onDeadLetter, ...options }: StreamOptions = {},
): TransformStream<MessageInput, PipelineEvent> {
  const settings = checkSettings(eventSettingsSchema, options, "stream");
  // One TransformStream cannot do: events that time releases would have no back-pressure.
  let inlet!: TransformStreamDefaultController<MessageInput>;
  const input = new TransformStream<MessageInput, MessageInput>({
    start: (controller) => void (inlet = controller),
  });
  const output = new TransformStream<PipelineEvent, PipelineEvent>();
  const writer = output.writable.getWriter();
  writer.closed.catch((reason) => inlet.error(reason));

  const transport = iterableTransport(input.readable.values({ preventCancel: true }), {
    onEvent: (event) => writer.write(event),
    onDeadLetter,
  });
  runTransport(transport, { tagger, settings, logger: createLogger({ level: "warn" }) })
    .then(() => writer.close(), (error) => writer.abort(error))
    // Only a reader that has cancelled makes these fail, and it needs no telling.
    .catch(() => {});
  return { writable: input.writable, readable: output.readable };
}
