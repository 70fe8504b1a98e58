import { z } from "../deps/zod.ts";
import { type EngineName, ENGINES, type Precision, PRECISIONS } from "../engines/engine_name.ts";
import type { Logger } from "../log.ts";
import type { NameList } from "../entities/gazetteer.ts";
import type { WatchedName } from "../entities/watchlist.ts";
import type { OffsetUnit } from "../text/offsets.ts";

/** Options of {@linkcode loadTagger}. */
export interface TaggerOptions {
  /**
   * `fast`, `open`, `world`, `balanced`, `accurate`, or a model's folder or URL. Of a list, a document
   * goes to the first that reads its language. The default is `["fast", "world"]`.
   */
  model?: string | URL | (string | URL)[];
  /** Makes a cascade of the first model: sentences that stay uncertain go to this model. `balanced` sets it to `accurate`. */
  escalateTo?: string | URL;
  /** In a cascade, the entropy above which a sentence escalates. Lower is slower and more accurate. */
  escalation?: number;
  /** If the model has an encoder, a folder that holds it, so that it is not downloaded. */
  encoderDir?: string;
  /** Gives up a download. */
  signal?: AbortSignal;
  /** Hears how many bytes of an encoder's file have come. By default the logger is told. */
  onDownload?: (file: string, bytes: number, total: number) => void;
  /** `auto`, the default, takes `cuda` where that is set up and works, else `wasm`. */
  engine?: EngineName | "auto";
  /** How `wasm` and `onnx` multiply. The default is `int8`. */
  precision?: Precision;
  /** How many Workers to start. By default they start as needed, one for each core, up to 4. */
  workers?: number;
  /** Monte Carlo passes of stage 1. The default, 1, is one pass with dropout off. */
  samples?: number;
  /** The gate's Γ: a token whose draft has more entropy is refined. The default is the model's. */
  threshold?: number;
  /** How many other occurrences of its word a token reads. The default is the model's. */
  memory?: number;
  /** Leaves out entities with a lower confidence. */
  minConfidence?: number;
  /** Keeps only entities of these types. */
  types?: string[];
  /** Names of your own, and names to suppress. They win over the model. */
  names?: NameList;
  /** A knowledge base that `docl kb build` made, in place of the bundled one: its folder or URL. */
  kb?: string | URL;
  /** With `false`, no knowledge base is read: groups have no `link`, and their ids come from names. */
  link?: boolean;
  /** Things to watch for. Their groups get `watched` and `matches`. */
  watch?: WatchedName[];
  /** The least score of a match with `watch`, from 0 to 1. The default is 0.8. */
  watchThreshold?: number;
  /** Gives each refined entity the `evidence` that the memory read for it. */
  explain?: boolean;
  /** Hears which engine was chosen, and of Workers that die. By default warnings are printed. */
  logger?: Logger;
}

/** What {@linkcode Tagger.update} can change. */
export type TaggerLists = Pick<TaggerOptions, "watch" | "names" | "kb">;

/** Options of {@linkcode Tagger.tag}. */
export interface TagOptions {
  /** The unit of `start` and `end`. The default is `utf16`, which `String.slice` takes. */
  offsets?: OffsetUnit;
  /** The text's language, in ISO 639-1. By default the text tells. */
  language?: string;
}

export const TAGGER_LIMITS = { workers: 256, samples: 1024, memory: 256 } as const;

const location = z.union([z.string().min(1), z.instanceof(URL)]);

const phrases = z.array(z.string().trim().min(1)).optional();
const conditions = { requires: phrases, excludes: phrases };
const pin = z.string().trim().min(1).optional();

export const taggerSchema = z.strictObject({
  model: location.or(z.array(location).min(1)).optional(),
  escalateTo: location.optional(),
  escalation: z.number().nonnegative().optional(),
  encoderDir: z.string().min(1).optional(),
  signal: z.instanceof(AbortSignal).optional(),
  onDownload: z.custom<TaggerOptions["onDownload"]>((value) => typeof value === "function")
    .optional(),
  engine: z.enum(["auto", ...ENGINES]).default("auto"),
  precision: z.enum(PRECISIONS).default("int8"),
  workers: z.int().min(1).max(TAGGER_LIMITS.workers).optional(),
  samples: z.int().min(1).max(TAGGER_LIMITS.samples).optional(),
  threshold: z.number().nonnegative().or(z.literal(Infinity)).optional(),
  memory: z.int().min(0).max(TAGGER_LIMITS.memory).optional(),
  minConfidence: z.number().min(0).max(1).default(0),
  types: z.array(z.string()).min(1).optional(),
  names: z.strictObject({
    names: z.array(z.object({ text: z.string(), type: z.string(), link: pin, ...conditions }))
      .optional(),
    suppress: z.array(z.string().or(z.object({ text: z.string(), ...conditions }))).optional(),
  }).default({}),
  kb: location.optional(),
  link: z.boolean().default(true),
  watch: z.array(z.object({
    id: z.string().min(1).optional(),
    name: z.string().trim().min(1),
    type: z.string().min(1).optional(),
    aliases: z.array(z.string()).optional(),
    tickers: phrases,
    parent: z.string().min(1).optional(),
    link: pin,
    ...conditions,
  })).optional(),
  watchThreshold: z.number().min(0).max(1).optional(),
  explain: z.boolean().default(false),
  logger: z.custom<Logger>((value) => typeof Object(value).warn === "function").optional(),
});
