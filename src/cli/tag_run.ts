import type { Bytes } from "../events/codec.ts";
import type { DocumentTagger } from "../events/serialise.ts";
import { FileError } from "../files/file_error.ts";
import { silentLogger } from "../log.ts";
import { untilAborted } from "../stream/batches.ts";
import type { Totals } from "../stream/metrics.ts";
import { runTransport } from "../stream/run_transport.ts";
import type { Channel, Publication } from "../stream/transport.ts";
import type { Printer } from "./tag_formats.ts";
import { batchesOf, type InputOptions, type Source } from "./tag_input.ts";

export interface TagOptions extends InputOptions {
  tagger: DocumentTagger;
  printer: Printer;
  /** Asks for a clean stop. */
  signal?: AbortSignal;
  write(text: string | Bytes[]): Promise<void>;
}

/** Runs the pipeline on files, each with a window of its own, and writes in the order of input. */
export async function tagSources(sources: Source[], options: TagOptions): Promise<Totals> {
  const { tagger, settings, printer, write, onError, onNotice } = options;
  async function publish({ outputs, deadLetters }: Publication): Promise<void> {
    for (const { reason, position: { file, line } } of deadLetters) {
      onError(new FileError(reason, { path: file!, line }));
    }
    if (outputs.length > 0) await write(outputs.flatMap((output) => printer.event(output)));
  }
  const channel: Channel = {
    name: "files",
    order: "input",
    read: (signal) => untilAborted(batchesOf(sources, options), signal),
    publish,
  };
  if (printer.head) await write(printer.head());
  const logger = { ...silentLogger, warn: (notice: string) => onNotice?.(notice) };
  const totals = await runTransport({ run: ({ process }) => process(channel) }, {
    tagger,
    settings,
    logger,
    signal: options.signal,
  });
  for (const piece of printer.foot?.() ?? []) await write(piece);
  return totals;
}
