import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { cacheDir } from "../../cache_dir.ts";
import { z } from "../../deps/zod.ts";
import { messageOf } from "../../errors.ts";
import { removeAbandoned, writeAtomically } from "../../files/atomic.ts";
import { sha256 } from "../../model/folder.ts";
import type { EncoderSpec } from "../../model/manifest.ts";
import { decodeSafetensors } from "../../model/safetensors.ts";
import type { Precision } from "../engine_name.ts";
import { loadOnnxRuntime } from "../onnx/load.ts";
import {
  downloadEncoder,
  type DownloadOptions,
  ENCODER_FILES,
  type EncoderFile,
} from "../../model/encoder_download.ts";
import { type EncoderConfig, encoderConfigSchema, recordEncoder } from "./graph.ts";

/** Part of the cached files' names. Raise it when the graph or the windows change. */
const REVISION = 1;
/** `owner/name`, perhaps with `@revision`. */
const HUB_NAME = /^(\w[\w.-]*(?:\/\w[\w.-]*)?)(?:@([\w.-]+))?$/;

type WantedEncoder = Pick<EncoderSpec, "name"> & Partial<EncoderSpec>;

/** An encoder whose files are here and checked. It is small enough to send to a Worker. */
export interface ReadyEncoder {
  spec: EncoderSpec;
  config: EncoderConfig;
  /** A hash of all that decides its output. */
  key: string;
  graphPath: string;
  tokenizerPath: string;
}

export interface EncoderOptions extends Omit<DownloadOptions, "revision" | "sha256"> {
  precision: Precision;
  /** Holds the encoder's files, in place of the cache or the folder that the spec names. */
  folder?: string;
}

/**
 * Downloads, checks and converts an encoder, each only if that has not been done. A spec without
 * checksums or layers, as when training starts, takes the files as they are and the upper layers.
 */
export async function prepareEncoder(
  wanted: WantedEncoder,
  options: EncoderOptions,
): Promise<ReadyEncoder> {
  try {
    // Whatever the engine, so it is better to find this out before a download.
    await loadOnnxRuntime().catch((error) =>
      Promise.reject(new Error(`it needs ONNX Runtime: ${messageOf(error)}`))
    );
    const folder = await locate(wanted, options);
    const path = (file: EncoderFile) => join(folder, ENCODER_FILES[file]);
    const checksum = async (file: EncoderFile) => {
      const found = await hashFile(path(file));
      if ((wanted.sha256?.[file] ?? found) === found) return found;
      throw new Error(
        `${path(file)} is damaged, or is not the file that the model was trained with. ` +
          "Delete it, or name the right folder with --encoder-dir",
      );
    };
    const checksums = {
      config: await checksum("config"),
      tokenizer: await checksum("tokenizer"),
      weights: wanted.sha256?.weights ?? await checksum("weights"),
    };
    const config = await parsed(path("config"), parseConfig);
    await parsed(path("tokenizer"), parseJson);
    const layers = layersOf(config, wanted.layers);
    const key = sha256(JSON.stringify([REVISION, checksums, layers, options.precision])).slice(
      0,
      16,
    );

    const graphPath = cacheDir("encoders", `${key}.onnx`);
    if (!await isIntact(graphPath)) {
      await checksum("weights");
      const { arrays } = await parsed(path("weights"), decodeSafetensors);
      const graph = recordEncoder(arrays, { config, layers, int8: options.precision === "int8" });
      await Deno.mkdir(cacheDir("encoders"), { recursive: true });
      await removeAbandoned(graphPath);
      await writeAtomically(graphPath, graph);
      await writeAtomically(`${graphPath}.sha256`, new TextEncoder().encode(sha256(graph)));
    }
    // A folder that has moved is known by its new place.
    const spec = {
      name: HUB_NAME.test(wanted.name) ? wanted.name : folder,
      layers,
      sha256: checksums,
    };
    return { spec, config, key, graphPath, tokenizerPath: path("tokenizer") };
  } catch (cause) {
    const isFromDisk = cause instanceof Error && "code" in cause;
    const advice = isFromDisk ? ". DOCL_CACHE chooses the folder that encoders are kept in" : "";
    throw new Error(`cannot load the encoder ${wanted.name}: ${messageOf(cause)}${advice}`, {
      cause,
    });
  }
}

async function locate(
  { name, sha256 }: WantedEncoder,
  { folder, ...options }: EncoderOptions,
): Promise<string> {
  const [, repo, revision] = HUB_NAME.exec(name) ?? [];
  if (folder === undefined && repo) {
    const cached = cacheDir("encoders", name.replace("/", "--"));
    await downloadEncoder(repo, cached, { ...options, revision, sha256 });
    return cached;
  }
  const given = resolve(folder ?? name);
  const missing = Object.values(ENCODER_FILES).filter((file) => !existsSync(join(given, file)));
  if (missing.length === 0) return given;
  throw new Error(
    `${given} has no ${missing.join(", ")}. Name the encoder's folder with --encoder-dir`,
  );
}

async function parsed<T>(path: string, parse: (bytes: Uint8Array) => T): Promise<T> {
  const bytes = await Deno.readFile(path);
  try {
    return parse(bytes);
  } catch (cause) {
    throw new Error(`${path}: ${messageOf(cause)}`, { cause });
  }
}

const parseJson = (bytes: Uint8Array): unknown => JSON.parse(new TextDecoder().decode(bytes));

function parseConfig(bytes: Uint8Array): EncoderConfig {
  const { data, error } = encoderConfigSchema.safeParse(parseJson(bytes));
  if (data) return data;
  const [{ path, message }] = error.issues;
  throw new Error(
    `docl runs BERT and RoBERTa, and it is wrong for those at ` +
      `"${z.core.toDotPath(path)}": ${message}`,
  );
}

/** By default the upper half without the last layer, which is shaped for guessing masked words. */
function layersOf({ num_hidden_layers: count }: EncoderConfig, given?: number[]): number[] {
  if (given?.some((layer) => layer > count)) throw new Error(`it has only ${count} layers`);
  const last = Math.max(1, count - 1), first = Math.min(last, Math.floor(count / 2) + 1);
  return given ?? Array.from({ length: last - first + 1 }, (_, i) => first + i);
}

async function isIntact(path: string): Promise<boolean> {
  if (!existsSync(path) || !existsSync(`${path}.sha256`)) return false;
  return await hashFile(path) === await Deno.readTextFile(`${path}.sha256`);
}

async function hashFile(path: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of (await Deno.open(path)).readable) hash.update(chunk);
  return hash.digest("hex");
}
