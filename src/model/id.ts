// Ids such as `news-en@1f3a9c`: a name, and a hash of all that decides the results. They are only
// ever shown. Nothing that is stored may be accepted or refused by one.

import { createHash } from "node:crypto";
import type { Manifest } from "./manifest.ts";

/** Raise it with a release whose code gives other results for the same model and settings. */
const CODE_REVISION = 3;

/** A field that the manifest gains counts, unless it is left out here. */
export function modelId(manifest: Manifest): string {
  const { name, sources: _sources, scores: _scores, recipe: _recipe, ...deciding } = manifest;
  const { files, encoder } = manifest;
  return idOf(name, {
    ...deciding,
    // What is in the files counts, and not where they are kept.
    files: [files.weights.sha256, files.vectors.sha256],
    encoder: encoder && [encoder.layers, encoder.sha256],
  });
}

/**
 * `settings` is all else that the results depend on, but for the engine.
 * Give something large, such as a knowledge base, as its own checksum.
 */
export function taggerId(model: { id: string }, settings: Record<string, unknown>): string {
  return idOf(nameIn(model.id), [CODE_REVISION, model.id, settings]);
}

/** The id that events carry, from a {@linkcode taggerId}. */
export function idOnEngine(id: string, engine: string): string {
  return idOf(nameIn(id), [id, engine]);
}

function nameIn(id: string): string {
  return id.slice(0, id.lastIndexOf("@"));
}

/** The order of an object's keys does not count, nor does a key whose value is undefined. */
export function idOf(name: string, facts: unknown): string {
  const hash = createHash("sha256").update(JSON.stringify(facts, canonical));
  return `${name}@${hash.digest("hex").slice(0, 6)}`;
}

function canonical(_key: string, value: unknown): unknown {
  // JSON would write `null` for the first, and `{}` for the second.
  if (typeof value === "number" && !Number.isFinite(value)) return String(value);
  if (value instanceof Map || value instanceof Set) return [...value];
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => a < b ? -1 : 1));
}
