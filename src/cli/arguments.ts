import { parseArgs } from "node:util";
import { UsageError } from "../errors.ts";
import type { Arguments, Flag } from "./command.ts";
import { report } from "./progress.ts";
import { suggest } from "./did_you_mean.ts";

interface Surroundings {
  environment?: (name: string) => string | undefined;
  onNotice?: (notice: string) => void;
}

/** The variable that a flag falls back on: `DOCL_MIN_CONFIDENCE` for `--min-confidence`. */
export function variableOf(flag: string): string {
  return `DOCL_${flag.toUpperCase().replaceAll("-", "_")}`;
}

/**
 * Reads `--flag value`, `--flag=value`, `--switch`, `--no-switch` and positionals; after `--`
 * everything is positional. A repeated flag adds to a list, and otherwise the last one counts,
 * with a notice.
 */
export function parseArguments(
  argv: string[],
  flags: Record<string, Flag>,
  { environment = (name) => Deno.env.get(name), onNotice = (notice) => report(`docl: ${notice}`) }:
    Surroundings = {},
): Arguments {
  const { given, positionals } = scan(argv, flags);

  /** A flag's values, and what to call it in an error. */
  function lookUp(flag: string): { values: string[]; source: string } | undefined {
    const values = given.get(flag);
    if (values) return { values, source: `--${flag}` };
    const value = Object.hasOwn(flags, flag) ? environment(variableOf(flag)) : undefined;
    return value ? { values: [value], source: variableOf(flag) } : undefined;
  }

  function read<T>(flag: string, convert: (values: string[], source: string) => T): T | undefined {
    const found = lookUp(flag);
    return found && convert(found.values, found.source);
  }

  function readLast<T>(flag: string, convert: (value: string, source: string) => T): T | undefined {
    return read(flag, (values, source) => {
      const last = values.at(-1)!;
      const ignored = values.filter((value) => value !== last);
      if (ignored.length > 0) {
        onNotice(
          `${source} takes one value, so the last counts and "${ignored.join('", "')}" is ignored`,
        );
        given.set(flag, [last]);
      }
      return convert(last, source);
    });
  }

  return {
    positionals,
    string: (flag) => readLast(flag, (value, source) => choose(value, flags[flag], source)),
    strings: (flag) => lookUp(flag)?.values ?? [],
    list: (flag) =>
      read(flag, (values, source) => {
        const items = values.join(",").split(",").map((item) => item.trim()).filter(Boolean);
        if (items.length === 0) throw new UsageError(`${source} needs at least one value`);
        return items.map((item) => choose(item, flags[flag], source));
      }),
    number: (flag, range = {}) => readLast(flag, (value, source) => toNumber(value, source, range)),
    switch: (flag) => read(flag, (values, source) => toBoolean(values.at(-1)!, source)),
  };
}

/** With the runtime's parser: commander's refuses `--switch=false`, and slows every start. */
function scan(args: string[], flags: Record<string, Flag>) {
  const options = Object.fromEntries(
    Object.entries(flags).map((
      [name, { value }],
    ) => [name, { type: value ? "string" : "boolean" } as const]),
  );
  const { tokens, positionals } = parseArgs({ args, options, strict: false, tokens: true });
  const given = new Map<string, string[]>();
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const isNegated = !Object.hasOwn(flags, token.name) && token.value === undefined &&
      options[token.name.replace(/^no-/, "")]?.type === "boolean";
    const name = isNegated ? token.name.slice("no-".length) : token.name;
    if (!Object.hasOwn(flags, name) || !token.rawName.startsWith("--")) {
      const [typed] = args[token.index].split("=");
      const word = typed.replace(/^--?/, "");
      const meant = suggest(word, [...Object.keys(flags), "help", "version"]) ??
        flagAbout(word, flags);
      throw new UsageError(`unknown flag ${typed}${meant ? `; did you mean --${meant}?` : ""}`);
    }
    const isAFlag = !token.inlineValue && /^--[a-z][\w-]*(=|$)/.test(token.value ?? "");
    if (flags[name].value && (token.value === undefined || isAFlag)) {
      throw new UsageError(`--${name} needs a value: --${name} ${flags[name].value}`);
    }
    given.set(name, [...given.get(name) ?? [], token.value ?? String(!isNegated)]);
  }
  return { given, positionals };
}

/** The first flag whose help has the word: `--column` leads to `--text-field`. */
function flagAbout(word: string, flags: Record<string, Flag>): string | undefined {
  if (word.length < 5) return undefined;
  return Object.keys(flags).find((name) => flags[name].help.split(/\W+/).includes(word));
}

function choose(value: string, { choices }: Flag, source: string): string {
  if (!choices || choices.includes(value)) return value;
  const meant = suggest(value, choices);
  throw new UsageError(
    `${source} must be one of ${choices.join(", ")}, not "${value}"` +
      (meant ? `; did you mean ${meant}?` : ""),
  );
}

function toNumber(
  text: string,
  source: string,
  { min, max, integer }: { min?: number; max?: number; integer?: boolean },
): number {
  const value = text.trim() === "" ? NaN : Number(text);
  const isNumber = integer ? Number.isSafeInteger(value) : Number.isFinite(value);
  if (isNumber && value >= (min ?? -Infinity) && value <= (max ?? Infinity)) return value;
  let wanted = integer ? "a whole number" : "a number";
  if (min !== undefined && max !== undefined) wanted += ` from ${min} to ${max}`;
  else if (min !== undefined) wanted += ` of at least ${min}`;
  else if (max !== undefined) wanted += ` of at most ${max}`;
  throw new UsageError(`${source} must be ${wanted}, not "${text}"`);
}

function toBoolean(text: string, source: string): boolean {
  if (/^(1|true|yes|on)$/i.test(text)) return true;
  if (/^(0|false|no|off)$/i.test(text)) return false;
  throw new UsageError(`${source} must be true or false, not "${text}"`);
}
