export interface Flag {
  /** The value's name in the help, such as `FILE`. A flag without one is a switch. */
  value?: string;
  help: string;
  /** Allowed values; anything else is a usage error. */
  choices?: readonly string[];
  /** The heading that it stands under in the help, if not "Options". */
  heading?: string;
}

/** The same flags, under a heading of their own in the help. */
export function under(heading: string, flags: Record<string, Flag>): Record<string, Flag> {
  return Object.fromEntries(
    Object.entries(flags).map(([name, flag]) => [name, { ...flag, heading }]),
  );
}

/** A command's arguments. A flag that was not given falls back on its `DOCL_*` variable. */
export interface Arguments {
  positionals: string[];
  string(flag: string): string | undefined;
  /** Each value of a flag that may be repeated. */
  strings(flag: string): string[];
  /** Split at commas. */
  list(flag: string): string[] | undefined;
  number(
    flag: string,
    range?: { min?: number; max?: number; integer?: boolean },
  ): number | undefined;
  /** True when the switch is on, and undefined when nothing was said of it. */
  switch(flag: string): boolean | undefined;
}

/** The default export of each file in `commands/`. */
export interface Command {
  /** What follows the command's name in the usage line. */
  usage: string;
  description: string;
  /** By name, without the dashes. */
  flags: Record<string, Flag>;
  examples: { command: string; does: string }[];
  /** Resolves to the exit code. A `UsageError` exits with 2, any other error with 1. */
  run(args: Arguments): Promise<number>;
}
