import { join, relative } from "node:path";
import { UsageError } from "../../errors.ts";
import { FileError, fileName } from "../../files/file_error.ts";
import { listFiles } from "../../files/folders.ts";
import { silentLogger } from "../../log.ts";
import { counted } from "../../render/wording.ts";
import { checkFilters, checkSettings, eventSettingsSchema } from "../../stream/settings.ts";
import { loadTagger } from "../../tagger/tagger.ts";
import { OFFSET_UNITS } from "../../text/offsets.ts";
import { type Arguments, type Command, under } from "../command.ts";
import { ARTICLE_FLAGS, FILTER_FLAGS, readingOptions } from "../event_flags.ts";
import { FILE_FLAGS, fileOptions } from "../file_flags.ts";
import { useColour, writeOutput } from "../output.ts";
import { userPath } from "../paths.ts";
import { clearProgress, downloadProgress, Progress, report } from "../progress.ts";
import { isOutputFile } from "../same_file.ts";
import { stopOnSignals } from "../service.ts";
import { createPrinter, OUTPUT_FORMATS, type OutputFormat } from "../tag_formats.ts";
import type { Source } from "../tag_input.ts";
import { tagSources } from "../tag_run.ts";
import { TAGGER_FLAGS, taggerOptions } from "../tagger_flags.ts";

export default {
  usage: "[FILE…] [options]",
  description: "Tags documents in files, in folders, or on standard input. Reads plain text, " +
    "JSON Lines, JSON arrays, CSV, TSV, news feeds and CoNLL columns, gzipped or not.",
  flags: {
    text: { value: "TEXT", help: "Tag this text instead of a file" },
    format: {
      value: "NAME",
      choices: OUTPUT_FORMATS,
      help: "jsonl, conll, html or pretty (default: pretty on a terminal, jsonl in a pipe)",
    },
    offsets: {
      value: "UNIT",
      choices: OFFSET_UNITS,
      help: "What start and end count in jsonl: utf16 (default), codepoint or utf8",
    },
    ...FILTER_FLAGS,
    ...under("Reading files", {
      ...ARTICLE_FLAGS,
      "text-field": {
        value: "NAME",
        help: "The text's column, by name or number, or its dotted JSON path (default: guessed)",
      },
      "id-field": { value: "NAME", help: "The same for the document's id" },
      "seq-field": { value: "NAME", help: "The same for a record's place in its document" },
      ...FILE_FLAGS,
    }),
    ...under("Tagging", TAGGER_FLAGS),
  },
  examples: [
    { command: 'docl tag --text "Mara Okafor flew to Lisbon."', does: "Tag one text" },
    { command: "docl tag articles/ > events.jsonl", does: "Tag every file in a folder" },
    {
      command: "docl tag export.csv.gz --text-field body --types PER,ORG",
      does: "Find people and organisations in one column",
    },
    { command: "docl tag story.txt --format html > story.html", does: "Make a page to look at" },
  ],
  run,
} satisfies Command;

async function run(args: Arguments): Promise<number> {
  const onTerminal = Deno.stdout.isTerminal();
  const offsets = args.string("offsets"), omit = args.list("omit");
  const usualFormat = onTerminal && !offsets && !omit ? "pretty" : "jsonl";
  const format = (args.string("format") ?? usualFormat) as OutputFormat;
  if (omit && format !== "jsonl") {
    throw new UsageError("--omit shapes JSON events, so it needs --format jsonl");
  }
  const settings = checkSettings(eventSettingsSchema, {
    ...readingOptions(args),
    offsets: format === "jsonl" ? offsets : undefined,
  }, "tag");
  const reading = fileOptions(args);
  const tagging = await taggerOptions(args);
  checkFilters(settings, tagging);

  let errors = 0;
  function onError(error: FileError): void {
    errors++;
    report(`docl: ${error.message}`);
  }
  const sources = await findSources(args, onError);
  if (sources.length === 0) return 1;

  await using tagger = await loadTagger({
    ...tagging,
    onDownload: downloadProgress(),
    ...format === "html" && { explain: true },
  });
  // A pipe has no size, which makes the sum NaN.
  const total = sources.reduce((sum, { size = NaN }) => sum + size, 0) || undefined;
  using progress = new Progress("Tagging", { total });
  using cleanup = new DisposableStack();
  // A clean stop leaves whole lines, and a page with its end.
  const logger = { ...silentLogger, info: () => report("docl: stopping; the rest is not tagged") };
  const signal = stopOnSignals(logger, cleanup);
  let bytesRead = 0;
  // Shows that a long document is being worked on.
  const ticker = setInterval(() => progress.advance(0), 500);
  const { parts: documents } = await tagSources(sources, {
    ...reading,
    tagger,
    settings,
    printer: createPrinter(format, {
      model: tagger.model,
      tokeniser: tagger.tokeniser,
      colour: useColour(),
      onTerminal,
    }),
    write(text) {
      progress.update(bytesRead);
      if (onTerminal) clearProgress();
      return writeOutput(text);
    },
    signal,
    onError,
    onBytes: (count) => bytesRead += count,
  }).finally(() => clearInterval(ticker));
  if (errors > 0 && errors + documents > 1) {
    report(`docl: finished with ${counted(errors, "error")}`);
  }
  return errors > 0 || signal.aborted ? 1 : 0;
}

async function findSources(
  args: Arguments,
  onError: (error: FileError) => void,
): Promise<Source[]> {
  const text = args.string("text");
  if (text !== undefined) {
    if (args.positionals.length > 0) throw new UsageError("give files or --text, not both");
    const records = [{ line: 1, message: { docId: "text", text, last: true } }];
    return [{ path: "--text", name: "text", records }];
  }
  if (args.positionals.length === 0 && Deno.stdin.isTerminal()) {
    throw new UsageError('nothing to tag; give a file, a folder, or --text "Some text."');
  }

  const sources: Source[] = [];
  for (const typed of args.positionals.length > 0 ? args.positionals : ["-"]) {
    const root = userPath(typed);
    try {
      for (const file of await listFiles(root)) {
        // `docl tag . > out` would otherwise read its own output without end.
        if (isOutputFile(file.path)) {
          if (file.inFolder) continue;
          throw new UsageError(`the output goes to ${fileName(typed)}, which is the input`);
        }
        const name = file.inFolder ? join(typed, relative(root, file.path)) : typed;
        sources.push({ ...file, name: root === "-" ? "stdin" : name });
      }
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      const hint = / .* /.test(typed) ? "; to tag these words, put --text before them" : "";
      onError(new FileError(error.reason + hint, { path: typed }));
    }
  }
  return sources;
}
