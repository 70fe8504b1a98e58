import { createHash } from "node:crypto";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { z } from "../deps/zod.ts";
import { messageOf } from "../errors.ts";
import { bundledCascade, bundledFolder, DEFAULT_MODEL, MODEL_NAMES } from "./catalogue.ts";
import { modelId } from "./id.ts";
import { type Manifest, manifestSchema, MODEL_FORMAT } from "./manifest.ts";
import { decodeSafetensors } from "./safetensors.ts";
import { WordVectors } from "./vectors.ts";
import { type Weights, weightSpecs } from "../network/weights.ts";

export const MODEL_FILES = {
  manifest: "model.json",
  weights: "weights.safetensors",
  vectors: "vectors.safetensors",
} as const;

/** A model's checked files. Their bytes are shared, so sending this to a Worker copies little. */
export interface StoredModel {
  /** The name and a hash of all that decides its results, such as `news-en@1f3a9c`. */
  id: string;
  manifest: Manifest;
  weights: Uint8Array;
  vectors: Uint8Array;
}

export interface Model {
  manifest: Manifest;
  weights: Weights;
  vectors: WordVectors;
}

export function sha256(data: Uint8Array | string): string {
  return createHash("sha256").update(data).digest("hex");
}

/** Reads a folder, a URL or a bundled model's name. It runs no code from there. */
export async function readModel(location: string | URL = DEFAULT_MODEL): Promise<StoredModel> {
  try {
    const folder = folderOf(location);
    const manifest = parseManifest(await readFile(folder, MODEL_FILES.manifest));
    const [weights, vectors] = await Promise.all(
      (["weights", "vectors"] as const).map((file) => readChecked(folder, file, manifest)),
    );
    weightsOf(weights, manifest);
    return { id: modelId(manifest), manifest, weights, vectors };
  } catch (cause) {
    throw new Error(`cannot load the model ${location}: ${messageOf(cause)}`, { cause });
  }
}

export function openModel({ manifest, weights, vectors }: StoredModel): Model {
  // Engines refuse views of shared memory, and the weights are small.
  const own = new Uint8Array(weights);
  return { manifest, weights: weightsOf(own, manifest), vectors: new WordVectors(vectors) };
}

function folderOf(location: string | URL): URL {
  const cascade = bundledCascade(location);
  if (cascade) {
    throw new Error(
      `it is a cascade of two models. Name "${cascade.model}" or "${cascade.escalateTo}"`,
    );
  }
  const bundled = bundledFolder(location);
  if (bundled) return bundled;
  const isUrl = location instanceof URL || /^(https?|file):\/\//.test(location);
  const url = isUrl ? new URL(location) : pathToFileURL(resolve(location));
  if (!url.pathname.endsWith("/")) url.pathname += "/";
  return url;
}

async function readFile(folder: URL, name: string): Promise<Uint8Array> {
  const url = new URL(name, folder);
  if (url.protocol !== "file:") {
    const response = await fetch(url);
    if (response.ok) return await response.bytes();
    await response.body?.cancel();
    throw new Error(`the server answered ${response.status} for ${name}`);
  }
  try {
    return await Deno.readFile(url);
  } catch (error) {
    if (error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory) {
      throw new Error(
        `there is no ${name} there. Give a model's folder or URL, or one of ${
          MODEL_NAMES.join(", ")
        }`,
      );
    }
    throw error;
  }
}

function parseManifest(bytes: Uint8Array): Manifest {
  let json: { format?: unknown } | null;
  try {
    json = JSON.parse(new TextDecoder().decode(bytes));
  } catch (error) {
    throw new Error(`${MODEL_FILES.manifest} is not JSON (${messageOf(error)})`);
  }
  if (typeof json?.format === "number" && json.format > MODEL_FORMAT) {
    throw new Error(
      `it has format ${json.format}, and this docl reads up to ${MODEL_FORMAT}. Upgrade docl`,
    );
  }
  const parsed = manifestSchema.safeParse(json);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  throw new Error(`${MODEL_FILES.manifest} is wrong at "${z.core.toDotPath(path)}": ${message}`);
}

async function readChecked(
  folder: URL,
  file: keyof Manifest["files"],
  manifest: Manifest,
): Promise<Uint8Array> {
  const expected = manifest.files[file];
  const beside = file === "vectors" && manifest.files.vectors.sharedWith;
  const name = (beside ? `../${beside}/` : "") + MODEL_FILES[file];
  const bytes = await readFile(folder, name);
  if (bytes.length !== expected.bytes) {
    throw new Error(`${name} is damaged: it has ${bytes.length} bytes, not ${expected.bytes}`);
  }
  if (sha256(bytes) !== expected.sha256) {
    throw new Error(`${name} is damaged: its checksum is not the one in ${MODEL_FILES.manifest}`);
  }
  const shared = new Uint8Array(new SharedArrayBuffer(bytes.length));
  shared.set(bytes);
  return shared;
}

function weightsOf(bytes: Uint8Array, manifest: Manifest): Weights {
  const { arrays } = decodeSafetensors(bytes);
  const weights: Weights = new Map();
  for (const [name, { shape }] of weightSpecs(manifest)) {
    const array = arrays.get(name);
    if (!(array?.data instanceof Float32Array) || String(array.shape) !== String(shape)) {
      throw new Error(`${MODEL_FILES.weights} has no "${name}" of shape [${shape}]`);
    }
    weights.set(name, { shape, data: array.data });
  }
  return weights;
}
