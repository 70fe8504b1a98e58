// The bundled models. To add one, put its folder in `models/` and its name here.

import { existsSync } from "node:fs";

/** Two models, and the entropy above which a sentence goes from the first to the second. */
export interface BundledCascade {
  name: string;
  model: string;
  escalateTo: string;
  escalation: number;
}

/** For a cascade that the user puts together. */
export const DEFAULT_ESCALATION = 0.15;

/** The folder in `models/` that each name stands for. */
const FOLDERS = new Map([
  ["news-en", "news-en"],
  ["fast", "news-en"],
  ["open", "open"],
  ["accurate", "accurate"],
  ["world", "world"],
]);

/** Models whose sources allow research only. A package may leave them out. */
export const RESEARCH_FOLDERS: string[] = ["news-en", "accurate"];

/** The folders in `models/` of the word vectors that several models share, by their SHA-256. */
const VECTOR_FOLDERS = new Map([
  ["0edab516bb13cad2b061b38dbce316df8595a52e9dd8f3d850de1b1ddf2c6a8a", "vectors-en"],
]);

const CASCADES: BundledCascade[] = [
  { name: "balanced", model: "news-en", escalateTo: "accurate", escalation: 0.25 },
];

export const MODEL_NAMES: string[] = [...FOLDERS.keys(), ...CASCADES.map(({ name }) => name)];

export const MODEL_FOLDERS: string[] = [...new Set(FOLDERS.values()), ...VECTOR_FOLDERS.values()];

/** `fast`, or `open` in a package that leaves it out. */
export async function defaultModel(): Promise<string> {
  const manifest = new URL("model.json", bundledFolder("fast"));
  const isThere = manifest.protocol === "file:"
    ? existsSync(manifest)
    : (await fetch(manifest, { method: "HEAD" })).status !== 404;
  return isThere ? "fast" : "open";
}

/** The models that a tagger has unless it is given others. */
export async function defaultModels(): Promise<string[]> {
  return [await defaultModel(), "world"];
}

export function bundledFolder(location: string | URL): URL | undefined {
  return inModels(FOLDERS.get(String(location)));
}

export function bundledVectors(sha256: string): URL | undefined {
  return inModels(VECTOR_FOLDERS.get(sha256));
}

export function isResearchModel(location: string | URL): boolean {
  return RESEARCH_FOLDERS.includes(FOLDERS.get(String(location)) ?? "");
}

function inModels(folder?: string): URL | undefined {
  return folder ? new URL(`../../models/${folder}/`, import.meta.url) : undefined;
}

export function bundledCascade(location?: string | URL): BundledCascade | undefined {
  return CASCADES.find(({ name }) => name === location);
}
