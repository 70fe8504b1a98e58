import { Buffer } from "node:buffer";
import { messageOf } from "../errors.ts";
import type { Bytes } from "../events/codec.ts";

/** Whatever read standard output has gone, as `head` does. The command line then ends quietly. */
export class OutputClosedError extends Error {
  override name = "OutputClosedError";
}

/** A pipe takes this much at once, so a reader that is only slow still shows progress. */
const PIECE_BYTES = 64 * 1024;
const PATIENCE_MS = 3000;

const encoder = new TextEncoder();
let lastWrite: Promise<void> = Promise.resolve();
/** The piece that is being written. */
let writing: { since: number; fail(error: Error): void } | undefined;

/**
 * Writes to standard output, in call order, and resolves once the reader has room for it. Rejects
 * with an {@linkcode OutputClosedError} on a closed pipe: let that reach `main.ts`.
 */
export function writeOutput(text: string | Bytes[]): Promise<void> {
  const bytes = Buffer.concat(
    [text].flat().map((piece) => typeof piece === "string" ? encoder.encode(piece) : piece),
  );
  return lastWrite = lastWrite.then(async () => {
    try {
      for (let done = 0; done < bytes.length;) {
        done += await new Promise<number>((resolve, fail) => {
          writing = { since: performance.now(), fail };
          Deno.stdout.write(bytes.subarray(done, done + PIECE_BYTES)).then(resolve, fail);
        });
      }
    } catch (error) {
      if (error instanceof Deno.errors.BrokenPipe) throw new OutputClosedError("output closed");
      throw new Error(`cannot write to standard output: ${messageOf(error)}`, { cause: error });
    } finally {
      writing = undefined;
    }
  });
}

/** From now on a write fails once nothing has read it for a while, so that a stop can end. */
export function giveUpOnBlockedOutput(): void {
  const start = performance.now();
  Deno.unrefTimer(setInterval(() => {
    if (!writing || performance.now() - Math.max(start, writing.since) < PATIENCE_MS) return;
    writing.fail(new Error("nothing reads it, so the last events were not written"));
  }, 250));
}

/** Writes to standard error as it is. A failure is ignored, since there is nowhere to report it. */
export function writeStandardError(text: string): void {
  const bytes = encoder.encode(text);
  try {
    for (let done = 0; done < bytes.length;) done += Deno.stderr.writeSync(bytes.subarray(done));
  } catch {
    // See above.
  }
}

/** Whether to colour a stream: on a terminal or with `FORCE_COLOR`, and never with `NO_COLOR`. */
export function useColour(stream: { isTerminal(): boolean } = Deno.stdout): boolean {
  if (Deno.env.get("NO_COLOR")) return false;
  const forced = Deno.env.get("FORCE_COLOR");
  if (forced) return forced !== "0";
  return stream.isTerminal() && Deno.env.get("TERM") !== "dumb";
}

/** The terminal's width, or 80 where there is none. */
export function terminalWidth(): number {
  try {
    return Deno.consoleSize().columns || 80;
  } catch {
    return 80;
  }
}
