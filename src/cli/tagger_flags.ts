import { type EngineName, ENGINES, type Precision, PRECISIONS } from "../engines/engine_name.ts";
import { bundledCascade, DEFAULT_ESCALATION } from "../model/catalogue.ts";
import { readNames } from "../files/name_list.ts";
import { readWatchlist } from "../files/watchlist.ts";
import { TAGGER_LIMITS, type TaggerLists, type TaggerOptions } from "../tagger/options.ts";
import type { Arguments, Flag } from "./command.ts";
import { decodeOptions } from "./file_flags.ts";
import { modelLocation, modelLocations } from "./model_location.ts";
import { userPath } from "./paths.ts";

/** The flags that decide how tokens are labelled. */
export const MODEL_FLAGS: Record<string, Flag> = {
  model: {
    value: "DIR|URL|NAME",
    help: "fast, open, world, balanced, accurate, your own, or a list (default: fast,world)",
  },
  escalation: {
    value: "E",
    help: "In a cascade, send on sentences with more entropy " +
      `(default: ${DEFAULT_ESCALATION}, or ${bundledCascade("balanced")!.escalation} for balanced)`,
  },
  "escalate-to": { value: "DIR|URL|NAME", help: "Make a cascade, with this as its accurate model" },
  "encoder-dir": {
    value: "DIR",
    help: "A folder with the model's encoder, in place of a download",
  },
  engine: { value: "NAME", help: "What runs it (default: auto)", choices: ["auto", ...ENGINES] },
  precision: {
    value: "NAME",
    help: "How wasm and onnx multiply (default: int8)",
    choices: PRECISIONS,
  },
  samples: { value: "T", help: "Monte Carlo passes (default: 1, with dropout off)" },
  threshold: {
    value: "Γ",
    help: "Refine tokens with more entropy than this (default: the model's)",
  },
  memory: { value: "M", help: "Other occurrences that a word reads (default: the model's)" },
};

export const TAGGER_FLAGS: Record<string, Flag> = {
  ...MODEL_FLAGS,
  workers: { value: "N", help: "Workers to start (default: as needed, one a core, up to 4)" },
  "min-confidence": { value: "P", help: "Leave out entities with a lower confidence, from 0 to 1" },
  types: { value: "A,B", help: "Keep only entities of these types" },
  names: {
    value: "FILE",
    help: "Your own names and types, and names to suppress. May be repeated",
  },
  watch: { value: "FILE", help: "A watchlist, whose names' groups are marked. May be repeated" },
  "watch-threshold": {
    value: "P",
    help: "The least score of a match with the watchlist, from 0 to 1 (default: 0.8)",
  },
  kb: { value: "DIR", help: "Link against a knowledge base that `docl kb build` made" },
  "no-link": { help: "Read no knowledge base, and leave links out" },
};

/** Only the options that were given. */
export async function taggerOptions(args: Arguments): Promise<TaggerOptions> {
  const given = <T>(flag: string, read: (value: string) => T): T | undefined => {
    const value = args.string(flag);
    return value === undefined ? undefined : read(value);
  };
  const options: TaggerOptions = {
    model: given("model", modelLocations),
    escalateTo: given("escalate-to", modelLocation),
    escalation: args.number("escalation", { min: 0 }),
    encoderDir: given("encoder-dir", userPath),
    engine: args.string("engine") as EngineName | undefined,
    precision: args.string("precision") as Precision | undefined,
    samples: args.number("samples", { integer: true, min: 1, max: TAGGER_LIMITS.samples }),
    threshold: args.number("threshold", { min: 0 }),
    memory: args.number("memory", { integer: true, min: 0, max: TAGGER_LIMITS.memory }),
    workers: args.number("workers", { integer: true, min: 1, max: TAGGER_LIMITS.workers }),
    minConfidence: args.number("min-confidence", { min: 0, max: 1 }),
    types: args.list("types"),
    ...await listOptions(args),
    watchThreshold: args.number("watch-threshold", { min: 0, max: 1 }),
    link: args.switch("no-link") ? false : undefined,
  };
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
}

/** The files of the user's lists, and the knowledge base's folder or URL. */
export function listPaths(args: Arguments): { watch: string[]; names: string[]; kb?: string } {
  const [watch, names] = ["watch", "names"].map((
    flag,
  ) => [...new Set(args.strings(flag).map(userPath))]);
  const kb = args.string("kb");
  return { watch, names, kb: kb && (/^(https?|file):\/\//.test(kb) ? kb : userPath(kb)) };
}

/** Reads those of the `wanted` options that were given. Several files make one list. */
export async function listOptions(
  args: Arguments,
  wanted: (keyof TaggerLists)[] = ["watch", "names", "kb"],
): Promise<TaggerLists> {
  const { watch, names, kb } = listPaths(args), decoding = decodeOptions(args);
  const lists: TaggerLists = {};
  if (wanted.includes("names") && names.length > 0) {
    const all = await Promise.all(names.map((path) => readNames(path, decoding)));
    lists.names = {
      names: all.flatMap((list) => list.names),
      suppress: all.flatMap((list) => list.suppress),
    };
  }
  if (wanted.includes("watch") && watch.length > 0) {
    lists.watch = (await Promise.all(watch.map((path) => readWatchlist(path, decoding)))).flat();
  }
  if (wanted.includes("kb") && kb) lists.kb = kb;
  return lists;
}
