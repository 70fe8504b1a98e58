// What the commands that run until they are stopped have in common.
import { createLogger, LOG_LEVELS, type Logger, type LoggerOptions } from "../log.ts";
import type { Arguments, Flag } from "./command.ts";
import { giveUpOnBlockedOutput, writeStandardError } from "./output.ts";
import { clearProgress } from "./progress.ts";

export const LOG_FLAGS: Record<string, Flag> = {
  "log-format": { value: "NAME", choices: ["text", "json"], help: "text (default) or json" },
  "log-level": { value: "NAME", choices: LOG_LEVELS, help: "debug, info (default), warn or error" },
};

export function loggerOf(args: Arguments, format = args.string("log-format")): Logger {
  return createLogger({
    format: format as LoggerOptions["format"],
    level: args.string("log-level") as LoggerOptions["level"],
    write(line) {
      clearProgress();
      writeStandardError(`${line}\n`);
    },
  });
}

/** The first signal asks for a clean stop, and a second one ends the process. */
export function stopOnSignals(logger: Logger, cleanup: DisposableStack): AbortSignal {
  const stop = new AbortController();
  for (const signal of ["SIGINT", Deno.build.os === "windows" ? "SIGBREAK" : "SIGTERM"] as const) {
    const onSignal = () => {
      if (stop.signal.aborted) Deno.exit(1);
      logger.info("stopping", { signal });
      stop.abort();
      giveUpOnBlockedOutput();
    };
    Deno.addSignalListener(signal, onSignal);
    cleanup.defer(() => Deno.removeSignalListener(signal, onSignal));
  }
  return stop.signal;
}
