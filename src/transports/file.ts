import { fstatSync, statSync } from "node:fs";
import { readMessages } from "../files/messages.ts";
import type { RecordOptions } from "../files/record.ts";
import { asJsonEscapes } from "../log.ts";
import { liveBatches, timelessBatches } from "../stream/batches.ts";
import type { DeadLetter, PipelineEvent } from "../events/events.ts";
import { deliver, type Handlers } from "../stream/iterable.ts";
import type { FieldPaths } from "../events/message.ts";
import type { SourceRecord, Transport } from "../stream/transport.ts";

/** Options of {@linkcode fileTransport}. */
export interface FileTransportOptions {
  /** Takes each event, in order. By default they go to standard output as JSON Lines. */
  onEvent?(event: PipelineEvent): unknown;
  /** Takes each message that cannot be used. By default they go to standard error. */
  onDeadLetter?(letter: DeadLetter): unknown;
}

/**
 * A transport that reads messages from a file or a folder, or from standard input for `-`. A file
 * gives the same events in the same order every time. Only on a pipe are documents closed by time.
 *
 * @example
 * ```ts
 * import { fileTransport, runPipeline } from "../../mod.ts";
 *
 * const transport = fileTransport("fixtures/news.jsonl", {
 *   onEvent: (event) => console.log(event.docId, event.closedBy),
 * });
 * await runPipeline({ transport });
 * ```
 */
export function fileTransport(path: string, options: FileTransportOptions = {}): Transport {
  const {
    onEvent = (event) => console.log(JSON.stringify(event)),
    onDeadLetter = (letter) => console.error(asJsonEscapes(JSON.stringify(letter))),
  } = options;
  const transport = readingTransport(path, { onEvent, onDeadLetter });
  if (!options.onEvent && !options.onDeadLetter) printingPaths.set(transport, path);
  return transport;
}

const printingPaths = new WeakMap<Transport, string>();

/** The path of a file transport that only prints, which the command line can do in its own way. */
export function printingPathOf(transport?: Transport): string | undefined {
  return transport && printingPaths.get(transport);
}

/** {@linkcode fileTransport} with all the options of the file reader. */
export function readingTransport(
  path: string,
  handlers: Handlers,
  reading: RecordOptions = {},
): Transport {
  return {
    run({ process, setReady, fields, logger }) {
      const onNotice = (notice: string) => logger.warn(notice);
      const records = recordsOf(path, { ...reading, ...chosenFields(fields), onNotice });
      setReady(true);
      return process({
        name: path,
        read: (signal) => isLive(path) ? liveBatches(records, signal) : timelessBatches(records),
        publish: (publication) => deliver(publication, handlers),
      });
    },
  };
}

/** Whether more input may yet be written: a pipe, a socket or a terminal. */
export function isLive(path: string): boolean {
  try {
    const stats = path === "-" ? fstatSync(0) : statSync(path);
    return !stats.isFile() && !stats.isDirectory();
  } catch {
    // The reader words the error.
    return path === "-";
  }
}

/** A table's columns are guessed, unless the user has named them. */
function chosenFields({ id, text, seq }: FieldPaths): RecordOptions {
  return {
    idField: id === "docId" ? undefined : id,
    textField: text === "text" ? undefined : text,
    seqField: seq === "seq" ? undefined : seq,
  };
}

async function* recordsOf(path: string, options: RecordOptions): AsyncGenerator<SourceRecord[]> {
  let index = 0;
  for await (const messages of readMessages(path, options)) {
    yield messages.map(({ path: file, line, value, problem }) => ({
      offset: index,
      position: { file, line, index: index++ },
      value,
      problem,
      truncated: problem?.code === "too-large",
    }));
  }
}
