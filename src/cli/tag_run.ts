import { FileError } from "../files/file_error.ts";
import type { RecordOptions } from "../files/record.ts";
import type { DocumentTagger } from "../document/document.ts";
import type { EventSettings } from "../stream/settings.ts";
import { tagPart } from "../stream/tag_part.ts";
import { Refusal } from "../events/codec.ts";
import type { Printer } from "./tag_formats.ts";
import { type Job, readJobs, type Source } from "./tag_input.ts";

export interface TagOptions extends RecordOptions {
  tagger: DocumentTagger;
  settings: EventSettings;
  printer: Printer;
  write(text: string): Promise<void>;
  onError(error: FileError): void;
  /** After each document, with roughly how many bytes of all sources are done. */
  onProgress?(done: { documents: number; bytes: number }): void;
}

/** Keeps the tagger busy, and writes each document as soon as all earlier ones are written. */
export async function tagSources(sources: Source[], options: TagOptions): Promise<void> {
  const { tagger, settings, printer, write, onError, onProgress } = options;
  const inFlight: Promise<void>[] = [];
  let documents = 0;

  async function handle({ part, path, at }: Job, before: number, previous?: Promise<void>) {
    const [event] = await Promise.all([tagPart(part, { tagger, settings }), previous]);
    if (event instanceof Refusal) {
      onError(new FileError(event.reason, { path, line: part.messages[0].record.position.line }));
    } else await write(printer.document({ ...event, messages: part.messages }, event));
    onProgress?.({ documents: ++documents, bytes: before + at });
  }

  if (printer.head) await write(printer.head());
  let bytesBefore = 0;
  for (const source of sources) {
    for await (const job of readJobs(source, { ...options, window: settings.window })) {
      if (job instanceof FileError) onError(job);
      else inFlight.push(handle(job, bytesBefore, inFlight.at(-1)));
      if (inFlight.length >= tagger.concurrency) await inFlight.shift();
    }
    bytesBefore += source.size ?? 0;
  }
  await inFlight.at(-1);
  if (printer.foot) await write(printer.foot());
}
