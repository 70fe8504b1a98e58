import { UsageError } from "../../errors.ts";
import { describeDeadLetter } from "../../events/dead_letter.ts";
import type { EventOptions } from "../../stream/settings.ts";
import type { Channel } from "../../stream/transport.ts";
import type { Arguments } from "../command.ts";
import { useColour, writeOutput, writeStandardError } from "../output.ts";
import { clearProgress } from "../progress.ts";
import { createPrinter, type Printer } from "../tag_formats.ts";
import { openDeadLetterFile, type ReadPath } from "./dead_letter_file.ts";

/** Prints events on standard output, and dead letters on standard error or to `--dead-letter`. */
export async function printingSink(
  args: Arguments,
  { options, inputs, cleanup }: {
    options: EventOptions;
    inputs: ReadPath[];
    cleanup: DisposableStack;
  },
): Promise<Channel["publish"]> {
  const render = eventRenderer(args, options);
  const path = args.string("dead-letter");
  const file = path === undefined ? undefined : cleanup.use(await openDeadLetterFile(path, inputs));
  return async ({ outputs, deadLetters }) => {
    if (outputs.length > 0) await writeOutput(outputs.flatMap(render));
    for (const letter of deadLetters) {
      if (file) file.write(describeDeadLetter(letter, false));
      else {
        clearProgress();
        writeStandardError(`${describeDeadLetter(letter, Deno.stderr.isTerminal())}\n`);
      }
    }
  };
}

/** Highlighted on a terminal, and JSON Lines in a pipe. */
function eventRenderer(
  args: Arguments,
  { emit = "document", offsets = "utf16", omit = [] }: EventOptions,
): Printer["event"] {
  const onTerminal = Deno.stdout.isTerminal();
  const canRender = emit === "document" && offsets === "utf16" && omit.length === 0;
  const format = args.string("format") ?? (onTerminal && canRender ? "pretty" : "jsonl");
  if (format === "pretty" && !canRender) {
    throw new UsageError(
      "--emit, --offsets and --omit shape JSON events, so they need --format jsonl",
    );
  }
  const colour = useColour();
  const printer = createPrinter(format as "jsonl" | "pretty", { model: "", colour, onTerminal });
  return (output) => {
    if (onTerminal) clearProgress();
    return printer.event(output);
  };
}
