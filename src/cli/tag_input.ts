import { FeedIds } from "../files/feeds/ids.ts";
import { FileError, fileName, NotTextError } from "../files/file_error.ts";
import type { InputFile } from "../files/folders.ts";
import type { FileRecord, RecordOptions } from "../files/record.ts";
import { readRecords } from "../files/records.ts";
import { Assembler } from "../stream/assembler.ts";
import type { ReadBatch } from "../stream/read_record.ts";
import {
  type EventSettings,
  eventSettingsSchema,
  type WindowSettings,
} from "../stream/settings.ts";
import type { ClosedPart } from "../stream/window.ts";
import { columnsOf, readFileRecord } from "../transports/file_records.ts";

/** A file to tag, or the records that stand for one. */
export interface Source extends InputFile {
  /** The path as the user wrote it, which names documents that have no id. */
  name: string;
  records?: FileRecord[];
}

export interface InputOptions extends RecordOptions {
  settings: EventSettings;
  /** Hears of a file that cannot be read to its end. */
  onError(error: FileError): void;
}

/** The records of each source in turn, already read. */
export async function* batchesOf(
  sources: Source[],
  options: InputOptions,
): AsyncGenerator<ReadBatch> {
  const { settings, settings: { fields }, onNotice, onError } = options;
  const reading = { ...options, ...columnsOf(fields), fallback: "text" } as const;
  const feedIds = new FeedIds();
  let offset = 0;
  for (const { path, name, inFolder, records } of sources) {
    let index = 0;
    const read = (record: FileRecord) => {
      const position = { file: path, line: record.line, index: index++ };
      return readFileRecord(record, { offset: offset++, position, name, ordinal: index, settings });
    };
    try {
      const batches = records ? [records] : readRecords(path, { ...reading, name, feedIds });
      for await (const batch of batches) yield { records: batch.map(read) };
      if (index === 0) onNotice?.(`${fileName(path)}: there is nothing to tag`);
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      if (inFolder && error instanceof NotTextError) onNotice?.(`skipped ${error.message}`);
      else onError(error);
    }
    yield { records: [], endsInput: true };
  }
}

/** A file's documents as `tag` would see them, untagged. What cannot be used gives an error. */
export async function* readJobs(
  source: Source,
  options: RecordOptions & { window: WindowSettings },
): AsyncGenerator<{ part: ClosedPart } | FileError> {
  const { idField: id, textField: text, seqField: seq, window } = options;
  const settings = eventSettingsSchema.parse({ fields: { id, text, seq } });
  const assembler = new Assembler(window, { order: "input" });
  const errors: FileError[] = [];
  const onError = (error: FileError) => errors.push(error);
  for await (const batch of batchesOf([source], { ...options, settings, onError })) {
    for (const outcome of assembler.accept(batch)) {
      if (outcome.kind === "part") yield outcome;
      if (outcome.kind !== "refused") continue;
      yield new FileError(outcome.why.reason, {
        path: source.path,
        line: outcome.record.position.line,
      });
    }
    assembler.dropProgress();
  }
  yield* errors;
}
