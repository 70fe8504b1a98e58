import { resolve } from "node:path";
import { UsageError } from "../../errors.ts";
import { FileError } from "../../files/file_error.ts";
import { asJsonEscapes } from "../../log.ts";
import type { Passage } from "../../document/document.ts";
import { renderPretty } from "../../render/terminal.ts";
import { describeDeadLetter } from "../../events/dead_letter.ts";
import type { PublishedEvent } from "../../events/events.ts";
import type { EventOptions } from "../../stream/settings.ts";
import type { Channel } from "../../stream/transport.ts";
import type { Arguments } from "../command.ts";
import { useColour, writeOutput, writeStandardError } from "../output.ts";
import { userPath } from "../paths.ts";
import { clearProgress } from "../progress.ts";

/** Prints events on standard output, and dead letters on standard error or to `--dead-letter`. */
export function printingSink(
  args: Arguments,
  { options, input, cleanup }: { options: EventOptions; input?: string; cleanup: DisposableStack },
): Channel["publish"] {
  const render = eventRenderer(args, options);
  const path = args.string("dead-letter");
  const file = path === undefined ? undefined : cleanup.use(create(path, input));
  return async ({ events, deadLetters }) => {
    if (events.length > 0) await writeOutput(events.map(render));
    for (const letter of deadLetters) {
      if (file) {
        const bytes = new TextEncoder().encode(`${asJsonEscapes(JSON.stringify(letter))}\n`);
        for (let done = 0; done < bytes.length;) done += file.writeSync(bytes.subarray(done));
      } else {
        clearProgress();
        writeStandardError(`${describeDeadLetter(letter, Deno.stderr.isTerminal())}\n`);
      }
    }
  };
}

/** Highlighted on a terminal, and JSON Lines in a pipe. */
function eventRenderer(
  args: Arguments,
  { emit = "document", offsets = "utf16" }: EventOptions,
): (event: PublishedEvent) => string {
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
      return renderPretty({ ...event, messages }, { colour });
    }
    const json = JSON.stringify(event);
    return `${isTerminal ? asJsonEscapes(json) : json}\n`;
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
