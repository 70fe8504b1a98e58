import { createHash } from "node:crypto";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { z } from "../deps/zod.ts";
import { hideCredentials, messageOf } from "../errors.ts";
import {
  bundledCascade,
  bundledFolder,
  bundledVectors,
  defaultModel,
  isResearchModel,
  MODEL_NAMES,
} from "./catalogue.ts";
import { modelId } from "./id.ts";
import { type Manifest, manifestSchema, MODEL_FORMAT } from "./manifest.ts";
import { type StoredModel, weightsOf } from "./model.ts";

export const MODEL_FILES = {
  manifest: "model.json",
  weights: "weights.safetensors",
  vectors: "vectors.safetensors",
} as const;

export function sha256(data: Uint8Array | string): string {
  return createHash("sha256").update(data).digest("hex");
}

/** Takes a slow check, to run it while something else is waited for. The check throws if it fails. */
export type Postpone = (check: () => void) => void;

/**
 * Reads and checks a folder, a URL or a bundled model's name. It runs no code from there. Where
 * the model `loaded` has the same vectors, they are not read again.
 */
export async function readModel(
  given?: string | URL,
  postpone: Postpone = (check) => check(),
  loaded?: StoredModel,
): Promise<StoredModel> {
  const location = given ?? await defaultModel();
  const fail = (cause: unknown) => failToLoad(location, cause);
  const { model, checkVectors } = await readFolder(location, loaded).catch(fail);
  postpone(() => {
    try {
      checkVectors();
    } catch (error) {
      fail(error);
    }
  });
  return model;
}

/** A model's manifest alone. That of a bundled cascade is its first model's. */
export async function readManifest(location: string | URL): Promise<Manifest> {
  try {
    const folder = folderOf(bundledCascade(location)?.model ?? location);
    return parseManifest(await readFile(folder, MODEL_FILES.manifest));
  } catch (error) {
    failToLoad(location, error);
  }
}

function failToLoad(location: string | URL, cause: unknown): never {
  const reason = cause instanceof MissingFile
    ? `${cause.message}. ${adviceFor(location)}`
    : messageOf(cause);
  throw new Error(hideCredentials(`cannot load the model ${location}: ${reason}`));
}

class MissingFile extends Error {}

function adviceFor(location: string | URL): string {
  return isResearchModel(location)
    ? "This package leaves out the models that are for research only; use open"
    : `Give a model's folder or URL, or one of ${MODEL_NAMES.join(", ")}`;
}

async function readFolder(
  location: string | URL,
  loaded?: StoredModel,
): Promise<{ model: StoredModel; checkVectors(): void }> {
  const folder = folderOf(location);
  const manifest = parseManifest(await readFile(folder, MODEL_FILES.manifest));
  const { files } = manifest, beside = files.vectors.sharedWith;
  // The bundled vectors go by their checksum, so a model that shares them opens from any place.
  const bundled = beside ? bundledVectors(files.vectors.sha256) : undefined;
  const vectorsName = (beside && !bundled ? `../${beside}/` : "") + MODEL_FILES.vectors;
  const isLoaded = loaded?.manifest.files.vectors.sha256 === files.vectors.sha256;
  const [weights, vectors] = await Promise.all([
    readFile(folder, MODEL_FILES.weights),
    isLoaded ? loaded.vectors : readFile(bundled ?? folder, vectorsName),
  ]);
  checkLength(MODEL_FILES.weights, weights, files.weights.bytes);
  checkLength(vectorsName, vectors, files.vectors.bytes);
  checkSum(MODEL_FILES.weights, weights, files.weights.sha256);
  weightsOf(weights, manifest);
  return {
    model: { id: modelId(manifest), manifest, weights, vectors },
    checkVectors: () => isLoaded || checkSum(vectorsName, vectors, files.vectors.sha256),
  };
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

/** Into memory that Workers can share. */
async function readFile(folder: URL, name: string): Promise<Uint8Array> {
  const url = new URL(name, folder);
  if (url.protocol !== "file:") {
    const response = await fetch(url);
    if (response.ok) {
      const bytes = await response.bytes(), shared = sharedBytes(bytes.length);
      shared.set(bytes);
      return shared;
    }
    await response.body?.cancel();
    throw new Error(`the server answered ${response.status} for ${name}`);
  }
  try {
    using file = await Deno.open(url);
    const shared = sharedBytes(file.statSync().size);
    let filled = 0;
    for (let count; filled < shared.length && (count = await file.read(shared.subarray(filled)));) {
      filled += count;
    }
    return shared;
  } catch (error) {
    if (error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory) {
      throw new MissingFile(`there is no ${name} there`);
    }
    throw error;
  }
}

function sharedBytes(length: number): Uint8Array {
  return new Uint8Array(new SharedArrayBuffer(length));
}

function parseManifest(bytes: Uint8Array): Manifest {
  let json: { format?: unknown } | null;
  try {
    json = JSON.parse(new TextDecoder().decode(bytes.slice()));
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

function checkLength(name: string, { length }: Uint8Array, expected: number): void {
  if (length !== expected) {
    throw new Error(`${name} is damaged: it has ${length} bytes, not ${expected}`);
  }
}

function checkSum(name: string, bytes: Uint8Array, expected: string): void {
  if (sha256(bytes) !== expected) {
    throw new Error(`${name} is damaged: its checksum is not the one in ${MODEL_FILES.manifest}`);
  }
}
