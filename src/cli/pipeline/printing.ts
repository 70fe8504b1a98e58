import { resolve } from "node:path";
import { UsageError } from "../../errors.ts";
import { FileError } from "../../files/file_error.ts";
import { asJsonEscapes } from "../../log.ts";
import type { Passage } from "../../document/document.ts";
import { renderPretty } from "../../render/terminal.ts";
import { describePosition } from "../../events/dead_letter.ts";
import type { DeadLetter, PipelineEvent } from "../../events/events.ts";
import type { EventOptions } from "../../stream/settings.ts";
import type { Arguments } from "../command.ts";
import { useColour, writeOutput, writeStandardError } from "../output.ts";
import { userPath } from "../paths.ts";
import { clearProgress, report } from "../progress.ts";

/** Prints events on standard output: highlighted on a terminal, as JSON Lines in a pipe. */
export function eventPrinter(
  args: Arguments,
  { emit = "document", offsets = "utf16" }: EventOptions,
): (event: PipelineEvent) => Promise<void> {
  const isTerminal = Deno.stdout.isTerminal();
  const canRender = emit === "document" && offsets === "utf16";
  const format = args.string("format") ?? (isTerminal && canRender ? "pretty" : "jsonl");
  if (format === "pretty" && !canRender) {
    throw new UsageError("--emit and --offsets shape JSON events, so they need --format jsonl");
  }
  const colour = useColour();
  return (event) => {
    if (isTerminal) clearProgress();
    if (format === "pretty" && event.kind === "document") {
      const messages = event.messages as Passage[];
      return writeOutput(renderPretty({ ...event, messages }, { colour }));
    }
    const json = JSON.stringify(event);
    return writeOutput(`${isTerminal ? asJsonEscapes(json) : json}\n`);
  };
}

/** Writes dead letters to `--dead-letter FILE`, or else to standard error. */
export function deadLetterPrinter(
  args: Arguments,
  input?: string,
): Disposable & { print(letter: DeadLetter): void } {
  const path = args.string("dead-letter");
  const file = path === undefined ? undefined : create(path, input);
  const encoder = new TextEncoder();
  return {
    print(letter) {
      const line = `${asJsonEscapes(JSON.stringify(letter))}\n`;
      if (file) {
        const bytes = encoder.encode(line);
        for (let done = 0; done < bytes.length;) done += file.writeSync(bytes.subarray(done));
      } else if (Deno.stderr.isTerminal()) {
        report(`docl: ${describePosition(letter.position)}: ${letter.reason}`);
      } else writeStandardError(line);
    },
    [Symbol.dispose]: () => file?.close(),
  };
}

function create(path: string, input?: string): Deno.FsFile {
  if (input !== undefined && resolve(userPath(path)) === resolve(userPath(input))) {
    throw new UsageError("--dead-letter would overwrite the input");
  }
  try {
    return Deno.openSync(userPath(path), { write: true, create: true, truncate: true });
  } catch (error) {
    throw new Error(`cannot write dead letters to ${FileError.from(error, path).message}`);
  }
}
