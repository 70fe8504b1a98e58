// The bundled models. To add one, put its folder in `models/` and its name here.

/** Two models, and the entropy above which a sentence goes from the first to the second. */
export interface BundledCascade {
  name: string;
  model: string;
  escalateTo: string;
  escalation: number;
}

export const DEFAULT_MODEL = "news-en";

/** For a cascade that the user puts together. */
export const DEFAULT_ESCALATION = 0.15;

/** The folder in `models/` that each name stands for. */
const FOLDERS = new Map([
  ["news-en", "news-en"],
  ["fast", "news-en"],
  ["open", "open"],
  ["accurate", "accurate"],
]);

const CASCADES: BundledCascade[] = [
  { name: "balanced", model: "news-en", escalateTo: "accurate", escalation: 0.25 },
];

export const MODEL_NAMES: string[] = [...FOLDERS.keys(), ...CASCADES.map(({ name }) => name)];

export const MODEL_FOLDERS: string[] = [...new Set(FOLDERS.values())];

export function bundledFolder(location: string | URL): URL | undefined {
  const folder = FOLDERS.get(String(location));
  return folder ? new URL(`../../models/${folder}/`, import.meta.url) : undefined;
}

export function bundledCascade(location?: string | URL): BundledCascade | undefined {
  return CASCADES.find(({ name }) => name === location);
}
