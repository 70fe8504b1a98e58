import { fstatSync, statSync } from "node:fs";
import { asText } from "../events/codec.ts";
import { describeDeadLetter } from "../events/dead_letter.ts";
import type { DeadLetter, PipelineEvent } from "../events/events.ts";
import { readFiles } from "../files/messages.ts";
import type { RecordOptions } from "../files/record.ts";
import { nameOfPath } from "../files/records.ts";
import { liveBatches, timelessBatches } from "../stream/batches.ts";
import { deliver } from "../stream/iterable.ts";
import type { EventSettings } from "../stream/settings.ts";
import type { Channel, SourceRecord, Transport } from "../stream/transport.ts";
import { columnsOf, readFileRecord } from "./file_records.ts";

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
    onEvent,
    onDeadLetter = (letter) => console.error(describeDeadLetter(letter, Deno.stderr.isTerminal())),
  } = options;
  const transport = readingTransport(path, async (publication) => {
    if (onEvent) return await deliver(publication, { onEvent, onDeadLetter });
    for (const { bytes } of publication.outputs) console.log(asText(bytes));
    for (const letter of publication.deadLetters) await onDeadLetter(letter);
  });
  if (options.onEvent || options.onDeadLetter) return transport;
  const printing: PrintingTransport = { ...transport, printedPath: path };
  return printing;
}

/** A file transport that only prints, which the command line can do in its own way. */
export interface PrintingTransport extends Transport {
  printedPath?: string;
}

/** {@linkcode fileTransport} with any sink, and all the options of the file reader. */
export function readingTransport(
  path: string,
  publish: Channel["publish"],
  reading: RecordOptions = {},
): Transport {
  return {
    run({ process, setReady, fields, articles, logger }) {
      const onNotice = (notice: string) => logger.warn(notice);
      const options = { ...reading, ...columnsOf(fields), articles, onNotice };
      const records = recordsOf(path, options, { fields, articles });
      setReady(true);
      return process({
        name: path,
        read: (signal) => isLive(path) ? liveBatches(records, signal) : timelessBatches(records),
        publish,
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

async function* recordsOf(
  path: string,
  options: RecordOptions,
  settings: Pick<EventSettings, "fields" | "articles">,
): AsyncGenerator<SourceRecord[]> {
  let index = 0;
  for await (const { file, records, before } of readFiles(path, options)) {
    yield records.map((record, i) => {
      const position = { file: file.path, line: record.line, index };
      const name = nameOfPath(file.path), ordinal = before + i + 1;
      return readFileRecord(record, { offset: index++, position, name, ordinal, settings });
    });
  }
}
